"""What the page says."""

import random
import re

import pytest
from entry_samples import M2, X3, X5, Z7, loyal, named, random_entries, record, report_of, said
from page_helpers import card, exported, saved, search, tab
from playwright.sync_api import expect
from report_samples import catalogue, review

from app_coqe.report import build_report, report_tables
from app_coqe.report.entries import UNNAMED_PRODUCT

CONCEDED = "The [o:M2] lasts [p:longer] than [s:this one], I am sorry to say."
LEADS = [
    *loyal(),
    *record(M2, X5, "Battery", 10, 0, score=0.8),
    *record(X5, M2, "Battery", 2, 7, score=0.8),
    said(X5, M2, "Battery", "loss", CONCEDED),
    *record(Z7, X5, "Weight", 10, 0),
    *record(X5, Z7, "Weight", 0, 10),
    *record(Z7, "FZ200", "Zoom", 1, 11),
]


def same_rows(shown, expected):
    """Whether an export has a table's rows, in the columns that both have."""

    def cells(row):
        shared = sorted(shown[0].keys() & expected[0].keys())
        return [float(v) if re.fullmatch(r"[\d.]+", str(v)) else v for v in map(row.get, shared)]

    assert len(shown) == len(expected) > 0
    for ours, theirs in zip(
        *(sorted(map(cells, rows), key=names) for rows in (shown, expected)), strict=True
    ):
        assert ours == pytest.approx(theirs, abs=0.0011)
    return True


def names(cells):
    return [cell for cell in cells if isinstance(cell, str)]


def test_it_opens_with_findings_in_sentences_and_a_matrix_under_them(show):
    page = show(report_of(LEADS))
    expect(page.locator(".card h2").nth(1)).to_have_text("Who beats whom")
    headlines = page.locator(".headline")
    expect(headlines.locator("h3")).to_have_text(
        [
            "FZ200 beats Norvik Z7 on Zoom.",
            "Norvik Z7 beats Lumora X5 on Weight.",
            "Veltro M2 beats Lumora X5 on Battery.",
        ]
    )
    for words in "18 of 20 reviews, where 10", "M2 owners10 of 10", "X5 owners8 of 10", "sorry to":
        expect(headlines.last).to_contain_text(words)
    expect(headlines.last).to_be_in_viewport()
    cell = card(page, "Who beats whom").get_by_label("Lumora X5 vs Norvik Z7")
    expect(cell).to_contain_text("20–40of 60its owners18–12rival’s2–28")
    expect(page.locator("main")).not_to_contain_text("Mirrorless")


def test_loyal_owners_give_no_finding_and_the_page_says_so(show):
    page = show(report_of(loyal() + record(X5, "FZ200", "Zoom", 45, 5)))
    findings = card(page, "What the reviews show")
    for words in "90% of reviewers side with", "No lead stands out", "would give 45 wins":
        expect(findings).to_contain_text(words)
    expect(page.locator(":is(.cell, .headline, td .badge):is(.strength, .weakness)")).to_have_count(
        0
    )


def test_a_product_that_still_wins_most_is_not_said_to_be_beaten(show):
    page = show(report_of(loyal(aspects="abcdef") + record(X5, "FZ200", "Zoom", 22, 18)))
    expect(page.locator(".headline h3").first).to_have_text(
        "FZ200 does better than expected against Lumora X5 on Zoom."
    )


def test_every_marked_cell_is_among_the_strengths_and_weaknesses(show):
    field = [*record(X5, "(field)", "Price", 1, 14), *record(M2, "(field)", "Price", 40, 2)]
    page = show(report_of(LEADS + field), f"product/{X5}")
    listed = card(page, "Strengths and weaknesses")
    expect(listed).to_contain_text("Priceagainst the field")
    expect(listed.locator(".finding")).to_have_count(
        page.locator(".cell:is(.strength, .weakness)").count()
    )


