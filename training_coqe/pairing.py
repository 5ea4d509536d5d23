"""Training the paper's stages 2 and 3 over a finished stage 1."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import torch
from tqdm.auto import tqdm

from modeling_coqe.batching import batches_by_length, token_arrays, word_arrays
from modeling_coqe.cartesian import QuadrupleClassifier
from modeling_coqe.decoding import cartesian_product
from modeling_coqe.tokenizing import WordSpan

from .features import Example

Quadruples = tuple[torch.Tensor, torch.Tensor]
"""A sentence's candidates: their vectors, and their preferences, with -1 for an invalid one."""

_EPOCHS = 30
_BATCH_SIZE = 16
_LEARNING_RATE = 5e-4


def quadruples(
    example: Example,
    spans: Sequence[Sequence[WordSpan]],
    words: torch.Tensor,
    preferences: Sequence[str],
) -> Quadruples | None:
    """Equations 6-8, from `words` as [word, element, feature]. An absent element is zeros."""
    gold = {one.elements: preferences.index(one.preference) for one in example.quintuples}
    if not (candidates := cartesian_product(spans)):
        return None
    vectors = words.new_zeros(len(candidates), *words.shape[1:])
    for row, candidate in enumerate(candidates):
        for element, span in enumerate(candidate):
            if span:
                vectors[row, element] = words[span[0] : span[1] + 1, element].mean(0)
    return vectors.flatten(1), torch.tensor(
        [gold.get(one, -1) for one in candidates], device=words.device
    )


def stage_one_quadruples(
    network: Any, examples: Sequence[Example], preferences: Sequence[str]
) -> Iterator[Quadruples]:
    for batch in batches_by_length(
        [example.window for example in examples], network.batch_tokens, step=4
    ):
        windows = [examples[index].window for index in batch]
        arrays = token_arrays(windows) | word_arrays(windows)
        sentence_logits, emissions, words, _ = network.run("tag", **arrays)
        lengths = arrays["word_mask"].sum(1)
        spans = [
            chain.best_spans(emissions[:, :, i], lengths) for i, chain in enumerate(network.chains)
        ]
        for row in np.flatnonzero(sentence_logits.argmax(1)):
            found = quadruples(
                examples[batch[row]], [some[row] for some in spans], words[row], preferences
            )
            if found:
                yield found


def fit_classifiers(
    classifier: QuadrupleClassifier, train: list[Quadruples], dev: list[Quadruples], dev_gold: int
) -> None:
    """Leaves `classifier` as it was after the epoch with the best dev F1."""
    classifier.filter.reset_parameters()
    classifier.preference.reset_parameters()
    optimizer = torch.optim.Adam(classifier.requires_grad_().parameters(), _LEARNING_RATE)
    best_f1, best_weights = -1.0, {}
    for _ in tqdm(range(_EPOCHS), "Stages 2 and 3"):
        classifier.train()
        for batch in torch.randperm(len(train)).split(_BATCH_SIZE) if train else ():
            classifier.loss(*_joined(train[index] for index in batch)).backward()
            optimizer.step()
            optimizer.zero_grad()
        f1 = _f1(classifier.eval(), *_joined(dev), dev_gold) if dev else 0.0
        if f1 >= best_f1:
            best_f1, best_weights = f1, copy.deepcopy(classifier.state_dict())
    classifier.load_state_dict(best_weights)


def _joined(sentences: Iterable[Quadruples]) -> Quadruples:
    vectors, preferences = zip(*sentences, strict=True)
    return torch.cat(vectors), torch.cat(preferences)


@torch.no_grad()
def _f1(
    classifier: QuadrupleClassifier, vectors: torch.Tensor, preferences: torch.Tensor, gold: int
) -> float:
    kept = classifier.filter(vectors).argmax(1).bool()
    right = kept & (classifier.preference(vectors).argmax(1) == preferences)
    return float(2 * right.sum() / max(1, kept.sum() + gold))
