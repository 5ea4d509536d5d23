"""Setting the model's two exits, so that they lose almost nothing that it would find."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from tqdm.auto import tqdm

from modeling_coqe.extraction import Extractor
from modeling_coqe.modeling_coqe import COQEForQuintupleExtraction
from modeling_coqe.records import Record
from modeling_coqe.tokenizing import ReviewTokenizer, Window

from .gate_training import SURE, answered_lessons, fit_gate, labelled_lessons, sentence_lessons
from .sources import Data

GATE_RECALL, SKIM_RECALL = 0.99, 0.995

_MIN_SENTENCES_TO_JUDGE = 200
_MAX_REVIEWS, _MAX_REVIEW_LENGTH = 24_000, 600
_HELD_OUT = 4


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
    rng, tokenize, config = random.Random(seed), extractor.tokenize, model.config
    labelled = list(labelled_lessons(data, tokenize))
    reviews = [text for text in data.unlabelled if len(text) <= _MAX_REVIEW_LENGTH]
    reviews = rng.sample(reviews, min(len(reviews), _MAX_REVIEWS))
    answers = extractor(tqdm(reviews, "Reading reviews for the gate", disable=not reviews))
    unseen, seen = answers[: len(answers) // _HELD_OUT], answers[len(answers) // _HELD_OUT :]
    checks = list(
        answered_lessons(unseen, tokenize)
        if unseen
        else sentence_lessons(data.dev.values(), tokenize)
    )
    comparing, naming = ([one.window for one in checks if one.targets[i] == 1] for i in range(2))
    if min(map(len, [comparing, naming][: 1 + config.verdicts])) < _MIN_SENTENCES_TO_JUDGE:
        return _opened(
            extractor, inherited, comparing + [o.window for o in labelled if o.targets[0] == 1]
        )
    fit_gate(model, labelled + list(answered_lessons(seen, tokenize)), rng)
    read = extractor.read
    exits: dict[str, Any] = {"gate_threshold": _cut(read.gate_scores(comparing)[:, 0], GATE_RECALL)}
    if config.verdicts:
        exits["verdict_gate_threshold"] = _cut(read.gate_scores(naming)[:, 1], GATE_RECALL)
    if config.skim_layers:
        passages = list(chain(*(_judged_passages(record, tokenize) for record in unseen)))
        exits["skim_thresholds"] = [
            _cut(read.skim_scores(windows, verdicts), SKIM_RECALL) if windows else 0.0
            for windows, verdicts in ((comparing, False), (passages, True))
        ]
    return exits


def _opened(
    extractor: Extractor, inherited: Mapping[str, Any], comparing: Sequence[Window]
) -> dict[str, Any]:
    exits = dict(inherited)
    if (gate := exits["gate_threshold"]) is not None:
        needed = _cut(extractor.read.gate_scores(comparing)[:, 0], GATE_RECALL)
        exits["gate_threshold"] = min(gate, needed)
    if skim := exits["skim_thresholds"]:
        needed = _cut(extractor.read.skim_scores(comparing, False), SKIM_RECALL)
        exits["skim_thresholds"] = [min(skim[0], needed), skim[1]]
    return exits


def _judged_passages(record: Record, tokenize: ReviewTokenizer) -> Iterator[Window]:
    review = tokenize(record["text"])
    for verdict in (one for one in record.get("verdicts", ()) if one["score"] >= SURE):
        start = verdict["name"]["start"]
        index = next(i for i, (_, end) in enumerate(review.sentence_spans) if start < end)
        yield from list(tokenize.passages(review, [index]))[:1]


def _cut(scores: np.ndarray, recall: float) -> float:
    return round(float(np.quantile(scores, 1 - recall, method="lower")) - 0.001, 3)
