"""The batches of each epoch. They follow from the seed alone, so a resumed run sees the same."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from modeling_coqe.records import Record
from modeling_coqe.tokenizing import ReviewTokenizer

from .features import Example, make_examples
from .name_swaps import NameSwapper
from .passage_features import PassageExample, make_passage_examples
from .passage_swaps import PassageSwapper
from .recipe import Recipe
from .sources import Data, Pool

Batch = list[Example] | list[PassageExample]

_LENGTH_JITTER = 0.15


class Epochs:
    def __init__(self, data: Data, recipe: Recipe, tokenize: ReviewTokenizer) -> None:
        self.recipe, self.tokenize = recipe, tokenize
        rng = random.Random(recipe.seed)
        self.sentences = [(_Stream(pool, rng), NameSwapper(pool.records)) for pool in data.train]
        self.passages = [_Stream(pool, rng) for pool in data.passages]
        self.swap_passage = PassageSwapper([one for pool in data.passages for one in pool.records])

    def batches(self, epoch: int) -> list[Batch]:
        recipe, rng = self.recipe, random.Random(f"{self.recipe.seed} {epoch}")
        sentences = [
            (
                swap(record, rng)
                if record["comparative"] and rng.random() < recipe.swap_names
                else record
            )
            | {"as_corpus": rng.random() < stream.as_corpus}
            for stream, swap in self.sentences
            for record in stream.shown(epoch)
        ]
        passages = [
            self.swap_passage(record, rng)
            if rng.random() < recipe.swap_names_in_passages
            else record
            for stream in self.passages
            for record in stream.shown(epoch)
        ]
        batches = self._by_length(make_examples(sentences, self.tokenize), rng)
        batches += self._by_length(list(make_passage_examples(passages, self.tokenize)), rng)
        rng.shuffle(batches)
        return batches

    def _by_length(self, examples: Sequence[Any], rng: random.Random) -> list[Batch]:
        """Examples of about one length share a batch, so little of it is padding."""
        ordered = sorted(
            examples, key=lambda one: len(one.window.ids) * (1 + _LENGTH_JITTER * rng.random())
        )
        size = self.recipe.batch_size
        return [ordered[start : start + size] for start in range(0, len(ordered), size)]


class _Stream:
    """Each epoch goes on where the last stopped, so no record repeats before all were shown."""

    def __init__(self, pool: Pool, rng: random.Random) -> None:
        self.as_corpus, self.kinds = pool.as_corpus, []
        for comparative, rate in ((True, pool.comparative), (False, pool.other)):
            records = [record for record in pool.records if record["comparative"] == comparative]
            self.kinds.append((rng.sample(records, len(records)), round(rate * len(records))))

    def shown(self, epoch: int) -> Iterator[Record]:
        for records, count in self.kinds:
            for index in range(epoch * count, (epoch + 1) * count):
                yield records[index % len(records)]
