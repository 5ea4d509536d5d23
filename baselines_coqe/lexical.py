"""Lexical features of words: for the CRFs, and as the span vectors of stages 2 and 3."""

import re
import zlib
from collections.abc import Sequence

import numpy as np

from modeling_coqe.tagging import ELEMENTS

VECTOR_SIZE = 1024
_SUFFIX = re.compile(r"(?:er|est|ly|ing|ed|s)$")


def word_class(word: str) -> str:
    """Stands in for a part of speech, from spelling alone."""
    if any(map(str.isdigit, word)):
        return "<number>" if word.isdigit() else "<model>"
    if not word.isalpha():
        return "<mark>"
    if not word.isascii():
        return "<character>"
    suffix = _SUFFIX.search(word)
    return "<capital>" if word[0].isupper() else f"<-{suffix[0] if suffix else ''}>"


def standard_features(words: Sequence[str]) -> list[list[str]]:
    """Each word and its class, and those of two neighbours on each side."""
    forms, classes = (
        _padded([word.lower() for word in words]),
        _padded(list(map(word_class, words))),
    )
    return [
        [
            f"{kind}{shift}={row[i + shift]}"
            for kind, row in (("w", forms), ("c", classes))
            for shift in range(-2, 3)
        ]
        for i in range(2, len(words) + 2)
    ]


def rich_features(words: Sequence[str], keywords: frozenset[str]) -> list[list[str]]:
    """Adds word pairs, affixes, and the nearest comparison keyword on each side."""
    forms = _padded([word.lower() for word in words])
    pivots = [i for i, form in enumerate(forms) if form in keywords]
    rows = standard_features(words)
    for i, row in enumerate(rows, 2):
        row += [f"p{shift}={forms[i + shift]} {forms[i + shift + 1]}" for shift in range(-2, 2)]
        row += [f"prefix={forms[i][:3]}", f"suffix={forms[i][-3:]}"]
        sides = {
            "left": [p for p in pivots if p < i][-1:],
            "right": [p for p in pivots if p > i][:1],
        }
        for side, nearest in sides.items():
            row.append(f"{side}={[forms[p] for p in nearest]}")
            row += [f"{side}={forms[p]} {abs(p - i).bit_length()}" for p in nearest]
    return rows


def word_vectors(words: Sequence[str]) -> np.ndarray:
    """Hashed standard features as [word, element, feature], in place of hidden states."""
    vectors = np.zeros((len(words), VECTOR_SIZE), dtype=np.float32)
    for row, features in enumerate(standard_features(words)):
        vectors[row, [zlib.crc32(feature.encode()) % VECTOR_SIZE for feature in features]] = 1
    return np.repeat(vectors[:, None], len(ELEMENTS), axis=1)


def _padded(row: list[str]) -> list[str]:
    return ["", "", *row, "", ""]
