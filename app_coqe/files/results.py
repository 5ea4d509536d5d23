"""Results as JSON Lines, and as tables with one row per quintuple or per verdict."""

import csv
import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from app_coqe.files.workbook import write_workbook
from app_coqe.terminal import ELEMENTS, verdict_fields

JSONL_SUFFIXES = (".jsonl", ".ndjson")
COLUMNS = ("source", "row", *ELEMENTS, "preference", "score", "sentence")
VERDICT_COLUMNS = (
    *("source", "row", "name", "outcome", "against"),
    *("aspects", "cue", "form", "score", "evidence"),
)
_OPTIONAL = ("extent", "outcome")
_ENCODER = json.JSONEncoder(ensure_ascii=False)
# JSON allows these raw, but terminals obey them and some readers end a line at them.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")

Columns = dict[str, set[type]]  # the types that occur in each


def json_line(record: dict) -> bytes:
    line = _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", _ENCODER.encode(record))
    return line.encode() + b"\n"


def read_records(path: Path) -> Iterator[dict]:
    with path.open("rb") as file:
        yield from map(json.loads, file)


def quintuple_rows(records: Iterable[dict]) -> Iterator[dict]:
    for record in records:
        for quintuple in record["quintuples"]:
            sentence = quintuple["sentence"]
            row = {"source": record["source"], "row": record["row"]}
            row |= {name: _text(quintuple[name]) for name in ELEMENTS}
            row |= {"preference": quintuple["preference"], "score": quintuple["score"]}
            row["sentence"] = record["text"][sentence["start"] : sentence["end"]]
            if "outcome" in quintuple:
                row["outcome"] = quintuple["outcome"]
            if "extent" in quintuple:
                row["extent"] = _text(quintuple["extent"])
            yield row | _meta(record, (*COLUMNS, *_OPTIONAL))


def verdict_rows(records: Iterable[dict]) -> Iterator[dict]:
    for record in records:
        for verdict in record.get("verdicts", ()):
            evidence = verdict["evidence"]
            row = {"source": record["source"], "row": record["row"], **verdict_fields(verdict)}
            row["score"] = verdict["score"]
            row["evidence"] = record["text"][evidence["start"] : evidence["end"]]
            yield row | _meta(record, VERDICT_COLUMNS)


def _text(span: dict | None) -> str | None:
    return span["text"] if span else None


def _meta(record: dict, taken: Collection[str]) -> dict:
    return {
        f"meta.{name}" if name in taken or name.startswith("meta.") else name: cell
        for name, cell in record["meta"].items()
    }


@dataclass(frozen=True)
class _Table:
    rows: Iterator[dict]
    columns: Columns


def _table(
    records: Path, rows: Callable[[Iterable[dict]], Iterator[dict]], first: tuple[str, ...]
) -> _Table:
    columns: Columns = {name: set() for name in first} | {"row": {int}, "score": {float}}
    for row in rows(read_records(records)):
        for name, cell in row.items():
            is_huge = isinstance(cell, int) and abs(cell) >= 2**53
            columns.setdefault(name, set()).add(str if is_huge else type(cell))
    optional = [name for name in _OPTIONAL if name in columns and first == COLUMNS]
    order = [*first[:-1], *optional, *columns]
    return _Table(rows(read_records(records)), {n: columns[n] - {type(None)} for n in order})


def verdicts_file(output: Path) -> Path | None:
    """Where the verdicts go, for a format that holds one table a file."""
    is_flat = output.suffix.lower() in _FLAT_WRITERS
    return output.with_suffix(f".verdicts{output.suffix}") if is_flat else None


def write_quintuples(records: Path, path: Path, suffix: str) -> None:
    """Turn a JSONL result into a table of the kind that `suffix` names.

    A workbook gets the verdicts too, on a second sheet.
    """
    table = _table(records, quintuple_rows, COLUMNS)
    if suffix in _FLAT_WRITERS:
        _FLAT_WRITERS[suffix](path, table.rows, table.columns)
        return
    tables = {"Quintuples": table}
    if has_verdicts(records):
        tables["Verdicts"] = _table(records, verdict_rows, VERDICT_COLUMNS)
    sheets = {name: table.rows for name, table in tables.items()}
    write_workbook(path, sheets, {name: table.columns for name, table in tables.items()})


def write_verdicts(records: Path, path: Path, suffix: str) -> None:
    table = _table(records, verdict_rows, VERDICT_COLUMNS)
    _FLAT_WRITERS[suffix](path, table.rows, table.columns)


def has_verdicts(records: Path) -> bool:
    """Whether the model that made the result gives verdicts at all."""
    return "verdicts" in next(read_records(records), {})


def _as_text(cell: Any) -> str | None:
    return cell if cell is None or isinstance(cell, str) else _ENCODER.encode(cell)


def _defused(cell: Any) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    text = _as_text(cell) or ""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _write_csv(path: Path, rows: Iterator[dict], columns: Columns, separator: str = ",") -> None:
    # Excel reads UTF-8 only after a BOM. Quotes keep a cell whole where it splits at semicolons.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL)
        writer.writerow(map(_defused, columns))
        writer.writerows([_defused(row.get(name)) for name in columns] for row in rows)


def _write_parquet(path: Path, rows: Iterator[dict], columns: Columns) -> None:
    import pyarrow.parquet

    kinds = {(int,): "int64", (float,): "double", (float, int): "double", (bool,): "bool"}
    types = {
        name: kinds.get(tuple(sorted(found, key=str)), "string") for name, found in columns.items()
    }
    schema = pyarrow.schema(types.items())
    with pyarrow.parquet.ParquetWriter(path, schema) as writer:
        while batch := list(islice(rows, 10_000)):
            cells = {name: [row.get(name) for row in batch] for name in types}
            texts = {
                name: list(map(_as_text, cells[name])) for name in types if types[name] == "string"
            }
            writer.write_table(pyarrow.table(cells | texts, schema=schema))


_FLAT_WRITERS: dict[str, Callable[[Path, Iterator[dict], Columns], None]] = {
    ".csv": _write_csv,
    ".tsv": lambda path, rows, columns: _write_csv(path, rows, columns, "\t"),
    ".parquet": _write_parquet,
}
TABLE_SUFFIXES = (".xlsx", *_FLAT_WRITERS)
