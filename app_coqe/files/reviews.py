"""Reading reviews: the text of each row, with the other columns beside it."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from app_coqe.files.columns import is_heading, is_prose, is_value, names_reviews, review_columns
from app_coqe.files.nesting import ABSENT, fields, take
from app_coqe.files.rows import Row, Table, as_json, size_error
from app_coqe.files.streams import STANDARD_INPUT
from app_coqe.files.tables import cleaned, open_tables
from app_coqe.terminal import harmless, notify

SAMPLE_ROWS = 200


def read_reviews(
    paths: Iterable[str | Path],
    text_column: str | Sequence[str] | None = None,
    encoding: str | None = None,
) -> Iterator[dict]:
    """Yield `{"row", "source", "text", "meta"}` for each row, with an `error` if it is broken.

    `row` counts each source's reviews from 0. Of several `text_column` names, a file uses the
    first that it has. The choice of column is shown on standard error.
    """
    wanted = [text_column] if isinstance(text_column, str) else list(text_column or ())
    files = [Path(path) for path in paths]
    uses = Counter(path.name for path in files)
    for path in files:
        name = "stdin" if path == STANDARD_INPUT else path.name
        with open_tables(path, encoding, wanted) as tables:
            source = as_json(name if uses[path.name] == 1 else str(path))
            if not (yield from _file_reviews(tables, source, wanted)):
                if len(files) == 1:
                    raise ValueError("it holds no reviews")
                notify(f"{source}: it holds no reviews")


def _file_reviews(
    tables: Iterator[Table], name: str, wanted: Sequence[str]
) -> Generator[dict, None, bool]:
    """Yield the reviews of every sheet that has some, and return whether any had."""
    has_reviews, passed_over, notes = False, [], []
    for table in tables:
        if table.hidden:
            notify(f"{name}: skipped {table.hidden}")
        rows = map(cleaned, table.rows)
        if not (head := list(islice(rows, SAMPLE_ROWS))):
            continue
        sample = _by_column(head)
        columns = list(sample) if table.is_plain_text else review_columns(sample, wanted)
        if len(columns) > 1:
            raise ValueError(_no_column(columns, "the reviews could be in any of", table.sheet))
        if not columns:
            lack = f"there is no column {wanted[0]!r}" if wanted else "no column is clearly reviews"
            passed_over.append(_no_column(list(sample), f"{lack} among", table.sheet))
            continue
        doubt = None if wanted or not table.is_grid else _header_doubt(sample, columns[0], table)
        reviews = _table_reviews(table, chain(head, rows), name, columns[0], doubt)
        is_bare = len(sample) == 1 or columns[0].startswith("column ")
        if table.sheet and is_bare and not names_reviews(columns[0], wanted):
            reason = _no_column(list(sample), "it looks like notes, under", table.sheet)
            notes.append((reason, reviews))
        else:
            has_reviews = True
            yield from reviews
    for reason, reviews in notes:  # they are the reviews only if the workbook has no others
        if has_reviews:
            passed_over.append(reason)
        else:
            yield from reviews
    if passed_over and not (has_reviews or notes):
        raise ValueError("; ".join(passed_over))
    for reason in passed_over:
        notify(f"{name}: skipped {reason}")
    return has_reviews or bool(notes)


def _header_doubt(sample: dict[str, list], column: str, table: Table) -> str | None:
    """A question, unless something tells the header from a first row with a short review."""
    if column.startswith("column "):
        return None
    for name, cells in sample.items():
        filled = [str(cell) for cell in cells if cell != ""]
        is_question = name.endswith(("?", "？"))
        if is_heading(name) or is_question or (filled and all(map(is_value, filled))):
            return None
    place = "" if table.sheet is None else f"sheet {table.sheet!r}: "
    return (
        f'{place}{column!r} could be a header or a review; add --text-column "{column}" for a '
        f'header, or --text-column "column {list(sample).index(column) + 1}" if there is none'
    )


def _table_reviews(
    table: Table, rows: Iterable[Row], name: str, column: str, doubt: str | None
) -> Iterator[dict]:
    if doubt:  # raised only now, since a sheet of notes is never read
        raise ValueError(doubt)
    source = name if table.sheet is None else f"{name}[{table.sheet}]"
    found = ((row, cell, meta) for row in rows for cell, meta in take(row.cells, column))
    for index, (row, cell, meta) in enumerate(found):
        if index == 0 and not table.is_plain_text:
            start = f", from line {row.number}" if row.number > 2 else ""
            notify(f"{source}: reading the column {column!r}{start}")
        yield {"row": index, "source": source, **_review(cell, meta, column, row.error)}


def _by_column(rows: list[Row]) -> dict[str, list]:
    columns: dict[str, list] = {}
    for row in rows:
        for name, cell in fields(row.cells):
            columns.setdefault(name, []).append(cell)
    if not columns:
        raise ValueError(rows[0].error or "its rows are empty")
    return columns


def _no_column(names: list[str], problem: str, sheet: str | None) -> str:
    place = "" if sheet is None else f"sheet {sheet!r}: "
    listed = ", ".join(repr(name[:80]) for name in names)
    return harmless(f"{place}{problem} {listed}; choose with --text-column")


def _review(cell: object, meta: dict, column: str, error: str | None) -> dict:
    if isinstance(cell, list | dict):
        error = f"{column!r} holds a list or an object, not a text"
        cell, meta = None, meta | {column: cell}
    elif cell is ABSENT and not error:
        # Exports leave out the key of a blank review. A review under another key is not blank.
        others = [name for name, other in fields(meta) if names_reviews(name) and is_prose(other)]
        error = f"it has {others[0]!r} in place of {column!r}" if others else None
    text = "" if cell in (None, ABSENT) else str(cell)
    error = error or size_error(text)
    return {"text": text, "meta": meta, **({"error": error} if error else {})}
