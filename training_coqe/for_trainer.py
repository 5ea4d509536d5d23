"""Labelled records as the rows and the batches that the `Trainer` of transformers takes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from datasets import Dataset
from transformers import PreTrainedTokenizerFast

from modeling_coqe.alignment import Gold
from modeling_coqe.configuration_coqe import COQEConfig
from modeling_coqe.markup import PlainText
from modeling_coqe.records import Record
from modeling_coqe.tokenizing import ReviewTokenizer, Sentence, Window
from modeling_coqe.torch_network import own_tokenizer

from .features import Example, collate, make_examples
from .fine_tuning import sentence_records

_NO_TEXT = Sentence(PlainText(""), 0, 0)


def preprocess(
    records: Iterable[Record],
    tokenizer: PreTrainedTokenizerFast,
    config: COQEConfig,
    split: bool = True,
) -> Dataset:
    """One row per sentence, or per window of a long one. Nothing is cut off.

    `records` have `text` and `quintuples`. With `split=False`, each is taken as one sentence.
    """
    tokenize = ReviewTokenizer(own_tokenizer(tokenizer), config.lowercase, config.max_tokens)
    sentences: list[Record] = []
    for number, record in enumerate(records):
        labels = {one["preference"] for one in record["quintuples"]}
        if unknown := sorted(labels - set(config.preferences)):
            raise ValueError(
                f"record {number} has the label {unknown[0]!r}, and the model knows only "
                f"{', '.join(config.preferences)}; `coqe train --label` adds one"
            )
        whole = {"comparative": bool(labels), **record}
        sentences += sentence_records(record) if split else [whole]
    return Dataset.from_list(list(map(_row, make_examples(sentences, tokenize))))


@dataclass(frozen=True)
class COQECollator:
    """Pads rows of `preprocess` into the inputs and the labels of one step."""

    config: COQEConfig

    def __post_init__(self) -> None:
        if self.config.method != "anchored":
            raise ValueError(
                "the paper's method trains its stages one after another: use `coqe train`"
            )

    def __call__(self, rows: Sequence[Record]) -> dict[str, Any]:
        batch = collate(list(map(_example, rows)), self.config)
        del batch["cases"]  # no row has the flag for the corpora's conventions
        return batch


def _row(example: Example) -> Record:
    """Its columns are arguments of the model, because `Trainer` drops all others."""
    quintuples = [
        {"words": [list(span or ()) for span in gold.elements], "preference": gold.preference}
        for gold in example.quintuples
    ]
    return {
        "input_ids": example.window.ids,
        "word_tokens": example.window.word_tokens,
        "labels": {"comparative": example.comparative, "quintuples": quintuples},
    }


def _example(row: Record) -> Example:
    ids, starts, labels = row["input_ids"], row["word_tokens"], row["labels"]
    pieces = [tuple(ids[start:end]) for start, end in zip(starts, starts[1:], strict=False)]
    quintuples = [
        Gold(tuple(tuple(span) or None for span in one["words"]), one["preference"])
        for one in labels["quintuples"]
    ]
    window = Window(_NO_TEXT, 0, pieces, ids, range(len(pieces)))
    return Example(window, labels["comparative"], quintuples)
