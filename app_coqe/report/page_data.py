"""What the page is given: entries before corrections, packed small, and the rules' constants."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from . import findings
from .aliases import alias_problems, alias_rows
from .build import Report
from .columns import MOST_CHOICES, UNITS, Period, choose_unit, read_dates, read_filter
from .counts import ALL, BITS, CAMPS, FLIPPED, VERDICT_OF, VERDICTS, Z
from .edits import Corrections
from .entries import OVERALL, SECTIONS, UNNAMED_PRODUCT, Entry, Mention, Review, Side
from .evidence import ROLES, Evidence
from .tables import name_rows, summary
from .wording import read_toml, tidy

ASSETS = Path(__file__).parent / "assets"
STRINGS = read_toml(ASSETS / "strings.toml")


def page_data(report: Report, max_evidence: int) -> dict[str, Any]:
    placed = report.placed
    counted = [review for review in placed.reviews if review.status == "counted"]
    columns = [
        read_filter(review.filters[i] for review in counted)
        for i in range(len(report.settings.filters))
    ]
    # Reviews that no filter can tell apart travel as one group with a count.
    groups = Counter((review.product, review.filters) for review in counted)
    unit, period_of = _periods(report, [kind for kind, _ in columns])
    said = [*placed.entries, *map(_as_entry, placed.mentions)]
    rows, pool = _packed(said, list(groups), period_of, _sample(said, max_evidence, report))
    quoted = (row[-1][1] for row in rows if row[-1])
    return {
        "entries": rows,
        "pool": pool,
        "groups": [
            [product, size, [values[c] for (_, values), c in zip(columns, cells, strict=True)]]
            for (product, cells), size in groups.items()
        ],
        "filters": [
            {"name": name, "kind": kind}
            for name, (kind, _) in zip(report.settings.filters, columns, strict=True)
        ],
        "period_unit": unit,
        "periods": sorted(set(period_of.values())),
        "products": [[name, p.short, p.brand] for name, p in sorted(placed.products.items())],
        "chinese_aspects": list(placed.chinese_aspects.items()),
        "simplified": _simplified([*quoted, *pool, *placed.chinese_aspects.values()]),
        "rules": _rules(report),
        "summary": summary(report),
        "product_columns": placed.product_columns,
        "corrections": _correction_rows(report.corrections),
        "unused_corrections": report.unused_corrections,
        "names": name_rows(report),
        "aliases": alias_rows(report),
        "alias_problems": list(alias_problems(report)),
        "fingerprint": _fingerprint(counted),
        "language": "zh" if placed.chinese else "en",
        "strings": STRINGS,
    }


def _rules(report: Report) -> dict[str, Any]:
    return {
        "bits": BITS,
        "flipped": FLIPPED,
        "verdicts": VERDICTS,
        "verdict_of": [VERDICTS.index(verdict) for verdict in VERDICT_OF],
        "camps": CAMPS,
        "z": Z,
        "min_count": report.settings.min_count,
        "false_share": findings.FALSE_SHARE,
        "least_gap": findings.LEAST_GAP,
        "least_elsewhere": findings.LEAST_ELSEWHERE,
        "negligible": findings.NEGLIGIBLE,
        "most_choices": MOST_CHOICES,
        "sections": SECTIONS,
        "roles": ROLES,
        "all": ALL,
        "unnamed": UNNAMED_PRODUCT,
        "overall": OVERALL,
    }


def _as_entry(mention: Mention) -> Entry:
    """The page lists, searches and renames mentions as a section of entries."""
    review, sides = mention.review, (Side(), mention.rival)
    names = review.product, mention.rival.product
    return Entry("", review, mention.evidence, sides, "mention", *names, "", "difference")


def _packed(
    entries: list[Entry],
    groups: list[tuple[str, tuple[str, ...]]],
    period_of: dict[int, Period],
    quoted: set[int],
) -> tuple[list[list[Any]], list[str]]:
    """Rows as assets/data.js reads them, each voice's together, and the strings they point to."""
    pool: dict[str, int] = {}
    voices: dict[str, int] = {}
    group_of = {group: index for index, group in enumerate(groups)}

    def pooled(*values: str) -> list[int]:
        return [pool.setdefault(value, len(pool)) for value in values]

    rows = [
        [
            voices.setdefault(e.review.voice, len(voices)),
            *pooled(e.section, e.doubt, e.form, e.product, e.rival, e.aspect, e.outcome),
            group_of[e.review.product, e.review.filters],
            period_of.get(index, [0])[0],
            round(e.score, 4),
            int(e.inferred),
            [e.id, *_marked(e.evidence), *pooled(e.evidence.source), e.evidence.row]
            if index in quoted
            else 0,
        ]
        for index, e in enumerate(entries)
    ]
    return sorted(rows, key=lambda row: row[0]), list(pool)


