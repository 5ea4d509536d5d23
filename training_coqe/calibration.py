"""Making `score` the chance that a quintuple is exactly right, and choosing its threshold."""

from collections.abc import Iterable, Sequence

import numpy as np

from metrics_coqe.scoring import exact_quintuple_f1
from modeling_coqe.alignment import Gold
from modeling_coqe.extraction import Extractor
from modeling_coqe.records import Record
from modeling_coqe.settings import log_odds

from .features import make_examples

Pairs = Sequence[tuple[list[Record], list[Record]]]
"""Per dev set, predictions at threshold 0 and their references."""

_MIN_OF_EACH_KIND = 50
_MIN_QUINTUPLES_TO_RANK = 150
_THRESHOLDS = (0.0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4)


def fit_calibration(extractor: Extractor, dev: Iterable[Record]) -> list[float] | None:
    """None if dev holds too few right or wrong quintuples to learn from."""
    examples = make_examples(dev, extractor.tokenize)
    evidence, right = [], []
    for example, reading in zip(
        examples, extractor.read([e.window for e in examples]), strict=True
    ):
        for candidate in reading or ():
            evidence.append(candidate.evidence)
            label = extractor.settings.preferences[candidate.preference]
            right.append(Gold(candidate.elements, label) in example.quintuples)
    if min(sum(right), len(right) - sum(right)) < _MIN_OF_EACH_KIND:
        return None
    return _logistic_regression(log_odds(np.array(evidence)), np.array(right))


def _logistic_regression(features: np.ndarray, targets: np.ndarray) -> list[float]:
    features = np.column_stack([features, np.ones(len(features))])
    weights = np.zeros(features.shape[1])
    for _ in range(20):  # Newton's method, with a unit L2 penalty
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = features.T * (chances * (1 - chances)) @ features + np.eye(len(weights))
        weights -= np.linalg.solve(curvature, features.T @ (chances - targets) + weights)
    return weights.round(4).tolist()


def is_large(pairs: Pairs) -> bool:
    return sum(_count(gold) for _, gold in pairs) >= _MIN_QUINTUPLES_TO_RANK


def audible_threshold(pairs: Pairs, threshold: float) -> float:
    """`threshold`, or a lower one if it would keep under a quarter as many as the gold holds."""
    needed = sum(_count(gold) for _, gold in pairs) / 4
    options = (threshold, *(lower for lower in reversed(_THRESHOLDS) if lower < threshold))
    enough = (t for t in options if sum(_count(above(found, t)) for found, _ in pairs) >= needed)
    return next(enough, 0.0)


def _count(records: list[Record]) -> int:
    return sum(len(record["quintuples"]) for record in records)


def best_threshold(pairs: Pairs) -> float:
    def total_f1(threshold: float) -> float:
        return sum(exact_quintuple_f1(above(found, threshold), gold) for found, gold in pairs)

    return max(_THRESHOLDS, key=total_f1)


def above(records: list[Record], threshold: float) -> list[Record]:
    return [
        record | {"quintuples": [one for one in record["quintuples"] if one["score"] >= threshold]}
        for record in records
    ]
