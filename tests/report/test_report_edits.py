from datetime import date, timedelta

import pytest
from entry_samples import M2, X5, Z7, report_of, said

from app_coqe.report import report_tables
from app_coqe.report.columns import choose_unit, read_dates, read_filter
from app_coqe.report.edits import read_aliases


@pytest.fixture
def written(tmp_path):
    def write(text, name="edits.csv"):
        (tmp_path / name).write_text(text, "utf-8-sig")
        return tmp_path / name

    return write


def test_one_text_under_two_products_has_two_ids_and_its_old_id_matches_both(written):
    twins = [said(owned, Z7, text="[p:Better] than the [o:Z7].") for owned in (X5, M2)]
    first, second = (entry.id for entry in report_of(twins).entries)
    assert first != second
    one, both = (
        written(f"id,action\n{key},reject\n", key + ".csv") for key in (first, twins[0].id)
    )
    assert [entry.product for entry in report_of(twins, corrections=one).entries] == [M2]
    assert report_of(twins[:1], corrections=one).entries == []
    assert report_of(twins, corrections=both).entries == []


def test_names_are_merged_renamed_and_dismissed(written):
    entries = [said(X5, rival) for rival in ("Veltor", M2, "Pls", "The Five")]
    path = written(
        "id,action,name,product\n,rename,veltor,veltro m2\n,dismiss,Pls,\n"
        ",rename,The Five,Lumora X5\n,rename,Lumora X5,Ours\n,dismiss,Nobody,\n"
    )
    report = report_of(entries, corrections=path)
    assert [(e.product, e.rival or e.doubt) for e in report.entries] == [
        ("Ours", other) for other in (M2, M2, "dismissed", "one_product")
    ]
    assert report.unused_corrections == ["Nobody"]
    assert report_tables(report)["brands"][0]["brand"] == "Lumora"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (f",rename,{M2},{Z7}\n,rename,{Z7},{M2}", "rename in a circle"),
        (",dismiss,Lumora X5,", "has reviews of its own"),
        (f",rename,{M2},", "line 2: cannot apply"),
        (",reject,,", "line 2: cannot apply"),
    ],
)
def test_corrections_that_cannot_apply_are_refused(written, rows, message):
    with pytest.raises(ValueError, match=message):
        report_of(
            [said(X5, M2), said(X5, Z7)], corrections=written(f"id,action,name,product\n{rows}\n")
        )


def test_aliases_are_read_as_they_are_exported_and_typed(written):
    aliases = read_aliases(written("name,product\n'@bob,D70\n别家,（Field）\nx,EOS (Rebel)\n"))
    assert {key: side.product or side.section for key, side in aliases.items()} == {
        "@bob": "D70",
        "别家": "field",
        "x": "EOS (Rebel)",
    }
    with pytest.raises(ValueError, match=r"line 2: there is no section \(feild\)"):
        read_aliases(written("name,product\n别家,(feild)\n"))


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["2026-03-07T10:00:00"], date(2026, 3, 7)),
        (["2026年3月7日"], date(2026, 3, 7)),
        (["March 7, 2026"], date(2026, 3, 7)),
        (["3/7/2026", "3/25/2026"], date(2026, 3, 7)),
        (["3.7.2026", "25.3.2026"], date(2026, 7, 3)),
        (["3/7/2026", "4/5/2026"], None),
        (["2026-13-45"], None),
    ],
)
def test_dates(cells, first):
    assert read_dates(cells).get(cells[0]) == first


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["2026/3/7", "2026/3/8", "N/A"], "date"),
        ([*map(str, range(20)), "N/A"], "number"),
        (["101", "205", "310", "404", "550"], "list"),
        ([f"{code:05}" for code in range(20)], "list"),
    ],
)
def test_kinds_of_filter(cells, kind):
    assert read_filter(cells)[0] == kind


@pytest.mark.parametrize(
    ("days", "unit"), [(10, "day"), (90, "week"), (400, "month"), (4000, "year")]
)
def test_the_time_charts_period_fits_the_dates(days, unit):
    dates = [date(2020, 1, 1) + timedelta(day) for day in range(days)] * 30
    assert choose_unit([date(1970, 1, 1), *dates]) == unit
