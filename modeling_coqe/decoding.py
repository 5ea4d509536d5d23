"""From the scores of stages 2 and 3 to quintuples over words."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from .tagging import overlap
from .tokenizing import WordSpan

_MIN_OPINION_PROBABILITY = 0.1
_MAX_SPANS_PER_ELEMENT = 8


@dataclass(frozen=True)
class Candidate:
    elements: tuple[WordSpan | None, ...]
    preference: int
    evidence: tuple[float, ...]
    """The log probability of each decision that led to it."""

    @property
    def position(self) -> int:
        """The first word of its opinion or, if it has none, of another element."""
        return next(filter(None, reversed(self.elements)))[0]


Reading = list[Candidate] | None
"""What a window holds: None if it compares nothing."""


def log_softmax(logits: np.ndarray) -> np.ndarray:
    return logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True)


def likely_opinions(probabilities: np.ndarray) -> list[tuple[WordSpan, float]]:
    """The likeliest spans that do not overlap, each with its log probability."""
    spans = [
        (first, last)
        for first, last in np.argwhere(probabilities > _MIN_OPINION_PROBABILITY).tolist()
    ]
    chosen: list[WordSpan] = []
    for span in sorted(spans, key=lambda span: -probabilities[span]):
        if not any(overlap(span, other) for other in chosen):
            chosen.append(span)
    return [(span, math.log(probabilities[span])) for span in chosen]


def role_fillers(logits: np.ndarray) -> list[tuple[WordSpan | None, float]]:
    """What fills one role of one opinion, with log probabilities.

    `logits` scores each (first, last) pair of words, then "absent". The best one is always
    taken. Another joins it if its logit is positive, as in "A and B are cheaper than C".
    """
    absent = len(logits) - 1
    width, best = math.isqrt(absent), int(logits.argmax())
    chosen = [best]
    if best != absent:
        for index in sorted(
            np.flatnonzero(logits[:absent] > 0).tolist(), key=lambda index: -logits[index]
        ):
            if not any(overlap(divmod(index, width), divmod(other, width)) for other in chosen):
                chosen.append(index)
    weights = np.exp(logits - logits[best], dtype=np.float64)
    rivals = max(weights.sum() - weights[chosen].sum(), 0.0)
    return [
        (
            None if index == absent else divmod(index, width),
            -math.log1p(rivals / weights[index])
            - (index != best) * math.log1p(math.exp(-max(logits[index], 0))),
        )
        for index in chosen[:_MAX_SPANS_PER_ELEMENT]
    ]


def anchored_candidates(
    opinion: WordSpan,
    evidence: tuple[float, ...],
    role_logits: np.ndarray,
    preference_logits: np.ndarray,
) -> Iterator[Candidate]:
    preferences = log_softmax(preference_logits)
    for fillers in product(*map(role_fillers, role_logits)):
        spans, certainties = zip(*fillers, strict=True)
        yield Candidate(
            (*spans, opinion),
            int(preferences.argmax()),
            (*evidence, *certainties, float(preferences.max())),
        )


def cartesian_product(spans: Sequence[Sequence[WordSpan]]) -> list[tuple[WordSpan | None, ...]]:
    """Equation 6. An element with no span is absent from every quadruple."""
    if not any(spans):
        return []
    options: list[Sequence[WordSpan | None]] = [list(found) or [None] for found in spans]
    return list(product(*options))


def cartesian_candidates(
    spans: Sequence[Sequence[WordSpan]], votes: np.ndarray, bias: np.ndarray
) -> Iterator[Candidate]:
    """Equations 7-9 and 11, from `votes`: [word, element, 2 filter logits + preference logits].

    Both classifiers are linear over averaged words, so a quadruple's logits are the sum of its
    spans' average votes.
    """
    averages = [
        {span: votes[span[0] : span[1] + 1, element].mean(0) for span in found}
        for element, found in enumerate(spans)
    ]
    for quadruple in cartesian_product(spans):
        logits = bias + sum(
            table[span] for table, span in zip(averages, quadruple, strict=True) if span
        )
        yield Candidate(quadruple, int(logits[2:].argmax()), (float(log_softmax(logits[:2])[1]),))
