"""Writing XLSX in which text stays text, and Excel's limits lose nothing."""

import json
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

from app_coqe.files.rows import as_json
from app_coqe.files.spool import open_spool

MAX_ROWS = 1_048_575  # below the header
MAX_COLUMNS = 16_384
MAX_CELL_UNITS = 32_767  # of UTF-16, in which an emoji takes two
MAX_EXACT_NUMBER = 10**15


def write_workbook(
    path: str | Path,
    sheets: Mapping[str, Iterable[dict]],
    columns: Mapping[str, Iterable[str]] | None = None,
) -> None:
    """Write each sheet's rows under a header of their keys, which starts with its `columns`.

    Rows past Excel's limit go on in another sheet, and a long text in the next columns.
    """
    import xlsxwriter

    # The library keeps rows in temporary files, and leaves them behind if it fails.
    with tempfile.TemporaryDirectory() as folder:
        options = {"constant_memory": True, "use_zip64": True, "tmpdir": folder}
        book = xlsxwriter.Workbook(str(path), options)
        for name, rows in sheets.items():
            _write_table(book, name, rows, (columns or {}).get(name, ()))
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None


def _write_table(book: Any, name: str, rows: Iterable[dict], columns: Iterable[str]) -> None:
    spans = dict.fromkeys(columns, 1)  # how many columns each key needs
    total = 0
    with open_spool() as spool:
        for row in rows:
            pieces = {key: _pieces(value) for key, value in as_json(row).items()}
            spans.update({key: max(spans.get(key, 1), len(pieces[key])) for key in pieces})
            spool.append(pieces)
            total += 1
        slots = [(key, index) for key, span in spans.items() for index in range(span)]
        if len(slots) > MAX_COLUMNS:
            raise ValueError(f"Excel holds {MAX_COLUMNS:,} columns at most; write CSV instead")
        header = [f"{key} (continued {index})" if index else key for key, index in slots]
        place = {key: column for column, (key, index) in enumerate(slots) if not index}
        remaining = iter(spool)
        for first in range(0, max(total, 1), MAX_ROWS):
            sheet = _add_sheet(book, name, header, min(total - first, MAX_ROWS))
            for number, pieces in enumerate(islice(remaining, MAX_ROWS), 1):
                for key, values in pieces.items():
                    for column, value in enumerate(values, place[key]):
                        _write_cell(sheet, number, column, value)


def _add_sheet(book: Any, name: str, header: list[str], height: int) -> Any:
    name = re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", name).strip() or "Sheet"
    taken = {sheet.name.lower() for sheet in book.worksheets()}
    spellings = chain([name[:31]], (f"{name[:25]} ({copy})" for copy in count(2)))
    sheet = book.add_worksheet(next(title for title in spellings if title.lower() not in taken))
    sheet.set_row(0, None, book.add_format({"bold": True}))
    for column, title in enumerate(header):
        sheet.set_column(column, column, 80 if title in ("sentence", "evidence", "text") else 16)
        _write_cell(sheet, 0, column, title)
    if header:
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, height, len(header) - 1)
    return sheet


def _pieces(value: Any) -> list:
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    elif isinstance(value, int) and abs(value) >= MAX_EXACT_NUMBER:  # Excel would round an id
        value = str(value)
    if isinstance(value, str):
        return list(_cut(value))
    return [] if value is None else [value]


def _cut(text: str) -> Iterator[str]:
    start = 0
    while piece := text[start : start + MAX_CELL_UNITS]:
        if len(piece.encode("utf-16-le")) > 2 * MAX_CELL_UNITS:
            piece = piece[: MAX_CELL_UNITS // 2]
        yield piece
        start += len(piece)


def _write_cell(sheet: Any, row: int, column: int, value: str | float) -> None:
    if isinstance(value, str):
        sheet.write_string(row, column, value)  # `write` would make formulas and links
    else:
        sheet.write(row, column, value)
