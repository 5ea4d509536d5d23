"""Making `score` the chance that a comparison is real and has the right winner and sides, and
choosing its threshold."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from metrics_coqe.scoring import exact_quintuple_f1
from modeling_coqe.extraction import Extractor
from modeling_coqe.records import Record, quintuple_record
from modeling_coqe.settings import log_odds

Pairs = Sequence[tuple[list[Record], list[Record]]]
"""Per dev set, predictions at threshold 0 and their references."""
Measure = Callable[[list[Record], list[Record]], float]

_MIN_OF_EACH_KIND = 50
_MIN_QUINTUPLES_TO_RANK = 150
_THRESHOLDS = tuple(step / 20 for step in range(17))


def is_exact(found: Record, gold: Record) -> bool:
    return exact_quintuple_f1([{"quintuples": [found]}], [{"quintuples": [gold]}]) > 0


def fit_calibration(
    extractor: Extractor, dev: Iterable[Record], is_right: Callable[[Record, Record], bool]
) -> list[float] | None:
    """None if dev holds too few right or wrong quintuples to learn from."""
    windows = [
        (one, window) for one in dev for window in extractor.tokenize(one["text"], False).windows
    ]
    readings = extractor.read([window for _, window in windows])
    evidence, right = [], []
    for (record, window), reading in zip(windows, readings, strict=True):
        for candidate in reading or ():
            found = quintuple_record(record["text"], window, candidate, extractor.settings)
            evidence.append(candidate.evidence)
            right.append(any(is_right(found, gold) for gold in record["quintuples"]))
    if min(sum(right), len(right) - sum(right)) < _MIN_OF_EACH_KIND:
        return None
    return logistic_regression(log_odds(np.array(evidence)), np.array(right))


def logistic_regression(features: np.ndarray, targets: np.ndarray) -> list[float]:
    """Weights, then a bias. No weight is negative, so that no doubt can raise a score."""
    features = np.column_stack([features, np.ones(len(features))])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = features @ weights
        value = np.logaddexp(0, logits).sum() - logits @ targets + weights @ weights / 2
        return value, features.T @ (expit(logits) - targets) + weights

    bounds = [(0, None)] * (features.shape[1] - 1) + [(None, None)]
    fitted = minimize(loss, np.zeros(features.shape[1]), jac=True, bounds=bounds)
    return fitted.x.round(4).tolist()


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


def best_threshold(pairs: Pairs, measure: Measure = exact_quintuple_f1) -> float:
    def total_f1(threshold: float) -> float:
        return sum(measure(above(found, threshold), gold) for found, gold in pairs)

    return max(_THRESHOLDS, key=total_f1)


def above(records: list[Record], threshold: float) -> list[Record]:
    return [
        record | {"quintuples": [one for one in record["quintuples"] if one["score"] >= threshold]}
        for record in records
    ]
