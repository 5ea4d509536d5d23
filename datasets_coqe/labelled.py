"""Users' labelled rows as gold records: whole records, or a table with one quintuple a row."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from itertools import groupby
from typing import Any

from .corpus import PREFERENCES
from .elements import read_element
from .records import CARRIED, ELEMENTS, Record

FIELDS = (*ELEMENTS, "preference")
# `coqe extract` writes `sentence`, and beside it any of the input's own columns.
TEXT_COLUMNS = ("sentence", "text", "review")
OUTCOMES = ("win", "loss", "tie", "other")
# CSV files put an apostrophe before a cell that a spreadsheet would run as a formula.
_DEFUSED = re.compile(r"^'(?=[\t\r]|\s*[=+\-@＝＋－＠])")


def build_records(
    rows: Iterable[tuple[int, dict]], name: str, labels: Collection[str] | None = None
) -> list[Record]:
    """Gold records from numbered rows, or one ValueError that names every faulty row.

    Table rows with the same text become one record. `labels=None` accepts any preference.
    """
    records: list[Record] = []
    from_table: dict[str, Record] = {}
    faults: dict[str, list[int]] = {}
    for number, row in rows:
        # Of two columns that differ only in case, the first is ours and the second the user's.
        cells = {column.strip().lower(): cell for column, cell in reversed(row.items())}
        if cells.keys() >= {"against", "evidence"} and "opinion" not in cells:
            continue  # a workbook from `coqe extract` has its verdicts on a second sheet
        record, problems = _read_row(cells, labels)
        for problem in dict.fromkeys(problems):
            faults.setdefault(problem, []).append(number)
        first = record if "quintuples" in cells else from_table.setdefault(record["text"], record)
        if first is record:
            records.append(record)
        else:
            first["quintuples"] += [q for q in record["quintuples"] if q not in first["quintuples"]]
            first["comparative"] |= record["comparative"]
    if faults:
        lines = (f"  {_name_rows(numbers)}: {problem}" for problem, numbers in faults.items())
        raise ValueError("\n".join([f"{name} has rows to correct:", *lines]))
    if not records:
        raise ValueError(f"{name} holds no labelled rows")
    return records


def _read_row(cells: Record, labels: Collection[str] | None) -> tuple[Record, list[str]]:
    problems: list[str] = []
    try:
        text, given = _record_fields(cells) if "quintuples" in cells else _table_fields(cells)
    except ValueError as error:
        text, given, problems = "", [], [str(error)]
    quintuples = [_quintuple(fields, text, labels, problems) for fields in given]
    record = {key: cells[key] for key in CARRIED if key in cells}
    record |= {"text": text, "comparative": bool(quintuples), "quintuples": quintuples}
    return record, problems


def _record_fields(cells: Record) -> tuple[str, list[Record]]:
    text, given = cells.get("text"), cells["quintuples"]
    if not isinstance(text, str):
        raise ValueError("it needs its review under `text`")
    if not isinstance(given, list) or not all(isinstance(fields, dict) for fields in given):
        raise ValueError("`quintuples` must be a list of objects, which is empty if there are none")
    return text, given


def _table_fields(cells: Record) -> tuple[str, list[Record]]:
    cells = {k: _DEFUSED.sub("", v) if isinstance(v, str) else v for k, v in cells.items()}
    if "opinion" not in cells and cells.get("comparative") is not False:
        raise ValueError(f"it needs `quintuples`, or the columns text, {', '.join(FIELDS)}")
    text = next((cells[column] for column in TEXT_COLUMNS if column in cells), None)
    if not _typed(text):
        raise ValueError(f"it needs its text, under one of {', '.join(TEXT_COLUMNS)}")
    is_comparison = any(_typed(cells.get(field)) not in ("", "-") for field in FIELDS)
    # A stray space must not make two records of one text, but offsets depend on the text as it is.
    has_offsets = any(isinstance(cells.get(role), dict) for role in ELEMENTS)
    return str(text) if has_offsets else _typed(text), [cells] if is_comparison else []


def _quintuple(
    fields: Record, text: str, labels: Collection[str] | None, problems: list[str]
) -> Record:
    """The quintuple. What is wrong with it goes into `problems`, so that all of it is told."""
    quintuple: Record = {}
    for field in FIELDS:
        try:
            value = _field(fields, field)
            is_label = field == "preference"
            quintuple[field] = _label(value, labels) if is_label else read_element(value, text)
            if field in ("opinion", "preference") and not quintuple[field]:
                raise ValueError("it is empty, and every comparison needs one")
        except ValueError as error:
            problems.append(f"{field}: {error}")
    if outcome := _typed(fields.get("outcome")).lower():
        quintuple["outcome"] = outcome
        if outcome not in OUTCOMES:
            problems.append(f"outcome: {outcome!r} is not one of {', '.join(OUTCOMES)}")
    return quintuple


def _field(fields: Record, field: str) -> Any:
    """A field may be left out, but a misspelt one must not pass for an absent element."""
    others = [key for key in fields if key not in FIELDS]
    if field not in fields and (close := get_close_matches(field, others, 1, cutoff=0.8)):
        raise ValueError(f"it is missing; rename {close[0]!r} if that holds it")
    return fields.get(field)


def _label(value: Any, labels: Collection[str] | None) -> str:
    label = _typed(value)
    known = PREFERENCES.values() if labels is None else labels
    if label and label not in known:
        label = next((other for other in known if other.casefold() == label.casefold()), label)
        if labels is not None and label not in labels:
            raise ValueError(f"unknown label {label!r}; use one of {', '.join(labels)}")
    return label


def _typed(cell: Any) -> str:
    return "" if cell is None else str(cell).strip()


def _name_rows(numbers: list[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    names = (f"{run[0]}-{run[-1]}" if len(run) > 3 else ", ".join(map(str, run)) for run in runs)
    return f"row{'s' * (len(numbers) > 1)} {', '.join(names)}"
