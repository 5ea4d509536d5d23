"""Labels on real reviews. They hold offsets only, because the reviews are not ours to pass on.

A labels file is gzipped JSONL, named after its file of reviews. labels/README.md has the formats.
"""

import csv
import gzip
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from datasets_coqe.records import make_span
from modeling_coqe.records import Record
from modeling_coqe.tagging import ELEMENTS


def is_held_out(review_id: int) -> bool:
    """Every fifth review is kept from all training, for measurements on real text."""
    return review_id % 5 == 0


def read_rows(path: str | Path) -> Iterator[dict[str, Any]]:
    opener: Callable[..., Any] = gzip.open if Path(path).suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig", newline="") as file:
        yield from csv.DictReader(file) if Path(path).suffix == ".csv" else map(json.loads, file)


def read_reviews(path: str | Path) -> dict[int, str]:
    try:
        return {int(row["id"]): row["review"] for row in read_rows(path)}
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(f"{path} needs a whole number `id` and a `review` in each row") from error


def domain_of(path: Path) -> str:
    return path.name.partition(".")[0]


def reviews_file(folder: str | Path, domain: str) -> Path:
    if not (found := sorted(Path(folder).glob(f"{domain}.*"))):
        raise ValueError(f"{folder} holds no reviews named {domain}")
    return found[0]


def paired_files(reviews: str | Path, labels: str | Path) -> list[tuple[Path, Path]]:
    """Two files, or two folders whose files go together by name."""
    if not Path(labels).is_dir():
        return [(Path(reviews), Path(labels))]
    files = sorted(Path(labels).glob("*.jsonl.gz"))
    return [(reviews_file(reviews, domain_of(file)), file) for file in files]


def read_labelled(reviews: str | Path, labels: str | Path) -> tuple[list[Record], list[Record]]:
    """Training records and held-out ones: one per labelled sentence or passage."""
    splits: tuple[list[Record], list[Record]] = ([], [])
    for reviews_path, labels_path in paired_files(reviews, labels):
        texts = read_reviews(reviews_path)
        for entry in read_rows(labels_path):
            text, records = texts[entry["id"]], splits[is_held_out(entry["id"])]
            if "passage" in entry:
                records.append(passage_record(entry | {"text": text[slice(*entry["passage"])]}))
            for start, end, quintuples in entry.get("sentences", ()):
                records.append(_sentence_record(text[start:end], quintuples))
    return splits


def passage_record(entry: Record) -> Record:
    fields = {name: entry[name] for name in ("text", "names", "verdicts")}
    return fields | {"comparative": bool(entry["verdicts"])}


def _sentence_record(text: str, labels: list[list[Any]]) -> Record:
    quintuples = [
        {
            name: make_span(text, [tuple(span)] if span else [])
            for name, span in zip(ELEMENTS, label, strict=False)
        }
        | {"preference": label[len(ELEMENTS)]}
        for label in labels
    ]
    return {"text": text, "comparative": bool(quintuples), "quintuples": quintuples}
