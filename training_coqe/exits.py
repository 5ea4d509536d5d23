"""Setting the gate's two exits, so that they lose almost nothing that the model would find."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from tqdm.auto import tqdm

from modeling_coqe.extraction import Extractor
from modeling_coqe.modeling_coqe import COQEForQuintupleExtraction
from modeling_coqe.records import Record
from modeling_coqe.tokenizing import ReviewTokenizer, Window

from .features import make_examples
from .gate_lessons import Lesson, answered_lessons, passage_lessons, sentence_lessons
from .gate_training import fit_gate
from .passage_swaps import PassageSwapper
from .sources import Data

GATE_RECALL = 0.99

_WITH_NEIGHBOURS = 0.9  # of the sentences that hold the name of a verdict
_MIN_SENTENCES_TO_JUDGE = 200
_MAX_REVIEWS, _MAX_REVIEW_LENGTH = 100_000, 600
_HELD_OUT = 10
_SWAPPED = 0.75
_PLAIN_SHOWN = 0.25


def set_exits(
    model: COQEForQuintupleExtraction,
    extractor: Extractor,
    data: Data,
    seed: int,
    inherited: Mapping[str, Any],
) -> dict[str, Any]:
    """The config's thresholds. `extractor` has its exits open.

    With too few unseen sentences to vouch for new ones, the exits stay as they were `inherited`,
    and open as far as the labelled comparisons need.
    """
    rng, tokenize = random.Random(seed), extractor.tokenize
    reviews = [text for text in data.unlabelled if len(text) <= _MAX_REVIEW_LENGTH]
    reviews = rng.sample(reviews, min(len(reviews), _MAX_REVIEWS))
    answers = extractor(tqdm(reviews, "Reading for the gate", disable=not reviews), threshold=0)
    unseen, seen = answers[: len(answers) // _HELD_OUT], answers[len(answers) // _HELD_OUT :]
    comparing = _comparing(chain(*data.dev.values()), tokenize)
    comparing = _answered(unseen, extractor) or comparing
    naming = _naming(data.dev_passages, tokenize)
    if min(map(len, [comparing, naming][: 1 + model.config.verdicts])) < _MIN_SENTENCES_TO_JUDGE:
        if (gate := inherited["gate_threshold"]) is None:
            return dict(inherited)
        comparing += _comparing(chain(*(pool.records for pool in data.train)), tokenize)
        return {**inherited, "gate_threshold": min(gate, _cut(extractor, comparing, 0))}
    fit_gate(model, gate_lessons(data, seen, extractor, rng), rng)
    thresholds = {"gate_threshold": _cut(extractor, comparing, 0)}
    if model.config.verdicts:
        thresholds["verdict_gate_threshold"] = _cut(extractor, naming, 1)
        thresholds["context_threshold"] = _cut(extractor, naming, 1, _WITH_NEIGHBOURS)
    return thresholds


def gate_lessons(
    data: Data, answers: list[Record], extractor: Extractor, rng: random.Random
) -> Callable[[], list[Lesson]]:
    """Each call gives an epoch, with new names in the passages and a share of the plain text."""
    tokenize = extractor.tokenize
    passages = [record for pool in data.passages for record in pool.records]
    swap = PassageSwapper(passages)
    telling = list(sentence_lessons(chain(*(pool.records for pool in data.train)), tokenize))
    plain: list[Lesson] = []
    for lesson in answered_lessons(answers, tokenize, extractor.settings.threshold):
        (telling if lesson.targets[0] or lesson.marks.max() > 0 else plain).append(lesson)

    def epoch() -> list[Lesson]:
        swapped = (swap(one, rng) if rng.random() < _SWAPPED else one for one in passages)
        shown = rng.sample(plain, round(_PLAIN_SHOWN * len(plain)))
        return [*telling, *shown, *passage_lessons(swapped, tokenize)]

    return epoch


def _comparing(records: Iterable[Record], tokenize: ReviewTokenizer) -> list[Window]:
    return [one.window for one in make_examples(records, tokenize) if one.comparative]


def _answered(records: list[Record], extractor: Extractor) -> list[Window]:
    return [
        window
        for record in records
        for one in record["quintuples"]
        if one["score"] >= extractor.settings.threshold
        for window in extractor.tokenize(record["text"]).windows
        if window.sentence.span[0] == one["sentence"]["start"]
    ]


def _naming(passages: list[Record], tokenize: ReviewTokenizer) -> list[Window]:
    windows = (window for one in passages for window in tokenize(one["text"]).windows)
    lessons = passage_lessons(passages, tokenize)
    return [window for window, one in zip(windows, lessons, strict=True) if one.targets[1] == 1]


def _cut(
    extractor: Extractor, windows: Sequence[Window], which: int, recall: float = GATE_RECALL
) -> float:
    scores = extractor.read.gate_scores(windows)[:, which]
    return round(float(np.quantile(scores, 1 - recall, method="lower")) - 0.001, 3)
