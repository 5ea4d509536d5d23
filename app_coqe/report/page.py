"""Writes the report as one HTML file that needs nothing else."""

import base64
import hashlib
import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from .build import Report
from .counts import BITS, FLIPPED, Z, verdict
from .entries import SECTIONS, UNNAMED_PRODUCT, UNSTATED, Entry
from .evidence import ROLES
from .tables import name_tables, summary
from .wording import read_toml

ASSETS = Path(__file__).parent / "assets"
SCRIPTS = ("count.js", "parts.js", "evidence.js", "views.js", "app.js")
MAX_EVIDENCE = 100_000
YEAR_FIRST = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)(?!\d)")


def render_page(report: Report, title: str = "", max_evidence: int = MAX_EVIDENCE) -> str:
    data = _page_data(report, max_evidence) | {"title": title}
    script = "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in SCRIPTS)
    templates = Environment(loader=FileSystemLoader(ASSETS), autoescape=True)
    page = templates.get_template("page.html").render(
        # With no "<" in the data, no review can end the element that holds it.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode(errors="replace").decode()  # JSON input may hold half of a surrogate pair


def _page_data(report: Report, max_evidence: int) -> dict[str, Any]:
    pool: dict[Any, int] = {}

    def pooled(*values: Any) -> list[int]:
        return [pool.setdefault(value, len(pool)) for value in values]

    counted = [review for review in report.placed.reviews if review.status == "counted"]
    columns = [
        _filter(name, {review.filters[i] for review in counted})
        for i, name in enumerate(report.settings.filters)
    ]
    # Reviews that no filter can tell apart travel as one group with a count.
    sizes = Counter((review.product, review.filters) for review in counted)
    group_of = {group: index for index, group in enumerate(sizes)}
    voices: dict[str, int] = {}
    shown = _sample(report.entries, max_evidence)
    entries = [
        [
            *pooled(e.section, e.doubt, e.product, e.rival, e.aspect, e.outcome),
            *pooled(e.evidence.words("opinion").lower()),
            group_of[e.review.product, e.review.filters],
            voices.setdefault(e.review.voice, len(voices)),
            e.score,
            int(e.inferred),
            int(e.sides[0].product != e.product),
            [e.id, *pooled(e.evidence.source), e.evidence.row, _pieces(e)] if index in shown else 0,
        ]
        for index, e in enumerate(report.entries)
    ]
    names = {name for e in report.entries for name in (e.product, e.rival)} | {p for p, _ in sizes}
    return {
        "entries": entries,
        "pool": list(pool),
        "groups": [
            [product, size, [c["values"][v] for c, v in zip(columns, values, strict=True)]]
            for (product, values), size in sizes.items()
        ],
        "filters": [{"name": column["name"], "kind": column["kind"]} for column in columns],
        "brands": [[name, report.placed.products[name].brand] for name in sorted(names - {""})],
        "chinese_aspects": list(report.placed.chinese_aspects.items()),
        "rules": {
            "bits": BITS,
            "flipped": FLIPPED,
            "verdicts": [verdict(said) for said in range(2 ** len(BITS))],
            "z": Z,
            "min_count": report.settings.min_count,
            "least_score": report.settings.head_to_head_score,
            "sections": SECTIONS,
            "roles": ROLES,
            "unnamed": UNNAMED_PRODUCT,
            "unstated": UNSTATED,
        },
        "summary": summary(report),
        "evidence": len(shown),
        "product_columns": report.placed.product_columns,
        "corrections": list(report.corrections.items()),
        "language": "zh" if report.placed.chinese else "en",
        "strings": read_toml(ASSETS / "strings.toml"),
        **name_tables(report),
    }


def _pieces(entry: Entry) -> list[Any]:
    sentence = entry.evidence.pieces()
    return [[text, ROLES.index(role)] if role else text for text, role in sentence]


def _sample(entries: list[Entry], limit: int) -> set[int]:
    """Every cell's first sentence, then its second, and so on. Ids order them at random."""
    seen: Counter[tuple[str, ...]] = Counter()
    turn = {}
    for index, e in sorted(enumerate(entries), key=lambda pair: pair[1].id):
        cell = e.section, e.product, e.rival, e.aspect, e.outcome
        seen[cell] += 1
        turn[index] = seen[cell]
    return set(sorted(turn, key=turn.__getitem__)[:limit])


def _filter(name: str, cells: set[str]) -> dict[str, Any]:
    """Numbers and year-first dates filter by range. Anything else is a list to choose from."""
    filled = cells - {""}
    dates = {cell: YEAR_FIRST.match(cell) for cell in filled}
    values: dict[str, Any] = {cell: cell for cell in filled}
    kind = "text"
    if filled and all(dates.values()):
        kind = "date"
        values = {cell: f"{d[1]}-{d[2]:0>2}-{d[3]:0>2}" for cell, d in dates.items() if d}
    elif filled and all(re.fullmatch(r"-?(0|[1-9]\d{0,14})(\.\d+)?", cell) for cell in filled):
        kind, values = "number", {cell: float(cell) for cell in filled}
    return {"name": name, "kind": kind, "values": values | {"": ""}}
