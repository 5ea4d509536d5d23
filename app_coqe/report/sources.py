"""Records for a report, from files of reviews, earlier results, or both."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from app_coqe.files.results import COLUMNS, VERDICT_COLUMNS
from app_coqe.files.streams import STANDARD_INPUT
from app_coqe.files.tables import open_tables, read_table
from app_coqe.terminal import ELEMENTS, VERDICT_VERBS

from .entries import FORMS


def on_disk(path: Path, folder: Path) -> Path:
    """Standard input is read twice, first to see what it holds, so it is kept as a file."""
    if path != STANDARD_INPUT:
        return path
    with (folder / "stdin").open("wb") as copy:
        shutil.copyfileobj(sys.stdin.buffer, copy)
    return folder / "stdin"


def is_result(path: Path, encoding: str | None) -> bool:
    with open_tables(path, encoding) as tables:
        first: dict[str, Any] = next((row.cells for t in tables for row in t.rows if row.cells), {})
        if first.keys() >= set(COLUMNS) or first.keys() >= set(VERDICT_COLUMNS):
            raise ValueError(
                "this table of comparisons lacks the reviews that have none, which a report counts "
                "too; give the reviews themselves, or a .jsonl result of coqe extract"
            )
    return "quintuples" in first


def read_results(paths: Sequence[Path], extent: bool) -> Iterator[dict[str, Any]]:
    for path in paths:
        for index, (_, cells) in enumerate(read_table(path)):
            record = {"source": path.name, "row": index} | cells
            check_record(record)
            if extent:
                from bi_coqe.extent import add_extents

                add_extents([record])
            yield record


def check_record(record: dict[str, Any]) -> None:
    try:
        text = record["text"]
        sound = (
            isinstance(text, str)
            and isinstance(record.get("meta") or {}, dict)
            and all(isinstance(record.get(key, []), list) for key in _CHECKS)
            and "quintuples" in record
            and all(
                check(one, text) for key, check in _CHECKS.items() for one in record.get(key, ())
            )
        )
    except (AttributeError, KeyError, TypeError):
        sound = False
    if not sound:
        raise ValueError(
            f"{record['source']}, row {record['row']}: this is not a record as coqe extract writes "
            "it, with a text that its quintuples, names and verdicts point into; "
            "run coqe extract again"
        )


def _is_quintuple(quintuple: dict[str, Any], text: str) -> bool:
    return (
        all(_is_span(span, text) for role in ELEMENTS if (span := quintuple[role]))
        and isinstance(quintuple["preference"], str)
        and 0 <= quintuple.get("score", 1) <= 1
    )


def _is_name(name: dict[str, Any], text: str) -> bool:
    return _is_span(name, text) and 0 <= name["own"] <= 1


def _is_verdict(verdict: dict[str, Any], text: str) -> bool:
    optional = [verdict[key] for key in ("against", "cue") if verdict[key] is not None]
    return (
        all(_is_span(span, text) for span in [verdict["name"], *optional] + verdict["aspects"])
        and _is_within(verdict["evidence"], text)
        and verdict["outcome"] in VERDICT_VERBS
        and verdict["form"] in FORMS
        and 0 <= verdict["score"] <= 1
    )


def _is_span(span: dict[str, Any], text: str) -> bool:
    return _is_within(span, text) and text[span["start"] : span["end"]] == span["text"]


def _is_within(offsets: dict[str, Any], text: str) -> bool:
    start, end = offsets["start"], offsets["end"]
    return isinstance(start, int) and isinstance(end, int) and 0 <= start <= end <= len(text)


_CHECKS = {"quintuples": _is_quintuple, "names": _is_name, "verdicts": _is_verdict}
