"""Training the gate."""

import random
from collections.abc import Callable, Iterator
from itertools import groupby

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm.auto import tqdm

from modeling_coqe.modeling_coqe import COQEForQuintupleExtraction

from .gate_lessons import MARKS, UNKNOWN, Lesson

_EPOCHS = 8
_LEARNING_RATE, _WARMUP = 2e-3, 0.03
_BATCH_TOKENS, _LENGTH_STEP = 1536, 4
_WORD_DROPOUT = 0.04
_MARKS_WEIGHT = 0.7


def fit_gate(
    model: COQEForQuintupleExtraction, lessons: Callable[[], list[Lesson]], rng: random.Random
) -> None:
    """`lessons` gives those of one epoch."""
    gate, embed = model.gate.requires_grad_(), model.get_input_embeddings().requires_grad_(False)
    marker = nn.Linear(gate.project.out_features, len(MARKS), device=model.device)
    weights = [*gate.parameters(), *marker.parameters()]
    optimizer = torch.optim.AdamW(weights, weight_decay=0.05, fused=True)
    for epoch in tqdm(range(_EPOCHS), "Gate"):
        batches = list(_batches(lessons(), rng))
        for step, batch in enumerate(rng.sample(batches, len(batches))):
            done = (epoch + (step + 0.5) / len(batches)) / _EPOCHS
            optimizer.param_groups[0]["lr"] = _LEARNING_RATE * min(done / _WARMUP, 1 - done)
            ids, mask, cases, marks, targets = _tensors(batch, model.device)
            kept = torch.rand(*ids.shape, 1, device=model.device) > _WORD_DROPOUT
            logits, states = gate(gate.narrow(embed(ids)) * kept, mask, cases)
            loss = _loss(logits, targets[:, : logits.shape[1]])
            (loss + _MARKS_WEIGHT * _loss(marker(states), marks)).div(100).backward()
            nn.utils.clip_grad_norm_(weights, 2.0)
            optimizer.step()
            optimizer.zero_grad()
            torch.clear_autocast_cache()


def _loss(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    known = (targets != UNKNOWN).float()
    return binary_cross_entropy_with_logits(logits.float(), targets, known, reduction="sum")


def _length(lesson: Lesson) -> int:
    return -(-len(lesson.ids) // _LENGTH_STEP) * _LENGTH_STEP


def _batches(lessons: list[Lesson], rng: random.Random) -> Iterator[list[Lesson]]:
    for length, group in groupby(sorted(rng.sample(lessons, len(lessons)), key=_length), _length):
        alike, size = list(group), max(1, _BATCH_TOKENS // length)
        yield from (alike[start : start + size] for start in range(0, len(alike), size))


def _tensors(lessons: list[Lesson], device: torch.device) -> list[torch.Tensor]:
    mask = np.arange(_length(lessons[0])) < np.array([[len(one.ids)] for one in lessons])
    ids, cases = np.zeros((2, *mask.shape), dtype=np.int64)
    marks = np.full((*mask.shape, len(MARKS)), UNKNOWN, dtype=np.float32)
    ids[mask] = np.concatenate([one.ids for one in lessons])
    cases[mask] = np.concatenate([one.cases for one in lessons])
    marks[mask] = np.concatenate([one.marks for one in lessons])
    targets = np.array([one.targets for one in lessons], dtype=np.float32)
    return [torch.as_tensor(array, device=device) for array in (ids, mask, cases, marks, targets)]
