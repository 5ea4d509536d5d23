"""Precision, recall and F for each element, over words and over exact spans."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from .examples import Example
from .labels import Mark, tags_of_marks


@dataclass(frozen=True)
class Tally:
    """Counts by label."""

    right: Counter[str] = field(default_factory=Counter)
    predicted: Counter[str] = field(default_factory=Counter)
    gold: Counter[str] = field(default_factory=Counter)

    @classmethod
    def pooled(cls, tallies: list["Tally"], label: str) -> "Tally":
        return cls(
            Counter({label: sum(tally.right[label] for tally in tallies)}),
            Counter({label: sum(tally.predicted[label] for tally in tallies)}),
            Counter({label: sum(tally.gold[label] for tally in tallies)}),
        )

    def add(self, predicted: Collection[Mark], gold: Collection[Mark]) -> None:
        self.right.update(mark.label for mark in set(predicted) & set(gold))
        self.predicted.update(mark.label for mark in predicted)
        self.gold.update(mark.label for mark in gold)

    def precision(self, label: str) -> float:
        return self.right[label] / (self.predicted[label] or 1)

    def recall(self, label: str) -> float:
        return self.right[label] / (self.gold[label] or 1)

    def f(self, label: str) -> float:
        return 2 * self.right[label] / (self.predicted[label] + self.gold[label] or 1)

    def accuracy(self) -> float:
        return self.right.total() / self.gold.total()


def score(pairs: Iterable[tuple[Example, Collection[Mark]]]) -> dict[str, Tally]:
    """The tallies at `token` and `span` level of each example against its predicted marks."""
    tallies = {"token": Tally(), "span": Tally()}
    for example, marks in pairs:
        tallies["token"].add(_by_word(example, marks), _by_word(example, example.marks))
        tallies["span"].add(marks, example.marks)
    return tallies


def _by_word(example: Example, marks: Collection[Mark]) -> list[Mark]:
    tagged = zip(example.tokens, tags_of_marks(example.tokens, marks), strict=True)
    return [Mark(token.start, token.end, tag) for token, tag in tagged]
