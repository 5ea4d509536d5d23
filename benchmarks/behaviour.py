"""The behavioural suite: does the model name the right winner, and leave near misses alone?"""

import json
from collections.abc import Callable
from pathlib import Path

from modeling_coqe.records import Record

CASES, OPEN_DOMAIN = (
    list(map(json.loads, Path(__file__).with_name(name).read_text("utf-8").splitlines()))
    for name in ("behaviour.jsonl", "open_domain.jsonl")
)


def run_suite(extract: Callable[[list[str]], list[Record]]) -> list[bool]:
    records = extract([case["text"] for case in CASES])
    return [passes(case["expect"], record) for case, record in zip(CASES, records, strict=True)]


def open_domain_rates(extract: Callable[[list[str]], list[Record]]) -> tuple[float, float]:
    """How often one of the two things is named the winner, and how often that one is right."""
    records = extract([case["text"] for case in OPEN_DOMAIN])
    right = named = 0
    for case, record in zip(OPEN_DOMAIN, records, strict=True):
        wins = [one for one in record["quintuples"] if one["preference"] in ("better", "worse")]
        if agreeing := _agreement(case, record | {"quintuples": wins}):
            named, right = named + 1, right + all(agreeing)
    return named / len(records), right / max(1, named)


def passes(expected: Record | None, record: Record) -> bool:
    """One quintuple must say what is expected, and none may say otherwise of the same two."""
    if expected is None:
        return not record["quintuples"]
    agreeing = _agreement(expected, record)
    return bool(agreeing) and all(agreeing)


def _agreement(expected: Record, record: Record) -> list[bool]:
    """For each quintuple on the expected two, whether it says what is expected."""
    if "winner" in expected:
        first, second = expected["winner"], expected["loser"]
        forwards, backwards = "better", "worse"
    else:
        ((forwards, (first, second)),) = expected.items()
        backwards = forwards
    return [
        one["preference"] == preference
        for one in record["quintuples"]
        for subject, rival, preference in ((first, second, forwards), (second, first, backwards))
        if _names(one["subject"], subject, record["text"])
        and _names(one["object"], rival, record["text"])
    ]


def _names(span: Record | None, name: str, text: str) -> bool:
    start = text.index(name)
    return span is not None and span["start"] < start + len(name) and start < span["end"]
