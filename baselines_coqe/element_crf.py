"""One linear-chain CRF over all four elements."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from modeling_coqe.tagging import ELEMENTS, OUTSIDE, overlap, spans_to_tags, tags_to_spans
from modeling_coqe.tokenizing import WordSpan

try:
    import pycrfsuite
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'the classical systems need an extra: pip install ".[baselines]"'
    ) from error

Features = list[list[str]]

_SETTINGS = {"c1": 0.05, "c2": 0.05, "max_iterations": 60}


def train_crf(
    sentences: Iterable[tuple[Features, Sequence[Sequence[WordSpan]]]], path: Path
) -> None:
    trainer = pycrfsuite.Trainer("lbfgs", _SETTINGS, verbose=False)
    for features, spans in sentences:
        trainer.append(features, _labels(spans, len(features)))
    trainer.train(str(path))


class ElementCRF:
    def __init__(self, path: Path) -> None:
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open(str(path))

    def __call__(self, features: Features) -> list[list[WordSpan]]:
        labels = [label.split(":") for label in self._tagger.tag(features)]
        return [
            tags_to_spans([int(tag) if name == element else OUTSIDE for name, tag in labels])
            for element in ELEMENTS
        ]


def _labels(spans: Sequence[Sequence[WordSpan]], length: int) -> list[str]:
    """A word takes one label, so of two overlapping elements the shorter one stays."""
    labels, taken = [f":{OUTSIDE}"] * length, list[WordSpan]()
    named = [
        (span, element) for element, found in zip(ELEMENTS, spans, strict=True) for span in found
    ]
    for span, element in sorted(named, key=lambda item: item[0][1] - item[0][0]):
        if not any(overlap(span, other) for other in taken):
            taken.append(span)
            labels[span[0] : span[1] + 1] = [
                f"{element}:{tag}" for tag in spans_to_tags([span], length) if tag
            ]
    return labels
