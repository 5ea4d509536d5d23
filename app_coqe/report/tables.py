"""The report's tables as plain rows, for Python and for the workbook."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from .build import Report
from .counts import FLIPPED, figures, tally
from .edits import suggest_aliases
from .entries import EXPECTATION, FIELD, HEAD_TO_HEAD, SECTIONS, UNRESOLVED, Entry
from .evidence import ROLES

Rows = list[dict[str, Any]]
View = tuple[str, str, str, Entry]  # who, against whom, with what outcome, and where it is said
ALL = "(all)"
STATUSES = ("counted", "duplicate", "blank", "unreadable", "failed", "other_product")


def report_tables(report: Report) -> dict[str, Rows]:
    products, brands = list(_views(report, HEAD_TO_HEAD)), list(_brand_views(report))
    reviewed = Counter(
        review.product for review in report.placed.reviews if review.status == "counted"
    )
    by_brand: Counter[str] = Counter()
    for product, count in reviewed.items():
        by_brand[_brand(report, product)] += count
    known = {product.brand for product in report.placed.products.values()}
    totals = _totals(report, "product", products, reviewed)
    return {
        "summary": [{"measure": name, "count": count} for name, count in summary(report).items()],
        "products": [row for row in totals if row["own_reviews"]],
        "brands": [r for r in _totals(report, "brand", brands, by_brand) if r["brand"] in known],
        "rivals": [row for row in totals if not row["own_reviews"]],
        "grid": _grid(report, "product", products),
        "brand_grid": _grid(report, "brand", brands),
        FIELD: _grid(report, "product", list(_views(report, FIELD))),
        EXPECTATION: _grid(report, "product", list(_views(report, EXPECTATION))),
        "comparisons": [_comparison(report, entry) for entry in report.entries],
        **name_tables(report),
    }


def summary(report: Report) -> dict[str, int]:
    """Rows add up to `rows`, and comparisons to `comparisons`."""
    statuses = Counter(review.status for review in report.placed.reviews)
    placed = Counter(entry.section for entry in report.entries) + report.left_out
    return {
        "rows": len(report.placed.reviews),
        **{f"rows_{status}": statuses[status] for status in STATUSES},
        "comparisons": placed.total(),
        **{f"comparisons_{s}": placed[s] for s in (*SECTIONS, "below_threshold", "rejected")},
    }


def name_tables(report: Report) -> dict[str, Rows]:
    sides = [side for entry in report.entries for side in entry.sides]
    matches = Counter((side.product, side.typed) for side in sides if side.product and side.typed)
    titles = sorted({review.product for review in report.placed.reviews})
    return {
        "names": [{"name": n, "product": p, "mentions": c} for (p, n), c in matches.most_common()],
        "suggested_aliases": suggest_aliases(sides, titles, report.aliases),
    }


def _brand(report: Report, product: str) -> str:
    """A product of no known brand stands for itself."""
    return report.placed.products[product].brand or product


def _views(report: Report, section: str) -> Iterator[View]:
    """Each comparison as both of its products see it, so that word order does not matter."""
    for entry in report.entries:
        if entry.section == section:
            yield entry.product, entry.rival, entry.outcome, entry
            if entry.rival:
                yield entry.rival, entry.product, FLIPPED[entry.outcome], entry


def _brand_views(report: Report) -> Iterator[View]:
    for product, rival, outcome, entry in _views(report, HEAD_TO_HEAD):
        if _brand(report, product) != _brand(report, rival):
            yield _brand(report, product), _brand(report, rival), outcome, entry


def _totals(report: Report, level: str, views: list[View], reviewed: Counter[str]) -> Rows:
    cells = tally((who, entry.review.voice, outcome) for who, _, outcome, entry in views)
    names = sorted({*cells, *reviewed}, key=lambda who: (-cells[who].total(), who))
    least = report.settings.min_count
    return [{level: w, "own_reviews": reviewed[w], **figures(cells[w], least)} for w in names]


def _grid(report: Report, level: str, views: list[View]) -> Rows:
    statements, opinions = [], defaultdict[tuple[str, str, str], Counter[str]](Counter)
    for who, rival, outcome, entry in views:
        for cell in {(who, r, a) for r in (rival or ALL, ALL) for a in (entry.aspect, ALL)}:
            statements.append((cell, entry.review.voice, outcome))
            opinions[cell][entry.evidence.words("opinion").lower()] += 1
    return [
        dict(zip((level, "rival", "aspect"), cell, strict=True))
        | figures(counts, report.settings.min_count)
        | {"opinion_words": ", ".join(word for word, _ in opinions[cell].most_common(5))}
        for cell, counts in sorted(tally(statements).items())
    ]


def _comparison(report: Report, entry: Entry) -> dict[str, Any]:
    filters = zip(report.settings.filters, entry.review.filters, strict=True)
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
        "reviewed_product": entry.review.product,
        "source": entry.evidence.source,
        "row": entry.evidence.row,
        **{f"meta.{column}": value for column, value in filters},
    }
