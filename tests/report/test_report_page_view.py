"""The address, the filters, the keyboard, small screens and paper."""

import re
import struct

import pytest
from entry_samples import M2, X5, Z7, named, record, report_of, said
from page_helpers import card, rows_of, saved, search, tab
from playwright.sync_api import expect

from app_coqe.report.entries import Review

LONG = "Where did you first hear about this product, and from whom? " * 3
FILTERS = ["stars", "day", "price", LONG]
ENTRIES = [
    said(X5, M2, "Price", filters=(i % 5 + 1, f"2026/3/{i + 1}", 10 * i, "A"), inferred=True)
    for i in range(14)
] + [
    said(
        X5,
        M2,
        "Zoom",
        "loss",
        "👍 The [s:M2] has a [p:better] [a:zoom].",
        (5, "N/A", "N/A", "B"),
        score=0.6,
    ),
    said(M2, "(field)", filters=(5, "", "", "B")),
]
RIVALS, ASPECTS = [f"Rival{i:02}" for i in range(13)], [f"Aspect{i:02}" for i in range(20)]
WIDE = [said(X5, rival, aspect) for rival in RIVALS for aspect in ASPECTS]


@pytest.fixture
def page(show):
    return show(report_of(ENTRIES, filters=FILTERS), f"product/{X5}")


def test_the_keyboard_reaches_a_cells_sentences_and_comes_back(page):
    cell = page.get_by_label("Lumora X5 vs Veltro M2 · Zoom")
    cell.press("Enter")
    expect(page.locator("dialog blockquote mark")).to_have_text(["M2", "better", "zoom"])
    expect(page.locator("dialog")).to_contain_text("shop.csv row 0")
    expect(page.locator("dialog")).to_contain_text("from 0% to 79%")
    page.keyboard.press("Escape")
    expect(cell).to_be_focused()


def test_reload_keeps_the_whole_view_and_back_undoes_each_step(page):
    search(page, "zoom")
    page.get_by_role("group", name="stars").get_by_label("5").check()
    expect(page.get_by_role("status")).to_contain_text("stars 5")
    page.get_by_role("button", name="中文").click()
    page.locator(".cell").last.click()
    page.reload()
    expect(page.locator("dialog h2")).to_have_text("Lumora X5 对比 Veltro M2 · Zoom")
    expect(page.locator("[type=search]")).to_have_value("zoom")
    expect(page.locator("[type=checkbox]:checked")).to_have_count(1)
    page.go_back()
    expect(page.locator("dialog")).to_be_hidden()
    page.go_back()
    expect(page).to_have_title("Lumora X5 – Who beats whom, on what")
    page.go_back()
    expect(page.locator("[type=checkbox]:checked")).to_have_count(0)
    page.go_back()
    expect(page.locator("[type=search]")).to_have_value("")
    expect(page.locator(".profile h2")).to_have_text("Lumora X5")


def test_back_and_reload_return_to_the_same_place(show):
    page = show(report_of(WIDE), f"product/{X5}")
    card(page, "Head to head").get_by_text("Show more (").click()
    link = page.get_by_role("link", name="Rival12")
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    expect(page.locator(".profile h2")).to_be_in_viewport()
    for step in page.go_back, page.reload:
        step()
        expect(link).to_be_in_viewport()
        assert page.evaluate("scrollY") == place > 300


def test_each_page_has_its_title_and_keeps_the_filters(page):
    search(page, "zoom")
    titles = set()
    for link in page.locator("nav a").all():
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        titles.add(page.title())
    assert len(titles) == page.locator("nav a").count() and "q=zoom" in page.url


@pytest.mark.parametrize(
    "route",
    ["constructor", "product/100%", "?score=x&lang=fr&open.who=a&open.section=b&more.panel=-1"],
)
def test_a_damaged_address_still_shows_a_page(show, route):
    expect(show(report_of(ENTRIES, filters=FILTERS), route).locator(".card").first).to_be_visible()


def test_filters(page):
    def leaves(count):
        expect(page.get_by_role("status")).to_contain_text(f"The filters leave {count} of 16")
        page.get_by_text("Clear the filters").click()
        expect(page.get_by_role("status")).to_have_count(0)

    for label, value, count in (
        ("Score", "0.7", 15),
        ("day from", "2026-03-12", 3),
        ("price to", "20", 3),
    ):
        page.get_by_label(label).fill(value)
        leaves(count)
    for stars in "45":
        page.get_by_role("group", name="stars").get_by_label(stars).check()
    expect(page.locator("header")).to_contain_text("7 reviews")
    leaves(7)
    page.get_by_label("Hide inferred names").check()
    leaves(2)


