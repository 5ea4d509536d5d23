"""Training the gate, and setting its threshold for recall."""

import random
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm.auto import tqdm

from modeling_coqe.batching import batches_by_length, token_arrays
from modeling_coqe.extraction import Extractor
from modeling_coqe.tokenizing import Window

from .features import Example, make_examples
from .sources import Data

RECALL = 0.996
_MIN_SENTENCES_TO_JUDGE = 200
_EPOCHS = 8
_OTHERS_PER_COMPARATIVE = 2
_WORD_DROPOUT = 0.05


def train_gate(model: Any, extractor: Extractor, data: Data, seed: int) -> float | None:
    """The threshold that lets RECALL of unseen comparative sentences through.

    It is None, an open gate, when there are too few sentences to vouch for that.
    """
    rng = random.Random(seed)
    checks = _comparative(make_examples(chain(*data.dev.values()), extractor.tokenize))
    training: list[Example] = []
    for pool in data.train:
        shuffled = make_examples(rng.sample(pool.records, len(pool.records)), extractor.tokenize)
        # A source with no dev split lends a part of itself, if that part is enough to judge by.
        part = shuffled[: len(shuffled) // 7]
        lends = pool.name not in data.dev and len(_comparative(part)) >= _MIN_SENTENCES_TO_JUDGE
        checks += _comparative(part) * lends
        training += shuffled[len(part) * lends :]
    if len(checks) < _MIN_SENTENCES_TO_JUDGE:
        return None
    _fit(model, training, rng)
    return round(float(np.quantile(extractor.read.gate_scores(checks), 1 - RECALL)), 3)


def _comparative(examples: Sequence[Example]) -> list[Window]:
    return [example.window for example in examples if example.comparative]


def _fit(model: Any, examples: list[Example], rng: random.Random) -> None:
    comparative = [example for example in examples if example.comparative]
    others = [example for example in examples if not example.comparative]
    optimizer = torch.optim.AdamW(
        model.gate.requires_grad_().parameters(), weight_decay=0.1, fused=True
    )
    embed = model.get_input_embeddings().requires_grad_(False)
    for epoch in tqdm(range(_EPOCHS), "Gate"):
        shown = comparative + rng.sample(
            others, min(len(others), _OTHERS_PER_COMPARATIVE * len(comparative))
        )
        rng.shuffle(shown)
        batches = list(
            batches_by_length([example.window for example in shown], tokens=1024, step=8)
        )
        for step, batch in enumerate(rng.sample(batches, len(batches))):
            optimizer.param_groups[0]["lr"] = 2e-3 * (1 - (epoch + step / len(batches)) / _EPOCHS)
            arrays = token_arrays([shown[index].window for index in batch], step=8)
            ids, mask = (torch.as_tensor(array, device=model.device) for array in arrays.values())
            kept = torch.rand(*ids.shape, 1, device=model.device) > _WORD_DROPOUT
            logits = model.gate(embed(ids) * kept, mask).float()
            targets = logits.new_tensor([shown[index].comparative for index in batch])
            binary_cross_entropy_with_logits(logits, targets, reduction="sum").div(32).backward()
            optimizer.step()
            optimizer.zero_grad()
            torch.clear_autocast_cache()