def test_verdicts_on_no_aspect_share_one_explained_column(show):
    page = show(report_of([said(X5, M2, "Overall"), said(X5, M2, "Not stated")]), f"product/{X5}")
    grid = card(page, "Head to head")
    expect(grid.locator("thead th")).to_have_text(["", "All together", "In general"])
    expect(grid).to_contain_text("“In general” holds the verdicts that name no aspect")


@pytest.mark.parametrize("owners", [(X5, X3, M2, Z7), (X5, M2, UNNAMED_PRODUCT)])
def test_the_page_counts_and_judges_as_the_tables_do(show, owners):
    entries = random_entries(random.Random(0), 1500, owners)
    page = show(report_of(entries), "overview?score=0.3")
    expected = report_tables(report_of(entries, threshold=0.3))
    assert len(expected["findings"]) > 10
    assert same_rows(exported(page, card(page, "What the reviews show")), expected["findings"])
    for table in "products", "brands", "rivals":
        assert same_rows(exported(page, card(page, table.title())), expected[table])
    for level, name, table in ("product", M2, "grid"), ("brand", "Veltro", "brand_grid"):
        page.get_by_label("Open a product or brand").select_option(label=name)
        expect(page.locator(".profile h2")).to_have_text(name)
        rows = [row for row in expected[table] if row[level] == name]
        assert same_rows(exported(page, card(page, "Head to head")), rows)
    for name, table in ("The field", "field"), ("Previous", "previous"), ("Recomm", "recommended"):
        tab(page, name)
        assert same_rows(exported(page, page.locator(".card").first), expected[table])


def test_two_products_side_by_side(show):
    page = show(report_of(LEADS), "compare")
    page.get_by_role("combobox", name="Compare").select_option(label=M2)
    page.get_by_role("combobox", name="with").select_option(label="Lumora X5")
    row = card(page, "Veltro M2 vs Lumora X5").get_by_role("row", name="Battery")
    expect(row.locator("td")).to_have_text(["18–2", "10–0", "8–2", "10–10", "Veltro M2 ahead"])
    shared = card(page, "Against rivals they share")
    expect(shared.locator("tbody th")).to_have_text([Z7])
    expect(shared.locator(".cell b")).to_have_text(["20–20", "▼ 20–40"])
    shared.get_by_role("combobox").select_option("Weight")
    page.reload()
    expect(shared.locator(".cell b")).to_have_text(["▼ 0–20"])
    expect(page).to_have_title(re.compile("^Veltro M2 vs Lumora X5"))


def test_dates_give_a_chart_with_its_uncertainty(show):
    months = [("2026-01-05", 2, 8), ("2026-02-05", 5, 5), ("2026-03-05", 9, 1), ("N/A", 3, 0)]
    entries = [e for day, *counts in months for e in record(X5, M2, "Zoom", *counts, date=day)]
    page = show(report_of(entries))
    chart = card(page, "Share of wins over time")
    expect(chart.locator("path.band").first).to_be_visible()
    shares = [(r["period"], r["win"], r["win_share_low"]) for r in exported(page, chart)]
    assert shares == [
        ("2026-01", "2", "0.057"),
        ("2026-02", "5", "0.237"),
        ("2026-03", "9", "0.596"),
    ]
    chart.get_by_role("button", name="2026-03: won 9").press("Enter")
    expect(page.locator("dialog blockquote")).to_have_count(10)
    assert "2026-03-05" not in page.content()
    expect(card(show(report_of(LEADS)), "Share of wins over time")).to_have_count(0)


def test_the_previous_product_advice_and_bare_mentions_have_pages(show):
    advice = record(X5, M2, "Overall", 1, 3, form="advice", text="")
    entries = [*advice, said(X5, "(previous)", text="It is quiet. My old one was not.")]
    page = show(report_of(entries, [named(X5, Z7, text="My bag fits a [o:Z7].")]), "previous")
    expect(page.locator("header")).to_contain_text("6 reviews · 5 name a rival · 4 of those give")
    expect(page.locator("blockquote")).to_have_text("It is quiet. My old one was not.")
    tab(page, "Recommended instead")
    first = page.locator("tbody tr").first
    expect(first.locator("th, td")).to_have_text([M2, "Lumora X5", "", "3", "3", "–"])
    first.get_by_role("button").first.click()
    expect(page.locator("dialog blockquote")).to_have_count(3)
    page.keyboard.press("Escape")
    tab(page, "No verdict")
    expect(page.locator("blockquote")).to_have_text("My bag fits a Z7.")


