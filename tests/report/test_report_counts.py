import random

import pytest
from report_samples import joined, placed, random_reviews, review, tables

from app_coqe.report import Highlighted
from app_coqe.report.counts import VERDICTS, interval

G7 = "Canon PowerShot G7"


def zoom(preference, tail=""):
    return review(f"The [s:G7] has [p:such] a [a:zoom] next to the [o:D70].{tail}", preference)


def cell(records, product=G7, rival="D70", aspect="Zoom", **settings):
    rows = tables(records, **settings)["grid"]
    return next(
        r for r in rows if (r["product"], r["rival"], r["aspect"]) == (product, rival, aspect)
    )


def test_word_order_does_not_matter():
    records = [zoom("worse"), review("The [s:D70] has a [p:better] [a:zoom] than the [o:G7].")]
    assert cell(records)["loss"] == cell(records, "D70", G7)["win"] == 2
    assert cell(records)["opinion_words"] == "such, better"


@pytest.mark.parametrize(
    ("said", "verdict"),
    [
        ("better better", "win"),
        ("better equal", "win"),
        ("worse different", "loss"),
        ("better worse", "mixed"),
        ("equal", "tie"),
        ("different", "difference"),
    ],
)
def test_a_review_counts_once_per_cell(said, verdict):
    counts = cell([joined(*map(zoom, said.split()))])
    assert counts["reviews"] == counts[verdict] == 1


def test_duplicates_count_once_even_under_another_product():
    elsewhere = zoom("better") | {"meta": {"product": "Kodak DX3500"}}
    assert cell([zoom("better"), zoom("better", "  "), elsewhere])["reviews"] == 1


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_totals_reconcile(seed):
    records = random_reviews(random.Random(seed), 150)
    found = sum(len(record["quintuples"]) for record in records)
    odd = [review(""), review("Привет") | {"unreadable": True}, review("x") | {"error": "too long"}]
    result = tables([*records, *odd], threshold=0.2)
    summary = {row["measure"]: row["count"] for row in result["summary"]}
    for total in "rows", "comparisons":
        assert summary[total] == sum(n for key, n in summary.items() if key.startswith(f"{total}_"))
    assert summary["rows_blank"] == summary["rows_unreadable"] == summary["rows_failed"] == 1
    assert summary["comparisons"] == found > summary["comparisons_below_threshold"] > 0
    assert len(result["comparisons"]) == found - summary["comparisons_below_threshold"]
    grid = {(row["product"], row["rival"], row["aspect"]): row for row in result["grid"]}
    for (product, rival, aspect), row in grid.items():
        assert product != rival and row["reviews"] == sum(row[name] for name in VERDICTS)
        assert rival == "(all)" or row["win"] == grid[rival, product, aspect]["loss"]


@pytest.mark.parametrize(("outcome", "counted"), [("loss", "loss"), ("other", "difference")])
def test_custom_labels_count_by_their_outcome(outcome, counted):
    record = zoom("COM-")
    record["quintuples"][0]["outcome"] = outcome
    assert placed([record])[3] == counted


def test_corrections_outlast_a_rebuild_from_other_rows(tmp_path):
    records = [zoom("better", f" No. {i}") for i in range(3)]
    first, second, _ = (row["id"] for row in tables(records)["comparisons"])
    path = tmp_path / "corrections.csv"
    path.write_text(f"id;action\n{first};Flip\n{second};reject\n")
    counts = cell([zoom("equal"), *reversed(records)], corrections=path)
    assert (counts["win"], counts["loss"], counts["reviews"]) == (1, 1, 3)
    path.write_text(f"id,action\n{first},delete\n")
    with pytest.raises(ValueError, match="Use reject or flip"):
        tables(records, corrections=path)


def test_an_endless_sentence_is_quoted_around_its_elements():
    record = review("la " * 5000 + "[p:better] than the [o:D70]" + " la" * 5000)
    sentence = tables([record])["comparisons"][0]["sentence"]
    assert len(sentence) < 1000 and "better than the D70" in sentence
    assert sentence[0] == sentence[-1] == "…"


def test_a_notebook_shows_highlights_and_runs_no_markup():
    shown = Highlighted(review("👍 <script> [s:G7]比[o:G6][p:贵][e:一点]", "worse"))._repr_html_()
    assert "<script>" not in shown and "&lt;script&gt;" in shown
    assert shown.count("<mark") == 4 and ">一点 <small><b>extent" in shown
