"""Training the gate on labels and on the full model's answers, and setting it for recall."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm.auto import tqdm

from modeling_coqe.batching import batches_by_length, case_array, token_arrays
from modeling_coqe.extraction import Extractor
from modeling_coqe.modeling_coqe import COQEForQuintupleExtraction
from modeling_coqe.records import Record
from modeling_coqe.tokenizing import ReviewTokenizer, Window

from .features import make_examples
from .sources import Data

RECALL = 0.99
Thresholds = tuple[float | None, float | None]
"""For quintuples and for verdicts. None is an open gate."""

_MIN_SENTENCES_TO_JUDGE = 200
_MAX_REVIEWS, _MAX_REVIEW_LENGTH = 24_000, 600
_HELD_OUT = 8
_EPOCHS = 6
_WORD_DROPOUT = 0.05
_UNKNOWN = -1.0


@dataclass(frozen=True)
class Lesson:
    window: Window
    targets: tuple[float, float]
    """Whether it compares, and whether it holds the name of a verdict."""


def train_gate(
    model: COQEForQuintupleExtraction,
    extractor: Extractor,
    data: Data,
    seed: int,
    inherited: Thresholds,
) -> Thresholds:
    """The thresholds that let RECALL of what the model finds in unseen sentences through.

    With too few sentences to vouch for that, the gate stays as it was `inherited`, and opens as
    far as the labelled comparisons need.
    """
    rng = random.Random(seed)
    labelled = list(_labelled(data, extractor.tokenize))
    reviews = [text for text in data.unlabelled if len(text) <= _MAX_REVIEW_LENGTH]
    reviews = rng.sample(reviews, min(len(reviews), _MAX_REVIEWS))
    answers = extractor(tqdm(reviews, "Reading reviews for the gate", disable=not reviews))
    answered = [list(_answered(record, extractor.tokenize)) for record in answers]
    cut = len(answered) // _HELD_OUT
    checks = list(chain(*answered[:cut])) or list(_sentences(data.dev.values(), extractor.tokenize))
    wanted = [[one.window for one in checks if one.targets[kind] == 1] for kind in range(2)]
    if min(map(len, wanted[: 1 + model.config.verdicts])) < _MIN_SENTENCES_TO_JUDGE:
        comparing = [one.window for one in labelled + checks if one.targets[0] == 1]
        if inherited[0] is None:
            return None, None
        return min(inherited[0], _threshold(extractor, comparing, 0)), inherited[1]
    _fit(model, labelled + list(chain(*answered[cut:])), rng)
    for_verdicts = _threshold(extractor, wanted[1], 1) if model.config.verdicts else None
    return _threshold(extractor, wanted[0], 0), for_verdicts


def _threshold(extractor: Extractor, windows: list[Window], kind: int) -> float:
    scores = extractor.read.gate_scores(windows)[:, kind]
    return round(float(np.quantile(scores, 1 - RECALL, method="lower")) - 0.001, 3)


def _sentences(groups: Any, tokenize: ReviewTokenizer) -> Iterator[Lesson]:
    for example in make_examples(chain(*groups), tokenize):
        yield Lesson(example.window, (example.comparative, _UNKNOWN))


def _labelled(data: Data, tokenize: ReviewTokenizer) -> Iterator[Lesson]:
    yield from _sentences([pool.records for pool in data.train], tokenize)
    for record in chain(*(pool.records for pool in data.passages)):
        sides = {side for one in record["verdicts"] for side in one["sides"]} - {None}
        starts = [start for side in sides for start, _ in record["names"][side]["spans"]]
        for window in tokenize(record["text"]).windows:
            yield Lesson(window, (_UNKNOWN, _holds(window, starts)))


def _answered(record: Record, tokenize: ReviewTokenizer) -> Iterator[Lesson]:
    comparisons = [one["sentence"]["start"] for one in record["quintuples"]]
    names = [one["name"]["start"] for one in record.get("verdicts", ())]
    for window in tokenize(record["text"]).windows:
        yield Lesson(window, (_holds(window, comparisons), _holds(window, names)))


def _holds(window: Window, offsets: Sequence[int]) -> bool:
    start, end = window.sentence.span
    return any(start <= offset < end for offset in offsets)


def _fit(model: COQEForQuintupleExtraction, lessons: list[Lesson], rng: random.Random) -> None:
    optimizer = torch.optim.AdamW(
        model.gate.requires_grad_().parameters(), weight_decay=0.1, fused=True
    )
    embed = model.get_input_embeddings().requires_grad_(False)
    rng.shuffle(lessons)
    batches = [
        _tensors([lessons[index] for index in batch], model.device)
        for batch in batches_by_length([one.window for one in lessons], tokens=1024, step=8)
    ]
    for epoch in tqdm(range(_EPOCHS), "Gate"):
        for step, (ids, mask, cases, targets) in enumerate(rng.sample(batches, len(batches))):
            optimizer.param_groups[0]["lr"] = 2e-3 * (1 - (epoch + step / len(batches)) / _EPOCHS)
            kept = torch.rand(*ids.shape, 1, device=model.device) > _WORD_DROPOUT
            logits = model.gate(embed(ids) * kept, mask, cases).float()
            targets = targets[:, : logits.shape[1]].float()
            known = (targets != _UNKNOWN).float()
            loss = binary_cross_entropy_with_logits(logits, targets, known, reduction="sum")
            loss.div(32).backward()
            optimizer.step()
            optimizer.zero_grad()
            torch.clear_autocast_cache()


def _tensors(lessons: list[Lesson], device: torch.device) -> list[torch.Tensor]:
    windows = [one.window for one in lessons]
    arrays = token_arrays(windows, step=8) | case_array(windows, step=8)
    targets = np.array([one.targets for one in lessons], dtype=np.float32)
    return [torch.as_tensor(array, device=device) for array in (*arrays.values(), targets)]
