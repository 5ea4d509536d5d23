"""Making, keeping and reading the predictions that are scored or corrected."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from tqdm import tqdm

from app_coqe.files.outputs import check_output
from app_coqe.files.results import JSONL_SUFFIXES

REVIEWS_A_CALL = 512


def predict(extract: Callable[[list[str]], list[dict]], rows: Iterable[dict]) -> Iterator[dict]:
    """Each row, with the model's findings in place of any that it had."""
    remaining = iter(tqdm(rows, unit=" texts", disable=None, leave=False))
    while chunk := list(islice(remaining, REVIEWS_A_CALL)):
        yield from map(dict.__or__, chunk, extract([row["text"] for row in chunk]))


def offsets_only(value: Any) -> Any:
    """A record with no text at any depth, which can be shared where the text cannot."""
    if isinstance(value, dict):
        return {key: offsets_only(item) for key, item in value.items() if key != "text"}
    return list(map(offsets_only, value)) if isinstance(value, list) else value


def check_jsonl_output(path: Path, inputs: Sequence[Path], overwrite: bool) -> None:
    check_output(path, inputs, overwrite)
    if path.suffix.lower() not in JSONL_SUFFIXES:
        raise ValueError(f"records are written as JSONL, so name {path} with .jsonl")


def read_predictions(path: Path) -> Iterator[Any]:
    with path.open("rb") as file:
        for number, line in enumerate(file, start=1):
            try:
                if line.strip():
                    yield json.loads(line)
            except (ValueError, RecursionError):
                raise ValueError(f"{path}, line {number}: predictions must be JSONL") from None
