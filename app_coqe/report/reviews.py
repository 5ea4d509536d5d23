"""Reads records once: which product each is about, and which are not counted, and why."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any

from .entries import UNNAMED_PRODUCT, Review
from .settings import Settings
from .wording import PHRASES, fold


def collect(
    records: Iterable[dict[str, Any]], settings: Settings
) -> tuple[list[Review], list[str]]:
    """Every row as a review, and the columns that named their products."""
    product_column, filters = settings.product_column, settings.filters
    reviews, seen = [], set()
    layouts: Counter[tuple[str, ...]] = Counter()
    for record in records:
        meta = record.get("meta") or {}
        layouts[tuple(meta)] += 1
        product = (
            _cell(meta.get(_column(tuple(meta), "product", product_column))) or UNNAMED_PRODUCT
        )
        words = " ".join((record.get("text") or "").casefold().split())
        voice = hashlib.blake2b(words.encode(errors="replace"), digest_size=8).hexdigest()
        status = _status(record, words, (fold(product), voice) in seen)
        seen.add((fold(product), voice))
        values = tuple(_cell(meta.get(_find(tuple(meta), column))) for column in filters)
        kept = record if status == "counted" and record.get("quintuples") else None
        date = _cell(meta.get(_column(tuple(meta), "date", settings.date_column)))
        reviews.append(Review(status, product, voice, values, kept, date))
    columns = tuple(dict.fromkeys(column for layout in layouts for column in layout))
    for column in filter(None, [product_column, settings.date_column, *filters]):
        if not _find(columns, column):
            known = ", ".join(map(repr, columns)) or "none"
            raise ValueError(f"There is no column {column!r}. The other columns are: {known}.")
    used = {_column(layout, "product", product_column) for layout in layouts}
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
def _column(columns: tuple[str, ...], kind: str, chosen: str | None) -> str | None:
    headings = PHRASES[f"{kind}_columns"] if chosen is None else filter(None, [chosen])
    return next(filter(None, (_find(columns, heading) for heading in headings)), None)