def test_every_page_fits_a_phone_in_both_languages_and_keeps_its_filters(page):
    for width, height, other in (360, 740, "中文"), (740, 360, "English"):
        page.set_viewport_size({"width": width, "height": height})
        for link in page.locator("nav a").all():
            expect(page.locator("[type=date]").first).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            link.click()
            expect(link).to_have_attribute("aria-current", "page")
        page.get_by_role("button", name=other).click()
        expect(page.locator("h1")).to_contain_text("谁胜过谁" if other == "中文" else "Who beats")


def test_more_aspects_come_into_view_and_take_the_focus(show):
    page = show(report_of(WIDE), f"product/{X5}")
    page.get_by_text("Show more aspects").press("Enter")
    expect(page.locator(".slice").last.locator(":focus")).to_be_in_viewport()
    assert page.locator(".scroll").evaluate_all(
        "all => all.every(e => e.scrollWidth <= e.clientWidth)"
    )


def test_no_bar_covers_the_focused_button(show):
    page = show(report_of(record(X5, M2, "Price", 15, 0)), "?open.section=head_to_head")
    page.get_by_role("button", name="Reject").first.click()
    uncovered = """() => {
        const { x, y, width, height } = document.activeElement.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === document.activeElement;
    }"""
    for key in ["Tab"] * 25 + ["Shift+Tab"] * 25:
        page.keyboard.press(key)
        assert page.evaluate(uncovered)


def test_the_note_on_unreadable_rows_can_be_closed(show):
    page = show(report_of([said(X5, M2)], [named(X5, Z7)], [Review("failed", X5, "", (), None)]))
    expect(page.locator(".note")).to_contain_text("and 1 failed")
    page.locator(".note").get_by_text("Close").click()
    tab(page, "Names")
    page.reload()
    expect(page.locator(".note")).to_have_count(0)


def test_a_products_page_prints_whole_on_a4(show):
    page = show(report_of(WIDE), f"product/{X5}")
    page.set_viewport_size({"width": 703, "height": 1032})  # A4 within its margins
    page.emulate_media(media="print")
    page.evaluate("""addEventListener("beforeprint", () => {
        const all = (selector) => [...document.querySelectorAll(selector)];
        const boxes = (found) => found.map((element) => element.getBoundingClientRect());
        const unbroken = all("main *").filter((e) => getComputedStyle(e).breakInside === "avoid");
        window.printed = {
            text: document.body.innerText,
            right: Math.max(...boxes(all(".cell")).map((box) => box.right)),
            tallest: Math.max(...boxes(unbroken).map((box) => box.height)),
        };
    })""")
    page.pdf(format="A4")
    printed = page.evaluate("printed")
    assert len(re.findall(r"1–0\s*of 1\b", printed["text"])) == len(WIDE)
    assert {printed["text"].count(rival + "\t") for rival in RIVALS} == {
        6
    }  # in each run of columns
    assert "Not printed: 254 more" in printed["text"]
    # A tall block that may not break would leave the sheet before it blank.
    assert printed["right"] <= 703 and printed["tallest"] < 200
    page.emulate_media(media="screen")
    expect(page.get_by_text("Show more aspects")).to_be_visible()


def test_charts_save_as_images_and_tables_name_their_product(show):
    dated = [said(X5, M2, date=f"2026-0{month}-01") for month in (1, 2, 3)]
    page = show(report_of(dated), f"product/{X5}")
    for title in "Share of wins over time", "Head to head":
        picture = saved(page, card(page, title).get_by_text("Save image"))
        width, height = struct.unpack(">II", picture.read_bytes()[16:24])
        assert picture.name == f"Lumora X5 · {title}.png" and width > 2000 and height > 400
        assert picture.stat().st_size > 40_000  # A blank one is half of that.
    table = saved(page, card(page, "Head to head").get_by_text("Export CSV"))
    assert "Lumora X5" in table.name and {row["product"] for row in rows_of(table)} == {X5}
