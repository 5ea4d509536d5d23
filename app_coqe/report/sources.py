"""Records for a report, from files of reviews, earlier results, or both."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from app_coqe.files.results import COLUMNS
from app_coqe.files.streams import STANDARD_INPUT
from app_coqe.files.tables import open_tables, read_table
from app_coqe.terminal import ELEMENTS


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
        if first.keys() >= set(COLUMNS):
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
        sound = isinstance(text, str) and isinstance(record.get("meta") or {}, dict)
        for quintuple in record["quintuples"]:
            spans = filter(None, (quintuple[role] for role in ELEMENTS))
            sound &= all(text[span["start"] : span["end"]] == span["text"] for span in spans)
            sound &= (
                isinstance(quintuple["preference"], str) and 0 <= quintuple.get("score", 1) <= 1
            )
    except (KeyError, TypeError):
        sound = False
    if not sound:
        raise ValueError(
            f"{record['source']}, row {record['row']}: this is not a record as coqe extract writes "
            "it, with a text and quintuples whose offsets point into it; run coqe extract again"
        )
