"""The report's tables as plain rows, for Python and for the workbook."""

from collections import Counter, defaultdict
from typing import Any

from .aliases import alias_rows, named_sides
from .build import Report
from .cells import View, judged_cells, views_of
from .counts import ALL, CAMPS, OWNERS, RIVAL_OWNERS, VERDICTS, Cell, Tally, interval, tally
from .entries import ADVICE, HEAD_TO_HEAD, SECTIONS, UNRESOLVED, Entry, Mention
from .evidence import ROLES
from .findings import Judged

Rows = list[dict[str, Any]]
STATUSES = ("counted", "duplicate", "blank", "unreadable", "failed", "other_product")


def report_tables(report: Report) -> dict[str, Rows]:
    grid, brand_grid = (_grid(report, HEAD_TO_HEAD, level) for level in ("product", "brand"))
    reviewed = [review.product for review in report.reviews if review.status == "counted"]
    totals = _totals(grid, "product", Counter(reviewed))
    brands = Counter(filter(None, (report.products[product].brand for product in reviewed)))
    return {
        "summary": [{"measure": name, "count": count} for name, count in summary(report).items()],
        "findings": [row for row in grid if row["finding"]],
        "products": [row for row in totals if row["own_reviews"]],
        "brands": _totals(brand_grid, "brand", brands),
        "rivals": [row for row in totals if not row["own_reviews"]],
        "grid": grid,
        "brand_grid": brand_grid,
        "recommended": _recommended(report),
        **{section: _grid(report, section, "product") for section in SECTIONS[1:-1]},
        "comparisons": [_comparison(report, entry) for entry in report.entries],
        "mentions": [_mention(report, mention) for mention in _silent_mentions(report)],
        "names": name_rows(report),
        "suggested_aliases": alias_rows(report),
    }


def summary(report: Report) -> dict[str, int]:
    """Rows add up to `rows`, comparisons to `comparisons`, and likewise for `naming_reviews`."""
    statuses = Counter(review.status for review in report.reviews)
    placed = Counter(entry.section for entry in report.entries) + report.left_out
    judging = _voices_with_verdict(report)
    silent = {mention.review.voice for mention in report.mentions} - judging
    return {
        "rows": len(report.reviews),
        **{f"rows_{status}": statuses[status] for status in STATUSES},
        "comparisons": placed.total(),
        **{f"comparisons_{s}": placed[s] for s in (*SECTIONS, "below_threshold", "rejected")},
        "naming_reviews": len(judging) + len(silent),
        "naming_reviews_with_verdict": len(judging),
        "naming_reviews_without_verdict": len(silent),
    }


def name_rows(report: Report) -> Rows:
    """What reviewers typed, and the product that it was matched to before any correction."""
    matches = Counter((s.product, s.typed) for s in named_sides(report) if s.product and s.typed)
    return [{"name": n, "product": p, "mentions": c} for (p, n), c in matches.most_common()]


def _voices_with_verdict(report: Report) -> set[str]:
    return {entry.review.voice for entry in report.entries if entry.section == HEAD_TO_HEAD}


def _silent_mentions(report: Report) -> list[Mention]:
    judging = _voices_with_verdict(report)
    return [mention for mention in report.mentions if mention.review.voice not in judging]


def _figures(judged: Judged) -> dict[str, Any]:
    counts = judged.tally
    low, high = interval(counts.count("win"), counts.decided)
    return {
        "reviews": counts.reviews.total(),
        **{name: counts.count(name) for name in VERDICTS},
        "win_share_low": round(low, 3),
        "win_share_high": round(high, 3),
        "finding": judged.finding,
        "expected_wins": round(judged.expected, 3),
        **{f"{camp}_{v}": counts.reviews[camp, v] for camp in CAMPS for v in ("win", "loss")},
    }


def _grid(report: Report, section: str, level: str) -> Rows:
    views = list(views_of(report, section, level))
    opinions = _opinion_words(views)
    return [
        dict(zip((level, "rival", "aspect"), cell, strict=True))
        | _figures(judged)
        | {"opinion_words": ", ".join(word for word, _ in opinions[cell].most_common(5))}
        for cell, judged in sorted(judged_cells(report, views, section).items())
    ]


def _opinion_words(views: list[View]) -> dict[Cell, Counter[str]]:
    opinions: dict[Cell, Counter[str]] = defaultdict(Counter)
    for view in views:
        if word := view.entry.evidence.words("opinion").lower():
            for cell in view.cells():
                opinions[cell][word] += 1
    return opinions


def _totals(grid: Rows, level: str, reviewed: Counter[str]) -> Rows:
    nothing = _figures(Judged(Tally()))
    totals = dict.fromkeys(reviewed, nothing) | {
        row[level]: {column: row[column] for column in nothing}
        for row in grid
        if row["rival"] == row["aspect"] == ALL
    }
    names = sorted(totals, key=lambda who: (-totals[who]["reviews"], who))
    return [{level: who, "own_reviews": reviewed[who], **totals[who]} for who in names]


def _recommended(report: Report) -> Rows:
    pairs = tally(
        ((view.who, view.rival), view.entry.review.voice, view.camp, view.outcome)
        for view in views_of(report, HEAD_TO_HEAD)
        if view.entry.form == ADVICE
    )
    rows: Rows = [
        {
            "recommended": who,
            "instead_of": rival,
            "reviews": counts.count("win"),
            "by_rival_owners": counts.reviews[RIVAL_OWNERS, "win"],
            "by_owners": counts.reviews[OWNERS, "win"],
        }
        for (who, rival), counts in sorted(pairs.items())
        if counts.count("win")
    ]
    return sorted(rows, key=lambda row: (-row["by_rival_owners"], -row["reviews"]))


def _comparison(report: Report, entry: Entry) -> dict[str, Any]:
    return {
        "id": entry.id,
        "section": entry.section,
        "product": entry.product,
        "rival": entry.rival,
        "aspect": entry.aspect,
        "outcome": "" if entry.section == UNRESOLVED else entry.outcome,
        "why_unresolved": entry.doubt,
        "inferred": entry.inferred,
        "sentence": entry.evidence.quote(),
        **{f"{role}_words": entry.evidence.words(role) for role in ROLES},
        "preference": entry.preference,
        "score": entry.score,
        "form": entry.form,
        **_origin(report, entry),
    }


def _mention(report: Report, mention: Mention) -> dict[str, Any]:
    said = {"rival": mention.rival.product, "sentence": mention.evidence.quote()}
    return said | _origin(report, mention)


def _origin(report: Report, said: Entry | Mention) -> dict[str, Any]:
    filters = zip(report.settings.filters, said.review.filters, strict=True)
    return {
        "reviewed_product": said.review.product,
        "source": said.evidence.source,
        "row": said.evidence.row,
        **{f"meta.{column}": value for column, value in filters},
    }
