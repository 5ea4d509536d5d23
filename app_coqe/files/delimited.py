"""CSV and its relatives, and plain text."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TextIO

from app_coqe.files.columns import is_value
from app_coqe.files.grids import HEAD_ROWS, Line, find_header, name_cells
from app_coqe.files.quotes import mark_joined_rows
from app_coqe.files.rows import Row, Table

SEPARATORS = "\t;,|"
NO_SEPARATOR = "\x1f"
# Far above the limit on a review. It bounds what a quote that is never closed can swallow.
MAX_CELL_CHARACTERS = 8_000_000


def read_delimited(text: TextIO, wanted: Sequence[str], *, is_table: bool) -> Table:
    """Unless the file's name says that it `is_table`, it is plain text or else clearly a table."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    start = list(islice(text, 10 * HEAD_ROWS))
    if declared := re.fullmatch(r"sep=(.)\s*", start[0]):  # Excel's way to name the separator
        start[0] = "\n"
    separator = declared[1] if declared else _find_separator(start, wanted, is_table)
    if separator is None:
        return Table(_plain_rows(chain(start, text)), is_plain_text=True)
    header = find_header(_head(start, separator), wanted)
    padded = bool(header and header.cells[1:] and all(c[:1] == " " for c in header.cells[1:]))
    lines = mark_joined_rows(_split(chain(start, text), separator, padded), separator, padded)
    return Table(name_cells(lines, wanted, typed=True), is_grid=True)


def _plain_rows(lines: Iterable[str]) -> Iterator[Row]:
    blanks: list[Row] = []  # those at the end are not reviews
    for number, line in enumerate(lines, 1):
        blanks.append(Row(number, {"text": line.rstrip("\r\n")}))
        if line.strip():
            yield from blanks
            blanks.clear()


def _head(start: list[str], separator: str) -> list[Line]:
    return list(islice(_split(start, separator), HEAD_ROWS))


def _find_separator(start: list[str], wanted: Sequence[str], is_table: bool) -> str | None:
    fits = {mark: _fit(_head(start, mark), mark, wanted, is_table) for mark in SEPARATORS}
    best = max(fits, key=lambda mark: fits[mark])
    is_named = fits[best] and fits[best][0]
    first, *following = _head(start[:2], NO_SEPARATOR)
    is_lone_name = first.names_reviews(wanted) and not any(mark in start[0] for mark in SEPARATORS)
    # Right under a lone "review", commas are punctuation.
    if is_lone_name and not is_named and not any(line.is_blank for line in following):
        return NO_SEPARATOR
    if fits[best]:
        return best
    return NO_SEPARATOR if is_table else None


def _fit(head: list[Line], mark: str, wanted: Sequence[str], is_table: bool) -> tuple[int, ...]:
    """How well a separator explains the lines. Empty if it is only punctuation in them."""
    header = find_header(head, wanted)
    lines = [line for line in head if not line.is_blank]
    top = lines.index(header) if header else 0
    lines = lines[top:]
    if not lines or lines[0].width < 2:
        return ()
    width, agreeing = Counter(len(line.cells) for line in lines).most_common(1)[0]
    is_named = bool(header and header.names_reviews(wanted))
    is_regular = width > 1 and len(lines) > 1 and agreeing >= 0.8 * len(lines)
    columns = zip(*(line.cells for line in lines[1:]), strict=False)
    has_values = len(lines) > 2 and any(all(map(is_value, column)) for column in columns)
    is_spaced = any(cell[:1] == " " for line in lines for cell in line.cells)
    if is_named:
        is_fit = is_regular or is_table or (top == 0 and len(lines) > 1)
    elif is_table:
        is_fit = bool(header and top == 0) or (is_regular and (has_values or not is_spaced))
    else:
        is_fit = is_regular and (has_values or mark == "\t")
    return (is_named, agreeing * (width > 1), len(lines[0].cells)) if is_fit else ()


def _split(lines: Iterable[str], separator: str, padded: bool = False) -> Iterator[Line]:
    """Split as CSV. A quote that is never closed stays in its own line."""
    source = iter(lines)
    taken: list[str] = []
    returned: deque[str] = deque()

    def feed() -> str:
        taken.append(returned.popleft() if returned else next(source, ""))
        return taken[-1]

    number = 1
    while True:
        reader = csv.reader(
            iter(feed, ""), delimiter=separator, skipinitialspace=padded, strict=True
        )
        try:
            for cells in reader:
                yield Line(number, cells)
                number += 1
                taken.clear()
            return
        except csv.Error:
            first, *rest = taken
            returned.extendleft(reversed(rest))
            taken.clear()
        is_open = separator != "\t" and first.count('"') % 2
        error = f"line {number} has a quote that is not closed" if is_open else None
        yield Line(number, first.rstrip("\r\n").split(separator), error)
        number += 1
