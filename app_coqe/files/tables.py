"""Reading the rows of any supported file."""

import gzip
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from app_coqe.files.delimited import read_delimited
from app_coqe.files.json_rows import looks_like_json, read_json
from app_coqe.files.nesting import fields
from app_coqe.files.rows import Row, Table, as_json
from app_coqe.files.sheets import read_sheets
from app_coqe.files.streams import STANDARD_INPUT, UNDECODED, first_bytes, open_bytes, open_text
from app_coqe.terminal import notify

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(path: str | Path, encoding: str | None = None) -> Iterator[tuple[int, dict]]:
    """Each row as `(number, cells)`, numbered as a spreadsheet or an editor shows it."""
    with open_tables(Path(path), encoding) as tables:
        for table in tables:
            if table.hidden:
                notify(f"{Path(path).name}: skipped {table.hidden}")
            for row in map(cleaned, table.rows):
                if row.error:
                    raise ValueError(row.error)
                if row.cells:
                    yield row.number, row.cells


def cleaned(row: Row) -> Row:
    """The row in JSON's types, with an error if some of its bytes did not decode."""
    cells = as_json(row.cells)
    if cells != row.cells and any(UNDECODED in str(cell) for _, cell in fields(row.cells)):
        problem = "has bytes outside the file's encoding; if many rows do, check --encoding"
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
            yield _tables(stream, Path(name).name, encoding, wanted)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise ValueError(f"{name}: the gzip file is damaged or cut short ({error})") from None
    except UnicodeError as error:
        raise ValueError(f"{name}: {error}; name the right encoding with --encoding") from None
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    except OSError as error:
        raise OSError(f"{name}: {error.strerror or error}") from None


def _tables(
    stream: IO[bytes], name: str, encoding: str | None, wanted: Sequence[str]
) -> Iterator[Table]:
    signature = first_bytes(stream)
    if signature.startswith(WORKBOOK_SIGNATURES):
        yield from read_sheets(stream, name, wanted)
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
        raise ValueError("it is not text" + (f" in --encoding {encoding}" if encoding else ""))
    if re.match(r"\s*<(\?xml|!doctype|html|table)", start, re.IGNORECASE):
        raise ValueError("it is a web page or XML; open it in a spreadsheet and save it as XLSX")
    suffix = Path(name.lower().removesuffix(".gz")).suffix
    is_lines = suffix in (".jsonl", ".ndjson")
    if start.strip() and (is_lines or suffix == ".json" or looks_like_json(start)):
        yield Table(read_json(text, start, is_lines=is_lines))
    else:
        yield read_delimited(text, wanted, is_table=suffix in (".csv", ".tsv"))


def _parquet_rows(stream: IO[bytes]) -> Iterator[Row]:
    import pyarrow.parquet

    file = pyarrow.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    batches = file.iter_batches(batch_size=512, use_threads=False)
    for number, cells in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
        yield Row(number, cells)
