"""Scoring a report's head-to-head entries against labelled verdicts. docs/results.md defines it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from names_coqe.parts import split

Label = dict[str, Any]


@dataclass(frozen=True)
class Answer:
    """All that a report says of one review and one rival."""

    review: int
    rival: str
    outcome: str


def answers(rows: Iterable[tuple[int, str, str]]) -> Iterator[Answer]:
    """`rows` are entries as (review, rival, outcome for the reviewed product)."""
    outcomes = defaultdict(set)
    for review, rival, outcome in rows:
        if outcome != "difference":
            outcomes[review, rival].add(outcome)
    for (review, rival), found in outcomes.items():
        decided = found - {"tie"} or found
        yield Answer(review, rival, "mixed" if len(decided) > 1 else min(decided))


def judged(
    found: Iterable[Answer], labels: dict[int, list[Label]]
) -> list[tuple[Answer, Any, str]]:
    """Each answer on a labelled review, with its label, and `right`, `wrong` or `optional`."""
    results: list[tuple[Answer, Any, str]] = []
    for answer in (one for one in found if one.review in labels):
        fits = [(_closeness(answer.rival, one["names"]), one) for one in labels[answer.review]]
        closest = max((closeness for closeness, _ in fits), default=0)
        named = [one for closeness, one in fits if closeness == closest > 0]
        label = next((one for one in named if _agrees(answer, one)), next(iter(named), None))
        if label and not label["required"]:
            results.append((answer, label, "optional"))
        else:
            results.append(
                (answer, label, "right" if label and _agrees(answer, label) else "wrong")
            )
    return results


def tally(found: Iterable[Answer], labels: dict[int, list[Label]]) -> Counter[str]:
    results = judged(found, labels)
    counts = Counter(verdict for *_, verdict in results)
    counts["found"] = len({id(label) for _, label, verdict in results if verdict == "right"})
    counts["required"] = sum(one["required"] for some in labels.values() for one in some)
    return counts


def _agrees(answer: Answer, label: Label) -> bool:
    is_half = label["outcome"] == "mixed" and answer.outcome in ("win", "loss")
    return answer.outcome == label["outcome"] or is_half


def _closeness(rival: str, names: list[str]) -> int:
    """The length of the longest of `names` that stands in `rival` as whole words."""
    parts = split(rival).parts
    runs = {"".join(parts[a:b]) for a in range(len(parts)) for b in range(a + 1, len(parts) + 1)}
    return max((len(key) for name in names if (key := split(name).key) in runs), default=0)
