"""How much a prediction is worth against a gold item, and which pairs are counted."""

from collections.abc import Callable, Sequence

from .sentences import Quintuple, Span

Length = Callable[[int, int], int]
Weights = Sequence[Sequence[float]]  # a row per gold item, a column per prediction


def overlap(predicted: Span, gold: Span, length: Length) -> int:
    start, end = max(predicted[0], gold[0]), min(predicted[1], gold[1])
    return length(start, end) if start < end else 0


def coverage(predicted: Quintuple, gold: Quintuple, length: Length) -> float:
    """Equation 16: the share of the gold's length that is covered, if every element overlaps."""
    if predicted == gold:
        return 1.0
    if predicted.preference != gold.preference:
        return 0.0
    covered = total = 0
    for guess, truth in zip(predicted.spans, gold.spans, strict=True):
        if guess is None and truth is None:
            continue
        if guess is None or truth is None or not (shared := overlap(guess, truth, length)):
            return 0.0
        covered += shared
        total += length(*truth)
    return covered / total


def best_pairs(weights: Weights) -> list[tuple[int, int]]:
    """The one-to-one matching of greatest weight, as (gold, prediction) indices."""
    pairs = [(i, j) for i, row in enumerate(weights) for j, weight in enumerate(row) if weight]
    if len(pairs) == len({i for i, _ in pairs}) == len({j for _, j in pairs}):
        return pairs
    # Imported here because it is slow to load, and most sentences have no contested pair.
    from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment(weights, maximize=True)
    return [(int(i), int(j)) for i, j in zip(rows, columns, strict=True) if weights[i][j]]


def one_to_one(weights: Weights) -> float:
    return sum(weights[i][j] for i, j in best_pairs(weights))


def first_fit(weights: Weights) -> float:
    """The authors' counting: each gold item takes the first prediction that fits, used or not."""
    return sum(next(filter(None, row), 0.0) for row in weights)
