"""Reads records once: which product each is about, and which are not counted, and why."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from .sides import UNNAMED_PRODUCT
from .wording import PHRASES, fold


@dataclass(frozen=True, slots=True)
class Review:
    status: str  # counted, duplicate, blank, unreadable or failed
    product: str
    voice: str  # Equal texts have one voice, even when they are filed under two products.
    filters: tuple[str, ...]
    record: dict[str, Any] | None  # kept only if it has comparisons


def collect(
    records: Iterable[dict[str, Any]], product_column: str | None, filters: Sequence[str]
) -> tuple[list[Review], list[str]]:
    """Every row as a review, and the columns that named their products."""
    reviews, seen = [], set()
    layouts: Counter[tuple[str, ...]] = Counter()
    for record in records:
        meta = record.get("meta") or {}
        layouts[tuple(meta)] += 1
        product = _cell(meta.get(_product_column(tuple(meta), product_column))) or UNNAMED_PRODUCT
        words = " ".join((record.get("text") or "").casefold().split())
        voice = hashlib.blake2b(words.encode(errors="replace"), digest_size=8).hexdigest()
        status = _status(record, words, (fold(product), voice) in seen)
        seen.add((fold(product), voice))
        values = tuple(_cell(meta.get(_find(tuple(meta), column))) for column in filters)
        kept = record if status == "counted" and record.get("quintuples") else None
        reviews.append(Review(status, product, voice, values, kept))
    columns = tuple(dict.fromkeys(column for layout in layouts for column in layout))
    for column in filter(None, [product_column, *filters]):
        if not _find(columns, column):
            known = ", ".join(map(repr, columns)) or "none"
            raise ValueError(f"There is no column {column!r}. The other columns are: {known}.")
    used = {_product_column(layout, product_column) for layout in layouts}
    return reviews, sorted(filter(None, used))


def _status(record: dict[str, Any], words: str, repeated: bool) -> str:
    if record.get("error"):
        return "failed"
    if not words:
        return "blank"
    if repeated:
        return "duplicate"
    return "unreadable" if record.get("unreadable") and not record.get("quintuples") else "counted"


def _cell(value: Any) -> str:
    return "" if value is None else " ".join(str(value).split())


@cache
def _find(columns: tuple[str, ...], wanted: str) -> str | None:
    """The column that is `wanted` but for case and spacing: "productName" is "product name"."""
    alike = (c for c in columns if fold(c).replace(" ", "") == fold(wanted).replace(" ", ""))
    return wanted if wanted in columns else next(alike, None)


@cache
def _product_column(columns: tuple[str, ...], chosen: str | None) -> str | None:
    headings = PHRASES["product_columns"] if chosen is None else filter(None, [chosen])
    return next(filter(None, (_find(columns, heading) for heading in headings)), None)
