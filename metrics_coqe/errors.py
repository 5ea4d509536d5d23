"""Why each quintuple was missed or wrongly predicted, under exact matching."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from .sentences import ELEMENTS, Quintuple, Sentence, Span

OPINION = ELEMENTS.index("opinion")

# From the gravest to the slightest. An error with several faults is put down to the first.
CAUSES = (
    "sentence",
    "opinion span",
    *(f"{role} span" for role in ELEMENTS[:OPINION]),
    "linking",
    "opinion boundary",
    *(f"{role} boundary" for role in ELEMENTS[:OPINION]),
    "preference",
)


@dataclass(frozen=True)
class Error:
    record: int  # counted from 1
    kind: str  # "miss" or "false alarm"
    faults: list[str]  # in the order of CAUSES
    text: str | None
    gold: Quintuple | None
    predicted: Quintuple | None


def find_errors(pairs: Iterable[tuple[Sentence, Sentence]]) -> Iterator[Error]:
    """One error per distinct quintuple that is on one side only."""
    for number, (predicted, gold) in enumerate(pairs, start=1):
        guesses, truths = (list(dict.fromkeys(side.quintuples)) for side in (predicted, gold))
        for truth in truths:
            if truth not in guesses:
                faults, nearest = _diagnose(truth, truths, guesses)
                yield Error(number, "miss", faults, gold.text, truth, nearest)
        for guess in guesses:
            if guess not in truths:
                faults, nearest = _diagnose(guess, guesses, truths)
                yield Error(number, "false alarm", faults, gold.text, nearest, guess)


def _diagnose(
    item: Quintuple, own_side: Sequence[Quintuple], other_side: Sequence[Quintuple]
) -> tuple[list[str], Quintuple | None]:
    """The faults that separate `item` from its nearest counterpart, and that counterpart."""
    if not other_side:
        return ["sentence"], None
    candidates = [
        (sorted(set(_faults(item, other, own_side, other_side)), key=CAUSES.index), other)
        for other in other_side
        if _touch(item.spans[OPINION], other.spans[OPINION])
    ]
    return min(
        candidates,
        # On a tie, prefer a counterpart that is not already matched, then the slighter fault.
        key=lambda pair: (len(pair[0]), pair[1] in own_side, -CAUSES.index(pair[0][0])),
        default=(["opinion span"], None),
    )


def _faults(
    item: Quintuple,
    other: Quintuple,
    own_side: Sequence[Quintuple],
    other_side: Sequence[Quintuple],
) -> Iterator[str]:
    for index, role in enumerate(ELEMENTS):
        ours, theirs = item.spans[index], other.spans[index]
        if ours == theirs:
            continue
        if _touch(ours, theirs):
            yield f"{role} boundary"
            continue
        # A span that both sides have in this role was found, and only tied to the wrong opinion.
        disputed, side = (ours, other_side) if ours else (theirs, own_side)
        found = any(quintuple.spans[index] == disputed for quintuple in side)
        yield "linking" if found else f"{role} span"
    if item.preference != other.preference:
        yield "preference"


def _touch(a: Span | None, b: Span | None) -> bool:
    return a == b or (a is not None and b is not None and a[0] < b[1] and b[0] < a[1])
