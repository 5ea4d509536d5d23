"""From extraction records to a report: the entries, with the analyst's corrections applied."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from .corrections import Renaming, flipped, match_corrections, with_distinct_ids
from .edits import Corrections, read_aliases, read_corrections
from .entries import OVERALL, UNSTATED, Entry, Mention, Placed, Product, Review, Side
from .placing import place
from .settings import Settings


@dataclass(frozen=True)
class Report:
    settings: Settings
    placed: Placed  # before corrections, which the page applies itself so that it can undo them
    reviews: list[Review]
    entries: list[Entry]
    mentions: list[Mention]
    products: dict[str, Product]
    left_out: Counter[str]  # comparisons: below_threshold, rejected
    aliases: dict[str, Side]
    corrections: Corrections
    unused_corrections: list[str]


def build_report(records: Iterable[dict[str, Any]], settings: Settings | None = None) -> Report:
    settings = settings or Settings()
    aliases = read_aliases(settings.aliases, settings.encoding)
    corrections = read_corrections(settings.corrections, settings.encoding)
    return assemble(place(records, settings, aliases), settings, aliases, corrections)


def assemble(
    found: Placed, settings: Settings, aliases: dict[str, Side], written: Corrections
) -> Report:
    found = _tidied(found)
    corrections, unused = match_corrections(written, found)
    placed = _above(found, settings.threshold)
    renaming = Renaming(corrections.renames, {review.product for review in placed.reviews})
    entries = [
        renaming.entry(flipped(entry) if action == "flip" else entry)
        for entry in placed.entries
        if (action := corrections.actions.get(entry.id)) != "reject"
    ]
    left_out = Counter(
        below_threshold=len(found.entries) - len(placed.entries),
        rejected=len(placed.entries) - len(entries),
    )
    return Report(
        settings,
        placed,
        list(map(renaming.review, placed.reviews)),
        entries,
        list(filter(None, map(renaming.mention, placed.mentions))),
        renaming.products(placed.products),
        left_out,
        aliases,
        corrections,
        unused,
    )


def _tidied(placed: Placed) -> Placed:
    """With one heading for all that names no aspect, and ids and short names that are distinct."""
    entries = [replace(e, aspect=OVERALL) if e.aspect == UNSTATED else e for e in placed.entries]
    brands = {p.brand: Product(p.brand, p.brand) for p in placed.products.values() if p.brand}
    products = brands | placed.products
    uses = Counter(product.short for product in products.values())
    products |= {name: replace(p, short=name) for name, p in products.items() if uses[p.short] > 1}
    return replace(placed, entries=with_distinct_ids(entries), products=products)


def _above(placed: Placed, threshold: float) -> Placed:
    """A verdict that falls under the threshold still names a rival."""
    doubtful = [
        Mention(entry.review, side, entry.evidence)
        for entry in placed.entries
        if entry.score < threshold and entry.rival
        for side in entry.sides
        if side.product not in ("", entry.review.product)
    ]
    entries = [entry for entry in placed.entries if entry.score >= threshold]
    return replace(placed, entries=entries, mentions=placed.mentions + doubtful)
