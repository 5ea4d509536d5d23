import pytest

from benchmarks.tables import PAGES, rebuilt


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_docs_hold_what_make_tables_builds(page, data_dir):
    assert "<!-- table" in page.read_text("utf-8")
    assert rebuilt(page) == page.read_text("utf-8")