def test_a_tile_and_its_panel_agree_when_a_text_is_under_two_products(show):
    twins = [said(owned, Z7, text="[p:Better] than the [o:Z7].") for owned in (X5, M2)]
    page = show(report_of([*twins, said(X5, M2)]))
    expect(page.locator(".stat").first).to_contain_text("22 reviews, 3 passages")
    page.locator(".stat").first.click()
    expect(page.locator("dialog .counts")).to_have_text("2 reviews, 3 passages")


def test_search(show):
    texts = [
        "👍 The [a:batteries] last longer.",
        "One battery, compared with two.",
        "The ＲＥＤ one has long life.",
        "Life is long with these lenses.",
        "比[o:苹果]好",
        "螢幕更亮",
        "The G70 is 1+1 (or [so]).",
    ]
    page = show(report_of([said(X5, M2, "Other", text=text) for text in texts]), f"product/{X5}")
    for words, hits in [
        ("battery", ["batteries", "battery"]),
        ("Batteries", ["batteries", "battery"]),
        ("red", ["ＲＥＤ"]),
        ("lens", ["lenses"]),
        ('"long life"', ["long life"]),
        ("“long life” one", ["one", "long life"]),
        ("蘋果", ["苹果"]),
        ("萤幕", ["螢幕"]),
        ("1+1 [so])", ["1+1", "[so])"]),
        ("G7", []),
    ]:
        search(page, words)
        expect(card(page, "Matching sentences").locator("mark.hit")).to_have_text(hits)
    search(page, "veltro red")
    expect(page.locator("blockquote")).to_have_text([texts[2]])


def test_users_text_stays_text(show):
    markup = "=1+1 </script><script>throw 1</script><!-- <svg onload=alert(1)> {0} {{ 7*7 }} ?%&"
    text = f"{markup} &quot;[p:better]&quot;<br />than the [o:D70]"
    page = show(report_of([said(markup, M2, "__proto__", text=text)]), title=markup)
    expect(page.locator("h1")).to_have_text(markup)
    page.locator(".stat").first.click()
    expect(page.locator("dialog blockquote")).to_have_text(f'{markup} "better" than the D70')
    assert exported(page, page.locator("dialog"))[0]["sentence"].startswith("'=1+1")
    page.keyboard.press("Escape")
    card(page, "Products").get_by_role("link").click()
    expect(page.locator(".profile h2")).to_have_text(markup)
    assert saved(page, card(page, "Head to head").get_by_text("Save image")).suffix == ".png"


def test_sampled_evidence_keeps_counts_whole(show):
    entries = record(X5, M2, "Price", 5, 0) + record(X5, M2, "Zoom", 3, 0)
    page = show(report_of(entries), f"product/{X5}", max_evidence=2)
    expect(page.locator("main")).to_contain_text("the sentences are a sample: 2 of 8")
    page.get_by_label("Lumora X5 vs Veltro M2 · Price: won 5").click()
    expect(page.locator("dialog blockquote")).to_have_count(1)


@pytest.mark.parametrize(
    ("records", "route", "message"),
    [
        (catalogue(M2), "", "No comparisons found"),
        ([review("It is the [p:best].", product=M2)], "product/Veltor", "closest.Veltro"),
        ([review("比[o:D70][p:好]", product=None)], "", "没有找到产品列"),
    ],
)
def test_helpful_messages(show, records, route, message):
    expect(show(build_report(records), route).locator("main")).to_contain_text(message)
