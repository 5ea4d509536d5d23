"""The batches of each epoch. They follow from the seed alone, so a resumed run sees the same."""

import random
from collections.abc import Sequence

from modeling_coqe.records import Record
from modeling_coqe.tokenizing import ReviewTokenizer

from .features import Example, make_examples
from .name_swaps import NameSwapper
from .recipe import Recipe
from .sources import Pool

_LENGTH_JITTER = 0.15


class Epochs:
    def __init__(self, pools: Sequence[Pool], recipe: Recipe, tokenize: ReviewTokenizer) -> None:
        self.recipe, self.tokenize = recipe, tokenize
        rng = random.Random(recipe.seed)
        self.streams = []
        for pool in pools:
            swap = NameSwapper(pool.records)
            for comparative, rate in ((True, pool.comparative), (False, pool.other)):
                records = [
                    record for record in pool.records if record["comparative"] == comparative
                ]
                self.streams.append((rng.sample(records, len(records)), rate, swap))

    def batches(self, epoch: int) -> list[list[Example]]:
        rng = random.Random(f"{self.recipe.seed} {epoch}")
        examples: list[Example] = []
        for records, rate, swap in self.streams:
            for record in _share(records, rate, epoch):
                swapped = record["comparative"] and rng.random() < self.recipe.swap_names
                examples += make_examples([swap(record, rng) if swapped else record], self.tokenize)
        # Sentences of about one length share a batch, so little of it is padding.
        examples.sort(
            key=lambda example: len(example.window.ids) * (1 + _LENGTH_JITTER * rng.random())
        )
        size = self.recipe.batch_size
        batches = [examples[start : start + size] for start in range(0, len(examples), size)]
        rng.shuffle(batches)
        return batches


def _share(records: list[Record], rate: float, epoch: int) -> list[Record]:
    """Each epoch goes on where the last stopped, so no record repeats before all were shown."""
    count = round(rate * len(records))
    return [records[index % len(records)] for index in range(epoch * count, (epoch + 1) * count)]
