"""From passages labelled with names and verdicts to the tensors of one training step."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from modeling_coqe.alignment import words_of
from modeling_coqe.batching import case_array, token_arrays, word_arrays
from modeling_coqe.records import Record
from modeling_coqe.tokenizing import ReviewTokenizer, Window, WordSpan
from modeling_coqe.verdicts import CONTINUES_NAME, FORMS, NO_NAME, STARTS_NAME, VERDICT_OUTCOMES

from .features import LENGTH_STEP, as_tensors

_OPTIONAL = 0.5
"""The target for a verdict on which careful readers could differ."""
_IGNORED = -100
# This near to a verdict's cue, the reviewed product's name is the side that the sentence gives.
_SAME_CLAUSE = 6


@dataclass
class GoldName:
    """One product in a window. The dicts are keyed by the index of an outcome."""

    mentions: list[WordSpan]
    own: bool
    fares: dict[int, float] = field(default_factory=dict)
    cues: dict[int, list[WordSpan]] = field(default_factory=dict)
    aspects: dict[int, list[WordSpan]] = field(default_factory=dict)
    against: list[WordSpan] = field(default_factory=list)
    """Any of these is a right place to point to."""
    form: int = 0


@dataclass(frozen=True)
class PassageExample:
    window: Window
    names: list[GoldName]


def make_passage_examples(
    records: Iterable[Record], tokenize: ReviewTokenizer
) -> Iterator[PassageExample]:
    for record in records:
        review = tokenize(record["text"])
        for window in tokenize.passages(review, range(len(review.windows))):
            names = [
                GoldName(_spans(name["spans"], window), name["own"]) for name in record["names"]
            ]
            # Where a name has several, its verdict against the reviewed product counts last.
            for verdict in sorted(record["verdicts"], key=lambda one: None in one["sides"]):
                _add_verdict(verdict, names, window)
            yield PassageExample(window, [name for name in names if name.mentions])


def _add_verdict(verdict: Record, names: list[GoldName], window: Window) -> None:
    cue = _spans(filter(None, [verdict["cue"]]), window)
    if verdict["cue"] and not cue:
        return
    own = [name for name in names if name.own]
    sides = [own if side is None else [names[side]] for side in verdict["sides"]]
    for side, outcome in enumerate(("tie", "tie") if verdict["tie"] else ("win", "loss")):
        index = VERDICT_OUTCOMES.index(outcome)
        others = [span for name in sides[1 - side] for span in name.mentions]
        is_named = any(abs(span[0] - one[0]) <= _SAME_CLAUSE for span in others for one in cue)
        for name in sides[side] if others or verdict["sides"][1 - side] is None else ():
            target = 1.0 if verdict["required"] else _OPTIONAL
            name.fares[index] = max(name.fares.get(index, 0), target)
            name.cues.setdefault(index, []).extend(cue)
            name.aspects.setdefault(index, []).extend(_spans(verdict["aspects"], window))
            name.form = FORMS.index(verdict["form"])
            if verdict["sides"][1 - side] is None:
                name.against = others + name.mentions * (not is_named)
            else:
                name.against = name.against + others


def _spans(offsets: Iterable[Sequence[int]], window: Window) -> list[WordSpan]:
    found = (words_of({"start": start, "end": end}, window) for start, end in offsets)
    return [span for span in found if span]


def collate_passages(examples: Sequence[PassageExample]) -> dict[str, Any]:
    windows = [example.window for example in examples]
    arrays = token_arrays(windows, LENGTH_STEP) | case_array(windows, LENGTH_STEP)
    arrays |= word_arrays(windows, LENGTH_STEP)
    tags = np.where(arrays["word_mask"], NO_NAME, _IGNORED)
    rows = []
    for row, example in enumerate(examples):
        for name in example.names:
            words = np.flatnonzero(_mask(name.mentions, tags.shape[1]))
            tags[row, words] = CONTINUES_NAME
            tags[row, [first for first, _ in name.mentions]] = STARTS_NAME
            shared = _name_labels(name, tags.shape[1]) | {"rows": row, "weights": 1 / len(words)}
            rows += [shared | {"words": word} for word in words]
    # A batch may name nothing, and then one weightless word stands in.
    nobody = _name_labels(GoldName([], False), tags.shape[1])
    rows = rows or [nobody | {"rows": 0, "words": 0, "weights": 0.0}]
    labels = {key: np.array([row[key] for row in rows]) for key in rows[0]}
    labels |= {key: labels[key].astype(np.float32) for key in ("own", "fares", "weights")}
    labels["comparative"] = np.array([any(name.fares for name in e.names) for e in examples])
    return {**as_tensors(arrays), "labels": as_tensors(labels | {"name_tags": tags})}


def _name_labels(name: GoldName, width: int) -> dict[str, Any]:
    outcomes = range(len(VERDICT_OUTCOMES))
    return {
        "own": name.own,
        "fares": [name.fares.get(index, 0.0) for index in outcomes],
        "forms": name.form,
        "against": _mask(name.against, width),
        "cues": [_mask(name.cues.get(index, ()), width) for index in outcomes],
        "aspects": [_mask(name.aspects.get(index, ()), width) for index in outcomes],
    }


def _mask(spans: Iterable[WordSpan], width: int) -> np.ndarray:
    mask = np.zeros(width, dtype=bool)
    for first, last in spans:
        mask[first : last + 1] = True
    return mask
