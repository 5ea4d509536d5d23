"""Real reviews, labelled by a large model, as training data for a small one.

A labels file is gzipped JSONL with offsets only, because the reviews are not ours to pass on:
one `{"id", "whole", "sentences": [[start, end, quintuples], ...]}` per review. If the review was
read `whole`, a sentence that is not listed compares nothing; otherwise it has no label. A quintuple
is four `[start, end]` or null, counted from the sentence's start, then a preference and a score.
"""

import csv
import gzip
import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from datasets_coqe.records import make_span
from modeling_coqe.records import Record
from modeling_coqe.sentences import split_sentences
from modeling_coqe.tagging import ELEMENTS

CONFIDENT = 0.2
"""A sentence is taught as comparative if one of its quintuples scores this much."""
DOUBTFUL = 0.1
"""Up to this score it is taught as a false alarm. Between the two it is left out."""


def read_reviews(path: str | Path, held_out: bool = False) -> dict[int, str]:
    """Reviews by id. Every fifth is held out from all training, for measurements on real text."""
    with open(path, encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file) if Path(path).suffix == ".csv" else map(json.loads, file)
        try:
            reviews = {int(row["id"]): row["review"] for row in rows}
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(
                f"{path} needs a whole number `id` and a `review` in each row"
            ) from error
    return {number: text for number, text in reviews.items() if (number % 5 == 0) == held_out}


def write_labels(path: Path, records: dict[int, Record]) -> None:
    lines = (
        json.dumps(
            {"id": number, "whole": True, "sentences": list(_sentences(record))},
            separators=(",", ":"),
        )
        for number, record in records.items()
    )
    path.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


def _sentences(record: Record) -> Iterator[list[Any]]:
    for sentence, quintuples in groupby(
        record["quintuples"], lambda quintuple: quintuple["sentence"]
    ):
        start = sentence["start"]
        yield [start, sentence["end"], [_offsets(quintuple, start) for quintuple in quintuples]]


def _offsets(quintuple: Record, origin: int) -> list[Any]:
    spans = (quintuple[name] for name in ELEMENTS)
    offsets = [span and [span["start"] - origin, span["end"] - origin] for span in spans]
    return [*offsets, quintuple["preference"], quintuple["score"]]


def read_labelled(reviews_path: str | Path, labels_path: str | Path) -> list[Record]:
    """One record per sentence."""
    reviews, records = read_reviews(reviews_path), []
    for line in gzip.decompress(Path(labels_path).read_bytes()).splitlines():
        entry = json.loads(line)
        review = reviews[entry["id"]]
        labels = {(start, end): quintuples for start, end, quintuples in entry["sentences"]}
        for start, end in sorted({*labels, *(split_sentences(review) if entry["whole"] else ())}):
            record = _sentence_record(review[start:end], labels.get((start, end), []))
            records += [record] if record else []
    return records


def _sentence_record(text: str, labels: list[list[Any]]) -> Record | None:
    best = max((label[-1] for label in labels), default=0)
    if DOUBTFUL < best < CONFIDENT:
        return None
    # Once a sentence is in, leaving out a weaker comparison would teach that it is none.
    quintuples = [
        {
            name: make_span(text, [tuple(span)] if span else [])
            for name, span in zip(ELEMENTS, spans, strict=True)
        }
        | {"preference": preference}
        for *spans, preference, score in labels
        if best >= CONFIDENT and score > DOUBTFUL
    ]
    return {"text": text, "comparative": bool(quintuples), "quintuples": quintuples}
