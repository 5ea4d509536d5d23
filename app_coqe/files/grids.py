"""Finding the header in a grid of cells, and naming the cells below it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice, takewhile
from statistics import median_high

from app_coqe.files.columns import is_prose, is_value, names_reviews
from app_coqe.files.rows import Row

HEAD_ROWS = 60


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    cells: list
    error: str | None = None

    @property
    def is_blank(self) -> bool:
        return not any(str(cell).strip() for cell in self.cells)

    @property
    def filled(self) -> list[str]:
        return [text for cell in self.cells if (text := str(cell).strip())]

    def names_reviews(self, wanted: Sequence[str]) -> bool:
        return any(names_reviews(cell, wanted) for cell in self.filled)


def find_header(head: list[Line], wanted: Sequence[str]) -> Line | None:
    """The line that names the columns, below any title, export details or group names."""
    lines = [line for line in head if not line.is_blank]
    if not lines:
        return None
    width = median_high(len(line.filled) for line in lines)
    wide = [line for line in lines if len(line.filled) >= min(width, 2)]
    named = [
        line
        for line in wide
        if line.names_reviews(wanted) and (line is wide[0] or _is_labels(line))
    ]
    above_prose = takewhile(lambda line: not any(map(is_prose, line.filled)), wide)
    candidates = named or [
        line for line in above_prose if _is_labels(line) and 2 * len(line.filled) > width
    ]
    if not candidates:
        return wide[0] if _is_wordy_header(wide[0], wide[1:]) else None
    numbers = {line.number for line in lines}
    # A title stands apart from what follows it, and a header does not.
    return max(candidates, key=lambda line: (len(line.filled), line.number + 1 in numbers))


def _is_labels(line: Line) -> bool:
    return not any(is_value(cell) or is_prose(cell) for cell in line.filled)


def _is_wordy_header(line: Line, below: list[Line]) -> bool:
    """Whether it is a survey's header: whole questions, or words above a column of numbers."""
    if any(map(is_value, line.filled)):
        return False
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
    labels = [str(cell).strip() for cell in header.cells] if header else []
    is_list = all(len(line.filled) < 2 for line in ([header] if header else head))
    names = _unique(labels or [""])
    blanks: list[int] = []
    for line in chain(head, lines):
        if line.is_blank:
            if is_list:  # between the reviews of a plain list, a blank row is a blank review
                blanks.append(line.number)
            continue
        yield from (Row(number, {}) for number in blanks)
        blanks.clear()
        error = line.error
        if len(line.cells) > len(names):
            names = _unique(labels + [""] * (len(line.cells) - len(labels)))
        if typed and header and any(cell.strip() for cell in line.cells[len(labels) :]):
            error = error or (
                f"line {line.number} has {len(line.cells)} cells under a header of {len(labels)}; "
                "put quotes around a cell that holds the separator"
            )
        cells = dict.fromkeys(filter(None, names[: len(labels)]), "")
        cells.update(zip(names, line.cells, strict=False))
        for name, label in zip(names, chain(labels, [""] * len(names)), strict=False):
            if not label and cells.get(name) == "":
                del cells[name]
        yield Row(line.number, cells, error)


def _unique(labels: list[str]) -> list[str]:
    """A name for each column, so that none hides another."""
    names: dict[str, None] = {}
    for index, label in enumerate(labels, 1):
        name = label or f"column {index}"
        spellings = chain([name], (f"{name} ({copy})" for copy in count(2)))
        names[next(spelling for spelling in spellings if spelling not in names)] = None
    return list(names)
