"""Turns the teacher's vectors into short ones in which "cheap" is near "expensive" and 价格."""

from collections.abc import Mapping, Sequence

import numpy as np

from .topics import NOTHING

DIMENSIONS = 96
_SPELLING = 0.6  # the weight of a Chinese word's characters beside the word itself
_SHRINKAGE = 1.0
_OWN_MEANING = 0.3  # what a labelled word keeps beside its topic
_UNSURE, _SURE = 0.45, 0.85  # nearness to a topic, between which a word is drawn into it


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def prepare(words: Sequence[str], vectors: np.ndarray) -> np.ndarray:
    """Takes out what only tells the language, and lets Chinese words share their characters."""
    vectors = unit(vectors)
    kinds = np.array([0 if word.isascii() else min(len(word), 2) for word in words])
    for kind in set(kinds):
        vectors[kinds == kind] -= vectors[kinds == kind].mean(0)
    vectors = unit(vectors)
    characters = {words[row]: vectors[row] for row in np.flatnonzero(kinds == 1).tolist()}
    for row in np.flatnonzero(kinds == 2).tolist():
        parts = [characters[part] for part in words[row] if part in characters]
        vectors[row] += _SPELLING * np.sum(parts, 0) / len(words[row])
    return unit(vectors)


def project(vectors: np.ndarray, members: Sequence[list[int]]) -> np.ndarray:
    """Shrinks the directions in which one topic's words differ, such as praise and blame."""
    spread = np.concatenate([vectors[rows] - vectors[rows].mean(0) for rows in members])
    within = spread.T @ spread
    whitened = vectors @ _power(within, -0.5, _SHRINKAGE * within.diagonal().mean())
    centres = unit(np.stack([whitened[rows].mean(0) for rows in members]))
    whitened = unit(whitened)
    scatter = whitened.T @ whitened / len(whitened) + centres.T @ centres / len(centres)
    return unit(whitened @ np.linalg.eigh(scatter)[1][:, -DIMENSIONS:])


def _power(matrix: np.ndarray, exponent: float, ridge: float) -> np.ndarray:
    values, axes = np.linalg.eigh(matrix)
    return (axes * (values + ridge) ** exponent) @ axes.T


def tune(
    vectors: np.ndarray, labels: Mapping[int, list[int]], topics: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The new vectors, each word's nearest topic, and how surely it is on it, from 0 to 1."""
    members = [[row for row in labels if labels[row] == [topic]] for topic in range(topics)]
    vectors = project(vectors, members)
    centres = unit(np.stack([vectors[rows].mean(0) for rows in members]))
    anchors = unit(_power(centres @ centres.T, -0.35, 0.05) @ centres)  # further apart
    neighbour = np.stack([(vectors @ vectors[rows].T).max(1) for rows in members], 1)
    nearness = (neighbour + vectors @ centres.T) / 2
    nearness[:, NOTHING] = neighbour[:, NOTHING] - 0.15  # Its words have no common centre.
    nearest = nearness.argmax(1)
    sureness = np.clip((nearness.max(1) - _UNSURE) / (_SURE - _UNSURE), 0, 1)
    pull = (0.7 * sureness * (nearest != NOTHING))[:, None]
    tuned = (1 - pull) * vectors + pull * anchors[nearest]
    for row, numbers in labels.items():
        tuned[row] = unit(anchors[numbers].sum(0)) + _OWN_MEANING * vectors[row]
        nearest[row], sureness[row] = numbers[0], 1
    return unit(tuned), nearest, sureness
