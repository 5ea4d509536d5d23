import csv
import os
import random
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from report_samples import catalogue, random_reviews, review, tables

from app_coqe.report import Settings, build_report, render_page
from app_coqe.report.counts import VERDICTS

G7 = "Canon PowerShot G7"
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
RECORDS = [
    review(
        f"No. {i}: [s:it] is [p:cheaper] than the [o:D70].",
        rating=i,
        day=f"2026/3/{i + 7}",
        shop="A",
    )
    for i in range(1, 6)
] + [
    review(
        "👍 The [s:D70] has a [p:better] [a:zoom] than the [o:G7].", score=0.6, rating=10, shop="B"
    ),
    review("比[o:想象的][p:好]", rating=5),
    review("[p:Better] than [o:my old one].", rating=5),
    *catalogue("Nikon D70"),
]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("there is no chromium on PATH")
    assert chromium, "CI must install chromium"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report, and fails the test on any script error or any request."""
    page, faults = browser.new_page(), []
    path = tmp_path / "report.html"
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda r: r.url.startswith(path.as_uri()) or faults.append(r.url))

    def open_report(records=RECORDS, route="", title="", max_evidence=1000, **settings):
        report = build_report(records, Settings(**settings))
        path.write_text(render_page(report, title, max_evidence), "utf-8")
        page.goto(f"{path.as_uri()}#{route}")
        return page

    yield open_report
    page.close()
    assert faults == []


def saved(page, button):
    with page.expect_download() as download:
        button.click()
    path = Path(download.value.path())
    return path.rename(path.with_suffix(Path(download.value.suggested_filename).suffix))


def exported(page, within):
    path = saved(page, within.get_by_text("Export CSV"))
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def card(page, title):
    return page.locator(".card", has=page.get_by_role("heading", name=title, exact=True))


def test_the_keyboard_reaches_a_cells_sentences(show):
    page = show()
    expect(page.locator(".finding").first).to_contain_text(f"{G7} · Price")
    page.get_by_role("link", name=G7).press("Enter")
    cell = page.get_by_role("button", name=f"{G7} vs Nikon D70 · Zoom")
    expect(cell).to_contain_text("0–1of 1rival: better")
    cell.press("Enter")
    expect(page.locator("dialog blockquote mark")).to_have_text(["D70", "better", "zoom", "G7"])
    expect(page.locator("dialog")).to_contain_text("shop.csv row 0")
    expect(page.locator("dialog")).to_contain_text("from 0% to 79%")
    page.keyboard.press("Escape")
    expect(cell).to_be_focused()


def test_the_page_counts_as_the_tables_do(show):
    records = random_reviews(random.Random(0), 300)
    page, columns = show(records), ["reviews", *VERDICTS, "win_share_low", "win_share_high"]
    page.get_by_label("Score at least").fill("0.3")
    expect(page.get_by_role("status").last).to_contain_text("The filters leave")
    expected = tables(records, threshold=0.3)

    def figures(rows, *keys):
        return {
            (*(row[key].replace("All named rivals", "(all)") for key in keys), row["finding"]): [
                float(row[column]) for column in columns
            ]
            for row in rows
        }

    for name, key in ("products", "product"), ("brands", "brand"), ("rivals", "product"):
        assert figures(exported(page, card(page, name.title())), key) == figures(
            expected[name], key
        )
    for level, name, table in ("product", G7, "grid"), ("brand", "Canon", "brand_grid"):
        page.get_by_label("Open a product or brand").select_option(label=name)
        expect(page.locator(".profile h2")).to_have_text(name)
        shown = figures(exported(page, card(page, "Head to head")), "name", "aspect")
        assert shown == figures([r for r in expected[table] if r[level] == name], "rival", "aspect")


@pytest.mark.parametrize(
    ("label", "value", "left"),
    [
        ("Search sentences and names", "ZOOM", 1),
        ("Score at least", "0.7", 7),
        ("rating from", "5", 4),
        ("day to", "2026-03-10", 3),
    ],
)
def test_filters(show, label, value, left):
    page = show(filters=["rating", "day"])
    page.get_by_label(label).fill(value)
    expect(page.locator("main")).to_contain_text(f"The filters leave {left} of 8")
    page.get_by_text("Clear the filters").click()
    expect(page.locator("main")).not_to_contain_text("The filters leave")


def test_a_filter_changes_the_denominator_and_inferred_names_can_be_hidden(show):
    page = show(filters=["shop"])
    page.get_by_label("Hide inferred names").check()
    expect(page.locator(".stat").first).to_contain_text("11% of 9 reviews")
    page.get_by_label("shop").select_option("B")
    expect(page.locator(".stat").first).to_contain_text("100% of 1 review")


def test_users_text_stays_text(show):
    markup = "=1+1 </script><script>throw 1</script><!-- <svg onload=alert(1)> {0} {{ 7*7 }}"
    record = review(f"{markup} &quot;[p:better]&quot;<br />than the [o:D70]", product=markup)
    page = show([record], title=markup)
    expect(page.locator("h1")).to_have_text(markup)
    page.locator(".stat").first.click()
    expect(page.locator("blockquote")).to_have_text(f'{markup} "better" than the D70')
    assert exported(page, page.locator("dialog"))[0]["sentence"].startswith("'=1+1")
    page.keyboard.press("Escape")
    card(page, "Products").get_by_role("link").click()
    expect(page.locator(".profile h2")).to_have_text(markup)


def test_corrections_made_in_the_page_apply_to_the_next_build(show):
    page = show(route=f"product/{G7}")
    page.get_by_role("button", name=f"{G7} vs Nikon D70 · Zoom").click()
    page.get_by_role("button", name="Flip").click()
    path = saved(page, page.locator("dialog").get_by_text("Save corrections.csv"))
    assert tables(RECORDS, corrections=path)["products"][0]["win"] == 6


def test_sampled_evidence_keeps_counts_whole(show):
    page = show(max_evidence=4, route=f"product/{G7}")
    expect(page.locator("main")).to_contain_text("the sentences are a sample: 4 of 8")
    page.get_by_role("button", name=f"{G7} vs Nikon D70 · Price: won 5").click()
    expect(page.locator("dialog blockquote")).to_have_count(1)


def test_every_page_fits_a_phone_in_both_languages(show):
    page = show(filters=["rating", "day", "shop"], route=f"product/{G7}")
    page.set_viewport_size({"width": 360, "height": 740})
    for other in "中文", "English":
        for link in page.locator("nav a").all():
            assert page.evaluate("document.documentElement.scrollWidth") <= 360
            link.click()
            expect(link).to_have_attribute("aria-current", "page")
        page.get_by_role("button", name=other).click()
        expect(page.locator("h1")).to_contain_text("谁胜过谁" if other == "中文" else "Who beats")


@pytest.mark.parametrize(
    ("records", "route", "message"),
    [
        (catalogue(G7), "", "No comparisons found"),
        (RECORDS, "product/Nikkon", "These names are the closest.Nikon D70"),
        ([review("比[o:苹果][p:好]", product=None)], "", "没有找到产品列"),
        ([*RECORDS, review("x") | {"error": "too long"}], "", "and 1 failed"),
    ],
)
def test_helpful_messages(show, records, route, message):
    expect(show(records, route).locator("main")).to_contain_text(message)
