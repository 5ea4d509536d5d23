"""From gold records to the tensors of one training step."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from modeling_coqe.alignment import Gold, align
from modeling_coqe.batching import opinion_markers, token_arrays, word_arrays
from modeling_coqe.configuration_coqe import COQEConfig
from modeling_coqe.records import Record
from modeling_coqe.tagging import ELEMENTS, ROLES, spans_to_tags
from modeling_coqe.tokenizing import AS_CORPUS, ReviewTokenizer, Window, WordSpan

# Fewer distinct shapes mean fewer kernels to compile.
LENGTH_STEP = 4


@dataclass(frozen=True)
class Example:
    window: Window
    comparative: bool
    quintuples: list[Gold]
    as_corpus: bool = False

    def spans(self, element: int) -> list[WordSpan]:
        return sorted({span for gold in self.quintuples if (span := gold.elements[element])})


def make_examples(records: Iterable[Record], tokenize: ReviewTokenizer) -> list[Example]:
    """One example per window. Each record is one sentence."""
    examples = []
    for record in records:
        windows = tokenize(record["text"], split=False).windows
        for window in windows:
            golds = [gold for one in record["quintuples"] if (gold := align(one, window))]
            comparative = bool(golds) or (record["comparative"] and len(windows) == 1)
            examples.append(Example(window, comparative, golds, record.get("as_corpus", False)))
    return examples


def collate(examples: Sequence[Example], config: COQEConfig) -> dict[str, Any]:
    windows = [example.window for example in examples]
    arrays = token_arrays(windows, LENGTH_STEP) | word_arrays(windows, LENGTH_STEP)
    flags = np.array([[AS_CORPUS * example.as_corpus] for example in examples])
    arrays["cases"] = flags * arrays["attention_mask"]
    width = arrays["word_mask"].shape[1]
    tags = [
        [spans_to_tags(example.spans(i), width) for i in range(len(ELEMENTS))]
        for example in examples
    ]
    labels = {
        "comparative": np.array([example.comparative for example in examples], dtype=np.int64),
        "tags": np.array(tags).transpose(0, 2, 1),
    }
    if config.method == "anchored":
        labels |= _anchor_labels(examples, arrays["input_ids"].shape[1], width, config)
    return {**as_tensors(arrays), "labels": as_tensors(labels)}


def _anchor_labels(
    examples: Sequence[Example], length: int, width: int, config: COQEConfig
) -> dict[str, np.ndarray]:
    opinions = [(row, span) for row, example in enumerate(examples) for span in example.spans(-1)]
    # Distributed training needs every weight in every loss, so one weightless anchor stands in.
    anchors = opinions or [(0, (0, 0))]
    roles = np.zeros((len(anchors), len(ROLES), width * width + 1), dtype=bool)
    preferences = np.zeros(len(anchors), dtype=np.int64)
    for index, (row, opinion) in enumerate(opinions):
        for gold in examples[row].quintuples:
            if gold.elements[-1] == opinion:
                preferences[index] = config.preferences.index(gold.preference)
                for role, span in enumerate(gold.elements[:-1]):
                    roles[index, role, _slot(span, width, config.max_span_words)] = True
    return {
        "rows": np.array([row for row, _ in anchors]),
        "markers": opinion_markers([(examples[row].window, span) for row, span in anchors], length),
        "roles": roles,
        "preferences": preferences,
        "weights": np.full(len(anchors), bool(opinions), dtype=np.float32),
    }


def _slot(span: WordSpan | None, width: int, max_words: int) -> int:
    return (
        width * width if span is None else max(span[0], span[1] - max_words + 1) * width + span[1]
    )


def as_tensors(arrays: dict[str, np.ndarray]) -> dict[str, torch.Tensor]:
    return {name: torch.from_numpy(array) for name, array in arrays.items()}
