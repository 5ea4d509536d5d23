"""Windows as padded arrays."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby

import numpy as np

from .tokenizing import Window, WordSpan

BEFORE, INSIDE, AFTER = range(3)


def batches_by_length(windows: Sequence[Window], tokens: int, step: int) -> Iterator[list[int]]:
    """Indices of windows that pad to one multiple of `step`, about `tokens` tokens at a time."""
    lengths = [_round_up(len(window.ids), step) for window in windows]
    order = sorted(range(len(windows)), key=lengths.__getitem__)
    for length, group in groupby(order, key=lengths.__getitem__):
        indices, size = list(group), max(1, tokens // length)
        yield from (indices[start : start + size] for start in range(0, len(indices), size))


def token_arrays(windows: Sequence[Window], step: int = 1) -> dict[str, np.ndarray]:
    input_ids, attention_mask = _pad([window.ids for window in windows], step)
    return {"input_ids": input_ids, "attention_mask": attention_mask}


def word_arrays(windows: Sequence[Window], step: int = 1) -> dict[str, np.ndarray]:
    word_tokens, word_mask = _pad([window.word_tokens[:-1] for window in windows], step)
    return {"word_tokens": word_tokens, "word_mask": word_mask}


def case_array(windows: Sequence[Window], step: int = 1) -> dict[str, np.ndarray]:
    return {"cases": _pad([window.cases for window in windows], step)[0]}


def opinion_markers(anchors: Sequence[tuple[Window, WordSpan]], length: int) -> np.ndarray:
    """For each opinion, whether each token stands before, inside or after it."""
    markers = np.full((len(anchors), length), BEFORE, dtype=np.int64)
    for row, (window, (first, last)) in enumerate(anchors):
        markers[row, window.word_tokens[first] :] = INSIDE
        markers[row, window.word_tokens[last + 1] :] = AFTER
    return markers


def _pad(rows: Sequence[Sequence[int]], step: int) -> tuple[np.ndarray, np.ndarray]:
    lengths = np.array([len(row) for row in rows])
    mask = np.arange(_round_up(int(lengths.max()), step)) < lengths[:, None]
    values = np.zeros(mask.shape, dtype=np.int64)
    values[mask] = np.fromiter(chain.from_iterable(rows), np.int64)
    return values, mask.astype(np.int64)


def _round_up(number: int, step: int) -> int:
    return -(-number // step) * step
