"""Telling a review of several lines from rows that two stray quotes have joined.

Both are valid CSV. What differs is whether the lines inside the quotes look like the file's rows.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from app_coqe.files.columns import count_words, is_value
from app_coqe.files.grids import Line

SAMPLE_ROWS = 1000
EXTRA_WORDS = 2  # by which a product's name may outgrow the others in its column
_BREAKS = re.compile(r"[\r\n]+")
_CHINESE = re.compile("[\u3400-\u9fff]")
_SENTENCE_MARK = re.compile("[，。！？；：!?]")


def mark_joined_rows(lines: Iterable[Line], separator: str, padded: bool) -> Iterator[Line]:
    """In a `padded` file, a space follows each separator."""
    lines = iter(lines)
    sample = list(islice(lines, SAMPLE_ROWS))
    usual = _UsualRows(sample, separator, padded)
    for line in chain(sample, lines):
        if _broken_cell(line) is not None and usual.are_joined_in(line):
            first, *others = _typed_lines(line, separator)
            error = (
                f"line {line.number} opens a quote that joins {len(others) + 1} lines, which look "
                f"like rows; remove it from {first[:40]!r}, or save the file as XLSX"
            )
            line = replace(line, error=error)
        yield line


def _broken_cell(line: Line) -> int | None:
    """The place of the first cell that has a line break."""
    return next((at for at, cell in enumerate(line.cells) if "\n" in cell or "\r" in cell), None)


def _typed_lines(line: Line, separator: str) -> list[str]:
    return _BREAKS.split(separator.join(line.cells))


class _UsualRows:
    def __init__(self, sample: list[Line], separator: str, padded: bool) -> None:
        self._separator = separator
        self._allows_space = padded or separator == "\t"
        self._labels: dict[int, set[str]] = defaultdict(set)  # by the column's place
        for line in sample:
            for at in (0, -1) if line.cells else ():
                self._labels[at].add(line.cells[at])
        self._words = {at: max(map(count_words, cells)) for at, cells in self._labels.items()}
        # A program that quotes where it must leaves no stray quotes.
        self._quotes_well = any(
            separator in cell and not _BREAKS.search(cell) for line in sample for cell in line.cells
        )

    def are_joined_in(self, line: Line) -> bool:
        """Judged by the cell at one end of each line, where a row has its number or product."""
        width, place = len(line.cells), _broken_cell(line) or 0
        rows = [text.split(self._separator) for text in _typed_lines(line, self._separator)]
        at = 0 if place else -1
        first, own = rows.pop(at), line.cells[at]  # this line has the label in any case
        rows = [row for row in rows if any(map(str.strip, row))]
        if width < 2 or not rows or (self._quotes_well and len(first) > width):
            return False
        wide = (row for row in rows if len(row) >= width)
        labels = [row[at].strip() for row in wide if not self._is_spaced(row, at)]
        if place and _is_list(own, labels, first[place]):
            return False
        if 2 * sum(self._continues(own, label, at, len(rows)) for label in labels) > len(rows):
            return True
        is_regular = len(labels) == len(rows) and all(len(row) == width for row in (first, *rows))
        if not is_regular or not all(self._is_alike(own, label, at) for label in labels):
            return False
        return is_value(own) or self._separator == "\t" or not self._quotes_well

    def _is_spaced(self, row: list[str], at: int) -> bool:
        """A comma with a space after it is punctuation."""
        return not self._allows_space and row[at or 1].startswith(" ")

    def _continues(self, own: str, label: str, at: int, count: int) -> bool:
        """Whether the label is a number in sequence, or a name that the column has."""
        if own.isdecimal() and label.isdecimal():
            return 0 < (float(label) - float(own)) * (at or 1) <= count
        return bool(count_words(label)) and (label == own or label in self._labels[at])

    def _is_alike(self, own: str, label: str, at: int) -> bool:
        # Chinese puts no space after a comma, so its clauses get this far.
        is_clause = _CHINESE.search(label) and (
            _SENTENCE_MARK.search(label) or count_words(label) > self._words[at] + EXTRA_WORDS
        )
        return _kind(label) == _kind(own) and not is_clause


def _kind(cell: str) -> tuple[bool, bool]:
    return is_value(cell), any(map(str.isalnum, cell))


def _is_list(own: str, labels: list[str], opening: str) -> bool:
    """Chinese reviews number their points as `1,` and `2,`."""
    return opening == "1" or (labels[:2] == ["1", "2"] and own != "0")
