"""The behavioural suite: does the model name the right winner, and leave near misses alone?"""

import json
from collections.abc import Callable
from pathlib import Path

from modeling_coqe.records import Record

CASES = [
    json.loads(line)
    for line in Path(__file__).with_suffix(".jsonl").read_text("utf-8").splitlines()
]


def run_suite(extract: Callable[[list[str]], list[Record]]) -> list[bool]:
    records = extract([case["text"] for case in CASES])
    return [passes(case["expect"], record) for case, record in zip(CASES, records, strict=True)]


def passes(expected: Record | None, record: Record) -> bool:
    """One quintuple must say what is expected, and none may say otherwise of the same two."""
    if expected is None:
        return not record["quintuples"]
    if "winner" in expected:
        first, second = expected["winner"], expected["loser"]
        forwards, backwards = "better", "worse"
    else:
        ((forwards, (first, second)),) = expected.items()
        backwards = forwards
    verdicts = [
        one["preference"] == preference
        for one in record["quintuples"]
        for subject, rival, preference in ((first, second, forwards), (second, first, backwards))
        if _names(one["subject"], subject, record["text"])
        and _names(one["object"], rival, record["text"])
    ]
    return bool(verdicts) and all(verdicts)


def _names(span: Record | None, name: str, text: str) -> bool:
    start = text.index(name)
    return span is not None and span["start"] < start + len(name) and start < span["end"]
