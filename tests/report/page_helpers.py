import csv
from pathlib import Path


def card(page, title):
    return page.locator(".card", has=page.get_by_role("heading", name=title, exact=True, level=2))


def saved(page, button):
    """The file that a button downloads, under the name that it is given."""
    with page.expect_download() as download:
        button.click()
    path = Path(download.value.path())
    return path.rename(path.with_name(download.value.suggested_filename))


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def exported(page, within):
    return rows_of(saved(page, within.get_by_text("Export CSV")))


def tab(page, name):
    page.locator("nav").get_by_role("link", name=name).click()


def search(page, words):
    page.get_by_role("searchbox").fill(words)
    page.get_by_role("status").filter(has_text=f"search: {words}").wait_for()
