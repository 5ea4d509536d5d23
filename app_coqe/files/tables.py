"""Reading the rows of any supported file."""

import gzip
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from app_coqe.files.delimited import read_delimited
from app_coqe.files.grids import Line, name_cells
from app_coqe.files.json_rows import looks_like_json, read_json
from app_coqe.files.rows import Row, Table, as_json
from app_coqe.files.streams import STANDARD_INPUT, first_bytes, open_bytes, open_text

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UNDECODED = re.compile("[\udc80-\udcff]")


def read_table(path: str | Path, encoding: str | None = None) -> Iterator[tuple[int, dict]]:
    """Each row as `(number, cells)`, numbered as a spreadsheet or an editor shows it."""
    with open_tables(Path(path), encoding) as tables:
        for table in tables:
            for row in map(cleaned, table.rows):
                if row.error:
                    raise ValueError(row.error)
                if row.cells:
                    yield row.number, row.cells


def cleaned(row: Row) -> Row:
    """The row in JSON's types, with an error if some of its bytes did not decode."""
    cells = as_json(row.cells)
    if cells != row.cells and any(_UNDECODED.search(str(cell)) for cell in row.cells.values()):
        problem = "has bytes outside the file's encoding; name the right one with --encoding"
        return Row(row.number, cells, f"line {row.number} {problem}")
    return Row(row.number, cells, row.error)


@contextmanager
def open_tables(
    path: Path, encoding: str | None, wanted: Sequence[str] = ()
) -> Iterator[Iterator[Table]]:
    """The file's tables, one a sheet. `wanted` column names help to find the header.

    Errors raised while they are open are given the file's name.
    """
    name = "standard input" if path == STANDARD_INPUT else path
    try:
        with open_bytes(path) as stream:
            yield _tables(stream, Path(path.name.lower().removesuffix(".gz")), encoding, wanted)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise ValueError(f"{name}: the gzip file is damaged or cut short ({error})") from None
    except UnicodeError as error:
        raise ValueError(f"{name}: {error}; name the right encoding with --encoding") from None
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    except OSError as error:
        raise OSError(f"{name}: {error.strerror or error}") from None


def _tables(
    stream: IO[bytes], name: Path, encoding: str | None, wanted: Sequence[str]
) -> Iterator[Table]:
    signature = first_bytes(stream)
    if signature.startswith(WORKBOOK_SIGNATURES):
        yield from _sheets(stream, wanted)
        return
    if signature.startswith(b"PAR1\x15"):
        yield Table(_parquet_rows(stream))
        return
    text = open_text(stream, encoding)
    start = text.read(4096)
    text.seek(0)
    if not start:
        return
    if start.count("\0") > len(start) / 3 or start.startswith(("%PDF-", "{\\rtf")):
        raise ValueError("it is not a text file; for UTF-16, try --encoding utf-16-le")
    if re.match(r"\s*<(\?xml|!doctype|html|table)", start, re.IGNORECASE):
        raise ValueError("it is a web page or XML; open it in a spreadsheet and save it as XLSX")
    is_lines = name.suffix in (".jsonl", ".ndjson")
    if start.strip() and (is_lines or name.suffix == ".json" or looks_like_json(start)):
        yield Table(read_json(text, start, is_lines=is_lines))
    else:
        yield read_delimited(text, wanted, is_table=name.suffix in (".csv", ".tsv"))


def _sheets(stream: IO[bytes], wanted: Sequence[str]) -> Iterator[Table]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_filelike(stream) as book:
            for name in book.sheet_names:
                rows = name_cells(_sheet_lines(book, name), wanted, typed=False)
                yield Table(rows, sheet=name if len(book.sheet_names) > 1 else None)
    except CalamineError as error:
        raise ValueError(f"it is not a workbook that can be read ({error})") from None


def _sheet_lines(book: Any, name: str) -> Iterator[Line]:
    from python_calamine import CalamineError, MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merges = {start: end[0] for start, end in sheet.merged_cell_ranges}
    except MergedCellsNotSupported:
        sheet, merges = book.get_sheet_by_name(name, load_merged_cells=False), {}
    except CalamineError as error:
        raise ValueError(f"sheet {name!r} is damaged ({error})") from None
    merged: dict[int, tuple[int, Any]] = {}  # by column: the last row it covers, and its value
    for row, cells in enumerate(sheet.iter_rows() if sheet.start else ()):
        # A product's name is often merged down over its reviews.
        for index in range(len(cells) if merges else 0):
            if last := merges.get((row, sheet.start[1] + index)):
                merged[index] = last, cells[index]
            elif index in merged and row <= merged[index][0]:
                cells[index] = merged[index][1]
        # Excel keeps every number as a float, and shows whole ones without a point.
        yield Line(row + 1, [int(c) if isinstance(c, float) and c % 1 == 0 else c for c in cells])


def _parquet_rows(stream: IO[bytes]) -> Iterator[Row]:
    import pyarrow.parquet

    file = pyarrow.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    batches = file.iter_batches(batch_size=512, use_threads=False)
    for number, cells in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
        yield Row(number, cells)
