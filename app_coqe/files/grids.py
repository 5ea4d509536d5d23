"""Finding the header in a grid of cells, and naming the cells below it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice, repeat, takewhile
from statistics import median_high

from app_coqe.files.columns import is_heading, is_prose, is_value, names_reviews
from app_coqe.files.rows import Row

HEAD_ROWS = 60


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    cells: list
    error: str | None = None

    @property
    def is_blank(self) -> bool:
        return not self.width

    @property
    def width(self) -> int:
        """The place of the last cell that holds something."""
        width = len(self.cells)
        while width and not str(self.cells[width - 1]).strip():
            width -= 1
        return width

    @property
    def filled(self) -> list[str]:
        return [text for cell in self.cells if (text := str(cell).strip())]

    def names_reviews(self, wanted: Sequence[str]) -> bool:
        return any(names_reviews(cell, wanted) for cell in self.filled)


def find_header(head: list[Line], wanted: Sequence[str]) -> Line | None:
    """The line that names the columns, below any title, export details or group names."""
    header = _likely_header(head, wanted)
    if header and not header.names_reviews(wanted):
        # To ask for `column 2`, where the line has a word, is to say that it is no header.
        numbered = (f"column {n}" for n, cell in enumerate(header.cells, 1) if str(cell).strip())
        return header if set(wanted).isdisjoint(numbered) else None
    return header


def _likely_header(head: list[Line], wanted: Sequence[str]) -> Line | None:
    lines = [line for line in head if not line.is_blank]
    if not lines:
        return None
    width = median_high(line.width for line in lines)
    wide = [line for line in lines if line.width >= min(width, 2)]
    full = (line for line in wide if 2 * len(line.filled) > width)
    labels = list(filter(_is_labels, takewhile(lambda line: not _has_prose(line), full)))
    last_prose = max((line.number for line in lines if _has_prose(line)), default=0)
    named = [
        line
        for line in wide
        if line.names_reviews(wanted)
        and (line is wide[0] or (_is_labels(line) and line.number < last_prose))
        and (2 * line.width > width or not labels)
    ]
    candidates = named or labels
    if not candidates:
        return wide[0] if _is_wordy_header(wide[0], wide[1:]) else None
    numbers = {line.number for line in lines}
    # A title stands apart from what follows it, and a header does not.
    return max(candidates, key=lambda line: (len(line.filled), line.number + 1 in numbers))


def _has_prose(line: Line) -> bool:
    return any(map(is_prose, line.filled))


def _is_labels(line: Line) -> bool:
    return not _has_prose(line) and not any(map(is_value, line.filled))


def _is_wordy_header(line: Line, below: list[Line]) -> bool:
    """Whether it has a usual heading, whole questions, or words above a column of numbers."""
    if any(map(is_value, line.filled)):
        return False
    if any(map(is_heading, line.filled)):
        return True
    if all(cell.endswith(("?", "？")) for cell in line.filled if is_prose(cell)):
        return len(line.filled) > 1
    columns = zip(line.cells, *(other.cells for other in below), strict=False)
    return any(name and rest and all(is_value(str(c)) for c in rest) for name, *rest in columns)


def name_cells(lines: Iterable[Line], wanted: Sequence[str], *, typed: bool) -> Iterator[Row]:
    """The rows below the header. In a `typed` file, a row too wide is a review cut in pieces."""
    lines = iter(lines)
    head = list(islice(lines, HEAD_ROWS))
    header = find_header(head, wanted)
    if header:
        head = [line for line in head if line.number > header.number]
        labels = [str(cell).strip() for cell in header.cells]
    else:
        labels = [""] * median_high([len(line.cells) for line in head if line.width] or [0])
    names = _unique(labels)
    unnamed = [name for name, label in zip(names, labels, strict=True) if not label]
    body: Iterable[Line] = chain(head, lines)
    body = _list_lines(body, typed) if len(labels) == 1 else (line for line in body if line.width)
    for line in body:
        error = line.error
        if typed and line.width > len(names):
            error = error or (
                f"line {line.number} has {line.width} cells where the table has {len(names)}; "
                "put quotes around a cell that holds the separator"
            )
        extra = max(line.width - len(names), 0)
        row_names = _unique(labels + [""] * extra) if extra else names
        cells = dict(zip(row_names, chain(line.cells, repeat("")), strict=False))
        for name in unnamed:
            if cells[name] == "":
                del cells[name]
        yield Row(line.number, cells, error)


def _list_lines(lines: Iterable[Line], typed: bool) -> Iterator[Line]:
    """In a single column, a blank row is a blank review, unless it only trails the last one."""
    waiting = []
    for line in lines:
        waiting.append(line)
        if line.width or (typed and line.cells == [""]):  # written out as ""
            yield from waiting
            waiting.clear()


def _unique(labels: list[str]) -> list[str]:
    """A name for each column, so that none hides another."""
    names: dict[str, None] = {}
    for index, label in enumerate(labels, 1):
        name = label or f"column {index}"
        spellings = chain([name], (f"{name} ({copy})" for copy in count(2)))
        names[next(spelling for spelling in spellings if spelling not in names)] = None
    return list(names)
