"""The `evaluate` metric: `evaluate.load("metrics_coqe")`."""

import json
from collections.abc import Iterable
from typing import Any

import datasets
import evaluate

# `evaluate` copies only the sibling files that this one names, so it names them all.
from .matching import Weights as Weights
from .scoring import score_pairs
from .sentences import Quintuple, Record, Sentence, align

DESCRIPTION = """Comparative opinion quintuple extraction: sentence accuracy, and precision, recall
and F1 per element and per quintuple under exact, proportional and binary matching."""

INPUTS = """
Args:
    predictions: records, each with `quintuples` and optionally `comparative` and `text`.
    references: the gold records, in the same order.
    loose: count quintuples as the authors' code does. Defaults to False.
    macro: add `exact_quintuple_macro_f1`, the mean over preference labels. Defaults to False.
Returns:
    `sentence_accuracy` and `{matching}_{unit}_{precision,recall,f1}`, as fractions.
"""

CITATION = """@inproceedings{liu2021comparative,
  title={Comparative Opinion Quintuple Extraction from Product Reviews},
  author={Liu, Ziheng and Xia, Rui and Yu, Jianfei},
  booktitle={Proceedings of EMNLP},
  year={2021}
}"""


class COQE(evaluate.Metric):
    """Holds each checked sentence as a JSON string.

    Nested features would be slow to encode, and would refuse records with optional keys.
    """

    def _info(self) -> evaluate.MetricInfo:
        string = datasets.Value("large_string")
        return evaluate.MetricInfo(
            description=DESCRIPTION,
            citation=CITATION,
            inputs_description=INPUTS,
            features=datasets.Features({"predictions": string, "references": string}),
        )

    def add(self, *, prediction: Record, reference: Record) -> None:
        """Add one prediction and its reference."""
        self.add_batch(predictions=[prediction], references=[reference])

    def add_batch(self, *, predictions: Iterable[Record], references: Iterable[Record]) -> None:
        """Add predictions and their references, checking every one."""
        pairs = [tuple(map(json.dumps, pair)) for pair in align(predictions, references)]
        guesses, truths = map(list, zip(*pairs, strict=True))
        super().add_batch(predictions=guesses, references=truths)

    def _compute(
        self, predictions: list[str], references: list[str], **options: Any
    ) -> dict[str, float]:
        pairs = zip(map(_load, predictions), map(_load, references), strict=True)
        return score_pairs(pairs, **options)


def _load(stored: str) -> Sentence:
    text, comparative, rows = json.loads(stored)
    quintuples = [
        Quintuple(tuple(span and tuple(span) for span in spans), preference)
        for spans, preference in rows
    ]
    return Sentence(text, comparative, quintuples)
