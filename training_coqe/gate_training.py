"""Training the gate, on labels and on the full model's answers."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm.auto import tqdm

from modeling_coqe.batching import batches_by_length, case_array, token_arrays
from modeling_coqe.modeling_coqe import COQEForQuintupleExtraction
from modeling_coqe.records import Record
from modeling_coqe.tokenizing import ReviewTokenizer, Window

from .features import make_examples
from .sources import Data

SURE = 0.5
"""A verdict that scores less is not counted, so the exits need not keep it."""

_EPOCHS = 6
_WORD_DROPOUT = 0.05
_UNKNOWN = -1.0


@dataclass(frozen=True)
class Lesson:
    window: Window
    targets: tuple[float, float]
    """Whether it compares, and whether it holds the name of a verdict."""


def sentence_lessons(groups: Iterable[list[Record]], tokenize: ReviewTokenizer) -> Iterator[Lesson]:
    for example in make_examples(chain(*groups), tokenize):
        yield Lesson(example.window, (example.comparative, _UNKNOWN))


def labelled_lessons(data: Data, tokenize: ReviewTokenizer) -> Iterator[Lesson]:
    yield from sentence_lessons([pool.records for pool in data.train], tokenize)
    for record in chain(*(pool.records for pool in data.passages)):
        sides = {side for one in record["verdicts"] for side in one["sides"]} - {None}
        starts = [start for side in sides for start, _ in record["names"][side]["spans"]]
        for window in tokenize(record["text"]).windows:
            yield Lesson(window, (_UNKNOWN, _holds(window, starts)))


def answered_lessons(records: Iterable[Record], tokenize: ReviewTokenizer) -> Iterator[Lesson]:
    for record in records:
        comparisons = [one["sentence"]["start"] for one in record["quintuples"]]
        names = [one["name"]["start"] for one in record.get("verdicts", ()) if one["score"] >= SURE]
        for window in tokenize(record["text"]).windows:
            yield Lesson(window, (_holds(window, comparisons), _holds(window, names)))


def _holds(window: Window, offsets: Sequence[int]) -> bool:
    start, end = window.sentence.span
    return any(start <= offset < end for offset in offsets)


def fit_gate(model: COQEForQuintupleExtraction, lessons: list[Lesson], rng: random.Random) -> None:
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
