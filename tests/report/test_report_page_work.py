"""Corrections made on the page."""

import random

from entry_samples import M2, X3, X5, Z7, named, random_entries, record, report_of, said
from page_helpers import card, exported, rows_of, saved, tab
from playwright.sync_api import expect
from report_samples import review
from test_report_page import same_rows

from app_coqe.report import Settings, build_report, report_tables

ENTRIES = [*record(X5, M2, "Price", 4, 0), said(X5, "(unresolved)", doubt="no_rival")]
PANEL = f"product/{X5}?open.section=head_to_head&open.who={X5}"


def save(page):
    within = page.locator("dialog" if page.locator("dialog").is_visible() else "header")
    return saved(page, within.get_by_text("Save corrections.csv"))


def press(within, name):
    within.get_by_role("button", name=name, exact=True).first.click()


def rename(page, name, new_name):
    page.get_by_label(f"New name for {name}", exact=True).fill(new_name)
    page.keyboard.press("Enter")


def test_work_counts_at_once_and_outlasts_a_reload(show):
    page = show(report_of(ENTRIES), PANEL)
    panel = page.locator("dialog")
    for action in "Reject", "Reject", "Flip":
        press(panel.locator("li:not(.rejected)"), action)
    expect(panel.get_by_text("Flipped · undo")).to_be_focused()
    page.reload()
    expect(panel).to_contain_text("3 unsaved corrections")
    expect(panel.get_by_text("Rejected · undo")).to_have_count(2)
    expect(page.locator(".cell b").first).to_have_text("1–1")
    path = save(page)
    page.reload()
    expect(panel).to_contain_text("3 corrections saved")
    total = report_tables(report_of(ENTRIES, corrections=path))["products"][0]
    assert (total["win"], total["loss"]) == (1, 1)


def test_applied_corrections_are_seen_undone_and_saved_with_the_rest(show, tmp_path):
    path = tmp_path / "corrections.csv"
    path.write_text(f"id,action\n{ENTRIES[0].id},reject\n{ENTRIES[1].id},flip\nqelsewhere,reject\n")
    page = show(report_of(ENTRIES, corrections=path), "corrections")
    expect(page.get_by_text("built into this report")).to_have_count(2)
    press(page, "Rejected · undo")
    assert [row["id"] for row in rows_of(save(page))] == [ENTRIES[1].id, "qelsewhere"]
    tab(page, "Overview")
    expect(page.locator(".cell b")).to_have_text("3–1")


def test_a_rebuild_keeps_unsaved_work_and_leaves_saved_work_to_the_file(show):
    page = show(report_of(ENTRIES), PANEL)
    press(page.locator("dialog"), "Reject")
    path = save(page)
    press(page.locator("dialog li").last, "Flip")
    show(report_of([*ENTRIES, said(X5, M2, "Price")], corrections=path), "corrections")
    expect(page.locator(".claim .tag")).to_have_text(["built into this report", "unsaved"])
    show(report_of([said(Z7, M2)]))
    expect(page.locator(".work")).to_have_count(0)


def test_the_panel_the_page_and_another_tab_show_one_state(show):
    page = show(report_of(ENTRIES), "unresolved")
    other = page.context.new_page()
    other.goto(page.url)
    page.locator(".stat").click()
    press(page.locator("dialog"), "Reject")
    page.keyboard.press("Escape")
    for each in page, other:
        expect(each.locator("main .actions button")).to_have_text("Rejected · undo")


def test_a_browser_that_keeps_nothing_says_so(show):
    page = show(report_of(ENTRIES), PANEL)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    press(page.locator("dialog"), "Reject")
    expect(page.locator("dialog")).to_contain_text("which this browser cannot keep")


def test_names_changed_on_the_page_count_as_they_do_after_a_rebuild(show):
    entries = [*random_entries(random.Random(1), 400), said(X5, "@bob"), said(M2, "Pls")]
    mentions = [named(X5, "Pls"), named(X5, X3), named(M2, Z7)]
    page = show(report_of(entries, mentions), "names")
    expect(page.locator(".names li", has_text="@bob").locator("blockquote")).to_be_visible()
    press(page.locator(".names li", has_text="Pls"), "Dismiss")
    for name, new_name in [(X3, "lumora x5"), ("@bob", "FZ200"), ("FZ200", "FZ"), (Z7, "Ours")]:
        rename(page, name, new_name)
    rename(page, "Lumora", "Lumora Inc")
    expect(card(page, "Changed names")).to_contain_text("“Lumora X3” counts as “Lumora X5”")
    expected = report_tables(report_of(entries, mentions, corrections=save(page)))
    assert {row["product"] for row in expected["rivals"]} == {"FZ", "Lumora Inc"}
    tab(page, "Overview")
    for table in "products", "brands", "rivals":
        assert same_rows(exported(page, card(page, table.title())), expected[table])
    tab(page, "Method")
    assert same_rows(exported(page, card(page, "Where everything went")), expected["summary"])


def test_a_name_can_be_changed_back(show):
    page = show(report_of([said(X5, M2), said(X5, "Veltor")]), "names")
    rename(page, M2, "Veltor")
    rename(page, "Veltor", M2)
    expect(page.locator(".changes li span:first-child")).to_have_text(f"“Veltor” counts as “{M2}”")
    press(page, "Undo")
    expect(page.locator(".names h3")).to_have_count(3)
    expect(page.locator(".work")).to_have_count(0)
    tab(page, "Corrections")
    nothing = saved(page, page.get_by_text("Save corrections.csv"))
    assert report_of(ENTRIES, corrections=nothing).entries == ENTRIES


def test_a_second_round_of_aliases_keeps_the_first(show, tmp_path):
    records = [review(f"[s:It] is [p:better] than [o:{name}].") for name in ("@bob", "that thing")]
    first = tmp_path / "aliases.csv"
    first.write_text("name,product\n@bob,Nikon D70\nnobody,(field)\n")
    page = show(build_report(records, Settings(aliases=first)), "names")
    expect(card(page, "Aliases")).to_contain_text("The alias “nobody” matches nothing")
    second = saved(page, card(page, "Aliases").get_by_text("Export CSV"))
    assert build_report(records, Settings(aliases=second)).entries[0].rival == "Nikon D70"
