"""Reads records once: which product each is about, and which are not counted, and why."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any

from app_coqe.files.nesting import flattened

from .entries import UNNAMED_PRODUCT, Review
from .products import FROM_NAMES, find_column, product_column, product_in_name
from .settings import Settings
from .wording import PHRASES, fold

_READ = ("text", "source", "row", "quintuples", "names", "verdicts")


def collect(
    records: Iterable[dict[str, Any]], settings: Settings
) -> tuple[list[Review], list[str]]:
    """Every row as a review, and the columns that named their products."""
    chosen, filters = settings.product_column, settings.filters
    reviews, seen = [], set()
    layouts: Counter[tuple[str, ...]] = Counter()
    for record in records:
        meta: dict[Any, Any] = flattened(record.get("meta") or {})
        layouts[tuple(meta)] += 1
        product = _product(record, meta, settings)
        words = " ".join((record.get("text") or "").casefold().split())
        voice = hashlib.blake2b(words.encode(errors="replace"), digest_size=8).hexdigest()
        status = _status(record, words, (fold(product), voice) in seen)
        seen.add((fold(product), voice))
        values = tuple(_cell(meta.get(find_column(tuple(meta), column))) for column in filters)
        kept = {key: record[key] for key in _READ if key in record} if status == "counted" else None
        date = _cell(meta.get(_column(tuple(meta), "date", settings.date_column)))
        reviews.append(Review(status, product, voice, values, kept, date))
    columns = tuple(dict.fromkeys(column for layout in layouts for column in layout))
    needed = [None if chosen in FROM_NAMES else chosen, settings.date_column, *filters]
    for column in filter(None, needed):
        if not find_column(columns, column):
            known = ", ".join(map(repr, columns)) or "none"
            raise ValueError(f"There is no column {column!r}. The other columns are: {known}.")
    used = {product_column(layout, chosen) for layout in layouts}
    return reviews, sorted(filter(None, used))


def _product(record: dict[str, Any], meta: dict[str, Any], settings: Settings) -> str:
    """Empty for a row that has no column of products, and so is of the one that was chosen."""
    column = product_column(tuple(meta), settings.product_column)
    if column is None:
        return "" if settings.product else UNNAMED_PRODUCT
    name = meta[column] if column in meta else product_in_name(record.get("source", ""), column)
    return _cell(name) or UNNAMED_PRODUCT


def _status(record: dict[str, Any], words: str, repeated: bool) -> str:
    if record.get("error"):
        return "failed"
    if not words:
        return "blank"
    if repeated:
        return "duplicate"
    says_something = record.get("quintuples") or record.get("verdicts")
    return "unreadable" if record.get("unreadable") and not says_something else "counted"


def _cell(value: Any) -> str:
    return "" if value is None else " ".join(str(value).split())


@cache
def _column(columns: tuple[str, ...], kind: str, chosen: str | None) -> str | None:
    headings = PHRASES[f"{kind}_columns"] if chosen is None else filter(None, [chosen])
    return next(filter(None, (find_column(columns, heading) for heading in headings)), None)
