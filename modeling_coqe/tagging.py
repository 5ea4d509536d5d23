"""The BMESO scheme, and reading spans off a CRF's scores for a whole batch at once.

A span is the pair of its first and last word.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from .tokenizing import WordSpan

ROLES = ("subject", "object", "aspect")
ELEMENTS = (*ROLES, "opinion")
TAGS = OUTSIDE, BEGIN, MIDDLE, END, SINGLE = range(5)
OPENS = np.isin(TAGS, (BEGIN, MIDDLE))
CONTINUES = np.isin(TAGS, (MIDDLE, END))


def overlap(one: WordSpan, other: WordSpan) -> bool:
    return one[0] <= other[1] and other[0] <= one[1]


def spans_to_tags(spans: Iterable[WordSpan], length: int) -> list[int]:
    """One sequence cannot hold overlapping spans, so the shorter one stays."""
    tags = [OUTSIDE] * length
    for first, last in sorted(spans, key=lambda span: (span[1] - span[0], span)):
        if not any(tags[first : last + 1]):
            inner = [MIDDLE] * (last - first - 1)
            tags[first : last + 1] = [SINGLE] if first == last else [BEGIN, *inner, END]
    return tags


def tags_to_spans(tags: Sequence[int]) -> list[WordSpan]:
    spans, first = [], None
    for position, tag in enumerate(tags):
        if not CONTINUES[tag]:
            first = None if tag == OUTSIDE else position
        if first is not None and not OPENS[tag]:
            spans.append((first, position))
            first = None
    return spans


@dataclass(frozen=True)
class Chain:
    """The transition scores of one CRF."""

    start: np.ndarray
    step: np.ndarray
    end: np.ndarray

    def best_spans(self, emissions: np.ndarray, lengths: np.ndarray) -> list[list[WordSpan]]:
        """Viterbi decoding. `emissions` is [sentence, word, tag]."""
        count, width, _ = emissions.shape
        best = self.start + emissions[:, 0]
        previous = np.tile(np.arange(len(TAGS)), (count, width, 1))
        for position in range(1, width):
            paths, live = best[:, :, None] + self.step, position < lengths
            previous[live, position] = paths.argmax(1)[live]
            best[live] = (paths.max(1) + emissions[:, position])[live]
        tags = np.empty((count, width), dtype=np.int64)
        tags[:, -1] = (best + self.end).argmax(1)
        for position in range(width - 1, 0, -1):
            tags[:, position - 1] = previous[np.arange(count), position, tags[:, position]]
        return [
            tags_to_spans(row[:length]) for row, length in zip(tags.tolist(), lengths, strict=True)
        ]

    def span_probabilities(self, emissions: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """The marginal probability of every span, as [sentence, first word, last word]."""
        emissions = emissions.astype(np.float64)
        width = emissions.shape[1]
        forward, backward = self._forward_backward(emissions, lengths)
        backward -= np.logaddexp.reduce(forward[:, 0] + backward[:, 0], axis=1)[:, None, None]
        middles = np.cumsum(emissions[..., MIDDLE] + self.step[MIDDLE, MIDDLE], axis=1)
        opened, closed = forward[..., BEGIN], emissions[..., END] + backward[..., END]
        into, out_of = self.step[BEGIN, MIDDLE] - self.step[MIDDLE, MIDDLE], self.step[MIDDLE, END]
        scores = (opened + into - middles)[:, :, None] + (np.roll(middles, 1, 1) + out_of + closed)[
            :, None
        ]
        words = np.arange(width)
        scores[:, words[:-1], words[1:]] = opened[:, :-1] + self.step[BEGIN, END] + closed[:, 1:]
        scores[:, words, words] = forward[..., SINGLE] + backward[..., SINGLE]
        real = (words[:, None] <= words) & (words < lengths[:, None, None])
        return np.exp(scores, where=real, out=np.zeros_like(scores))

    def _forward_backward(
        self, emissions: np.ndarray, lengths: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        forward, backward = np.empty_like(emissions), np.empty_like(emissions)
        forward[:, 0], backward[:] = self.start + emissions[:, 0], self.end
        for position in range(1, emissions.shape[1]):
            paths = forward[:, position - 1, :, None] + self.step
            forward[:, position] = np.logaddexp.reduce(paths, axis=1) + emissions[:, position]
        for position in range(emissions.shape[1] - 1, 0, -1):
            paths = self.step + (emissions[:, position] + backward[:, position])[:, None]
            live = (position < lengths)[:, None]
            np.copyto(backward[:, position - 1], np.logaddexp.reduce(paths, axis=2), where=live)
        return forward, backward
