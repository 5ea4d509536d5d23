import random
from collections import Counter

import pytest
from entry_samples import M2, X3, X5, Z7, loyal, named, record, report_of, said
from scipy.stats import binom

from app_coqe.report import report_tables
from app_coqe.report.counts import ALL, Cell, Tally
from app_coqe.report.entries import UNNAMED_PRODUCT
from app_coqe.report.findings import _chance, judge


def findings(entries, table="grid", **settings):
    rows = report_tables(report_of(entries, **settings))[table]
    return {tuple(row.values())[:3]: row["finding"] for row in rows if row["finding"]}


def on_aspects(entries, **settings):
    """The pairs' strengths on single aspects."""
    found = findings(entries, **settings)
    return {cell for cell in found if ALL not in cell and found[cell] == "strength"}


@pytest.mark.parametrize(("wins", "losses"), [(9, 1), (1, 9)])
def test_if_every_product_fares_alike_at_home_there_is_no_finding(wins, losses):
    entries = [
        entry
        for owned, times in [(X5, 12), (M2, 1), (Z7, 3)]
        for rival in {X5, M2, Z7, "FZ200", "(field)"} - {owned}
        for entry in record(owned, rival, "Battery", times * wins, times * losses)
    ]
    assert [findings(entries, table) for table in ("grid", "brand_grid", "field")] == [{}] * 3


def test_a_lead_that_both_sides_owners_see_is_found_and_shown_apart():
    entries = loyal() + record(M2, X5, "Battery", 10, 0) + record(X5, M2, "Battery", 2, 8)
    assert on_aspects(entries) == {(M2, X5, "Battery")}
    rows = report_tables(report_of(entries))["findings"]
    row = next(r for r in rows if (r["product"], r["rival"], r["aspect"]) == (X5, M2, "Battery"))
    camps = [row[f"{camp}_{v}"] for camp in ("owners", "rival_owners") for v in ("win", "loss")]
    assert (row["finding"], row["expected_wins"], camps) == ("weakness", 10, [2, 8, 0, 10])
    assert on_aspects(entries, min_count=21) == set()


def test_a_rival_with_no_reviews_can_have_a_strength():
    assert on_aspects(loyal() + record(X5, "FZ200", "Zoom", 2, 10)) == {("FZ200", X5, "Zoom")}


def test_one_weakness_does_not_make_the_rest_strengths():
    usual = [e for aspect in ("Price", "Zoom") for e in record(X5, "FZ200", aspect, 180, 20)]
    entries = usual + record(X5, "FZ200", "Battery", 40, 160)
    assert on_aspects(entries) == {("FZ200", X5, "Battery")}


def test_an_aspect_that_all_owners_complain_of_favours_nobody():
    both_sides = record(X5, M2, "Bugs", 10, 90) + record(M2, X5, "Bugs", 1, 9)
    one_side = record(X5, "FZ200", "Noise", 3, 27) + record(M2, "R10", "Noise", 3, 27)
    assert on_aspects(loyal(aspects="abcdef") + both_sides + one_side) == set()


def test_reviews_of_no_known_product_may_be_its_owners():
    def entries(owned):
        return record(owned, M2, "Price", 45, 5) + record(owned, M2, "Zoom", 27, 3, product=X5)

    assert on_aspects(entries(UNNAMED_PRODUCT)) == set()
    assert on_aspects(entries(Z7)) == {(X5, M2, "Zoom")}


def test_chance_seldom_gives_a_finding_among_hundreds_of_cells():
    def has_finding(chance):
        cells = {}
        for number in range(300):
            reviews = Counter(
                (camp, "win" if chance.random() < rate else "loss")
                for camp, rate in [("owners", 0.8), ("rival_owners", 0.2)]
                for _ in range(chance.choice([0, 3, 10, 30]))
            )
            cells[Cell("A", "B", str(number))] = Tally(reviews)
        return any(judged.finding for judged in judge(cells, 5, blind=False).values())

    assert sum(has_finding(random.Random(seed)) for seed in range(60)) <= 3


def test_the_p_value_is_exact():
    tail = sum(binom.pmf(k, 10, 0.8) * binom.sf(14 - k, 8, 0.2) for k in range(11))
    assert _chance([(10, 10, 0.8), (5, 8, 0.2)]) == pytest.approx(2 * tail)


def test_a_model_of_unknown_brand_is_no_brand():
    entries = record(X5, "FZ200", "Zoom", 30, 0) + [said(X5, X3), said(X5, M2)]
    tables = report_tables(report_of(entries))
    assert {row["brand"]: row["reviews"] for row in tables["brands"]} == {"Lumora": 1, "Veltro": 1}
    assert {row["rival"] for row in tables["brand_grid"]} == {"Lumora", "Veltro", ALL}


def test_reviews_that_name_a_rival_are_counted_with_or_without_a_verdict():
    entries = [said(X5, M2, voice="both"), said(X5, M2, score=0.1), said(X5, "(previous)")]
    mentions = [named(X5, Z7, voice="both"), named(X5, Z7)]
    tables = report_tables(report_of(entries, mentions, threshold=0.5))
    summary = {row["measure"]: row["count"] for row in tables["summary"]}
    assert (summary["naming_reviews"], summary["naming_reviews_with_verdict"]) == (3, 1)
    assert sorted(row["rival"] for row in tables["mentions"]) == [Z7, M2]
    assert tables["previous"][0]["win"] == 1
