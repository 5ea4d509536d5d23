"""An ensemble of predictions: `python -m benchmarks.vote FIRST.jsonl SECOND.jsonl > OUT.jsonl`.

A quintuple's score is its mean over the files, where one that lacks it gives 0.
"""

import sys
from collections.abc import Sequence

from app_coqe.files.results import json_line
from modeling_coqe.records import Record
from modeling_coqe.tagging import ELEMENTS
from training_coqe.review_labels import read_rows

THRESHOLD = 0.2


def vote(records: Sequence[Record], threshold: float = THRESHOLD) -> Record:
    """Of one sentence. The first record says whether it compares."""
    found: dict[object, Record] = {}
    for one in (one for record in records for one in record["quintuples"]):
        spans = (span and (span["start"], span["end"]) for span in map(one.get, ELEMENTS))
        same = found.setdefault((*spans, one["preference"]), one | {"score": 0})
        same["score"] = round(same["score"] + one["score"] / len(records), 4)
    kept = [one for one in found.values() if one["score"] >= threshold]
    return {"comparative": records[0]["comparative"] or bool(kept), "quintuples": kept}


if __name__ == "__main__":
    for records in zip(*map(read_rows, sys.argv[1:]), strict=True):
        sys.stdout.buffer.write(json_line(vote(records)))