def _marked(evidence: Evidence) -> tuple[str, list[int]]:
    """The quote, and the start, end and role of each mark, in JavaScript's UTF-16 units."""
    pieces, marks, end = evidence.pieces(), [], 0
    for text, role in pieces:
        start, end = end, end + len(text.encode("utf-16-le", "surrogatepass")) // 2
        marks += [start, end, ROLES.index(role)] if role else []
    return "".join(text for text, _ in pieces), marks


def _sample(entries: list[Entry], limit: int, report: Report) -> set[int]:
    """What is corrected, then every cell's first sentence, then its second, and so on."""
    seen: Counter[tuple[str, ...]] = Counter()
    turn = {}
    for index, e in sorted(enumerate(entries), key=lambda pair: pair[1].id):  # ids are random
        cell = e.section, e.product, e.rival, e.aspect, e.outcome
        seen[cell] += 1
        turn[index] = seen[cell]
    corrected = {i for i, entry in enumerate(entries) if entry.id in report.corrections.actions}
    return corrected.union(sorted(turn, key=turn.__getitem__)[:limit])


def _periods(report: Report, filter_kinds: list[str]) -> tuple[str, dict[int, Period]]:
    """The time chart's unit, and the period of each head-to-head entry, by its position."""
    reviews = {i: entry.review for i, entry in enumerate(report.placed.entries) if entry.rival}
    cell_of = {review.voice: review.date for review in report.placed.reviews}
    if report.settings.date_column is None and not any(cell_of.values()) and "date" in filter_kinds:
        cell_of = {r.voice: r.filters[filter_kinds.index("date")] for r in report.placed.reviews}
    dates = read_dates(cell_of.values())
    days = {r.voice: dates[cell_of[r.voice]] for r in reviews.values() if cell_of[r.voice] in dates}
    unit = choose_unit(days.values())
    return unit, {i: UNITS[unit](days[r.voice]) for i, r in reviews.items() if r.voice in days}


def _simplified(texts: list[str]) -> str:
    """Traditional characters, each before its Simplified form, as far as a search could hit."""
    present = set("".join(texts))
    han = [chr(code) for code in range(0x3400, 0xA000)]
    if present.isdisjoint(han):
        return ""
    pairs = zip(han, tidy(" ".join(han)).split(), strict=True)
    return "".join(old + new for old, new in pairs if old != new and present & {old, new})


def _correction_rows(corrections: Corrections) -> list[dict[str, str]]:
    return [
        {"id": key, "action": action, "name": "", "product": ""}
        for key, action in corrections.actions.items()
    ] + [
        {"id": "", "action": "rename" if new else "dismiss", "name": old, "product": new}
        for old, new in corrections.renames.items()
    ]


def _fingerprint(reviews: Iterable[Review]) -> str:
    """Tells this file's reviews from others, so that the browser keeps their work apart."""
    voices = "".join(sorted({review.voice for review in reviews}))
    return hashlib.blake2b(voices.encode(), digest_size=8).hexdigest()
