"""Which product a row is about: that of a column, or of its file's or sheet's name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import PurePath
from typing import Any

from app_coqe.files.columns import is_value
from app_coqe.files.nesting import flattened
from app_coqe.terminal import counted, notify

from .settings import Settings
from .wording import PHRASES, fold

FILE, SHEET = FROM_NAMES = ("file", "sheet")  # stand in for a column, unless one is called so
MAX_VALUES = 1000
MAX_NAME_CHARACTERS = 200
_SOURCE = re.compile(
    r"(?P<file>.*?)(?:\.[a-z]\w+(?:\.gz)?)?(?:\[(?P<sheet>[^][]+)\])?", re.I | re.S
)
_REVIEWS = re.compile(r"^reviews?\b|\breviews?$|的?(用户)?(评论|评价|口碑)$", re.I)


@cache
def find_column(columns: tuple[str, ...], wanted: str) -> str | None:
    """The column that is `wanted` but for case and spacing: "productName" is "product name"."""
    alike = (column for column in columns if _key(column) == _key(wanted))
    return wanted if wanted in columns else next(alike, None)


def _key(column: str) -> str:
    return re.sub("[ .]", "", fold(column))


@cache
def product_column(columns: tuple[str, ...], chosen: str | None) -> str | None:
    if chosen is not None:
        found = find_column(columns, chosen) if chosen else None
        return found or (chosen if chosen in FROM_NAMES else None)
    by_key = {_key(column): column for column in reversed(columns)}
    return next((by_key[key] for key in _product_headings() if key in by_key), None)


@cache
def _product_headings() -> list[str]:
    """Only listed words count: "reviewer name" must never become a product on a shared page."""
    kinds, endings = PHRASES["product_kinds"], PHRASES["product_kind_endings"]
    built = (kind + ending for kind in kinds for ending in endings)
    return list(map(_key, [*PHRASES["product_columns"], *built, *PHRASES["product_id_columns"]]))


@cache
def product_in_name(source: str, part: str) -> str:
    """`Canon_G6_reviews.csv` and `book.xlsx[Canon G6]` are both about the Canon G6."""
    found = _SOURCE.fullmatch(source)
    assert found  # every part of the pattern is optional
    path = PurePath(found["file"])
    names = [found["sheet"] if part == SHEET else None, path.name, path.parent.name]
    products = (_REVIEWS.sub("", name.replace("_", " ")).strip(" -") for name in names if name)
    return next(filter(None, products), path.name)


def show_products(records: Iterable[dict[str, Any]], settings: Settings) -> None:
    """Say where the products come from and, for files that name none, where they could."""
    for line in _describe(records, settings):
        notify(line)


def _describe(records: Iterable[dict[str, Any]], settings: Settings) -> Iterator[str]:
    used: dict[str, str | None] = {}  # by source
    named: dict[str, None] = {}  # products that are a file's or a sheet's name
    values: dict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        meta, source = flattened(record.get("meta") or {}), str(record.get("source", ""))
        column = product_column(tuple(meta), settings.product_column)
        used[source] = used.get(source) or column
        if column and column not in meta:
            named[product_in_name(source, column)] = None
        for name, cell in () if column else meta.items():
            if isinstance(cell, str) and cell.strip() and len(values[name]) < MAX_VALUES:
                values[name][cell[: MAX_NAME_CHARACTERS + 1]] += 1
    columns = sorted(set(filter(None, used.values())))
    if named:
        count = counted(len(named), "product")
        yield f"The {settings.product_column} names give {count}: {_some(list(named))}."
    elif columns:
        yield f"Products come from the column {', '.join(map(repr, columns))}."
    lacking = [source for source, column in used.items() if not column]
    if not lacking or settings.product or settings.product_column == "":
        return
    where = _some(lacking) if columns else "the input"
    yield f"No column of {where} clearly names the product, so its reviews are pooled. Choose with:"
    for name, cells in sorted(values.items(), key=lambda item: len(item[1])):
        if all(len(cell) <= MAX_NAME_CHARACTERS and not is_value(cell) for cell in cells):
            yield f'  --product-column "{name}", which holds {_some(list(cells))}'
    for part in FROM_NAMES if len(used) > 1 else ():
        names = list(dict.fromkeys(product_in_name(source, part) for source in used))
        if len(names) > 1 and (part == FILE or any(source.endswith("]") for source in used)):
            yield f"  --product-column {part}, to take each {part}'s name: {_some(names)}"
    yield "  --product NAME, if all are of one product"


def _some(names: list[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:3]) + (", ..." if names[3:] else "")
