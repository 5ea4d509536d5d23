"""Class sequential rules (Jindal and Liu, 2006): patterns around a keyword that imply a class."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from .lexical import word_class

Pattern = tuple[str, ...]

_RADIUS = 3
_MAX_LENGTH = 4
_MIN_CONFIDENCE = 0.6
_SUPPORT_SHARE = 0.1
"""A rule needs this share of its keyword's frequency, so that rare keywords get rules too."""
_MIN_COUNT = 3
_KEYWORD_CONFIDENCE = 0.75


def find_keywords(sentences: Sequence[Sequence[str]], labels: Sequence[bool]) -> frozenset[str]:
    """Words found mostly in comparative sentences. Jindal and Liu listed theirs by hand."""
    everywhere, comparative = Counter[str](), Counter[str]()
    for words, label in zip(sentences, labels, strict=True):
        forms = {word.lower() for word in words}
        everywhere.update(forms)
        comparative.update(forms if label else ())
    return frozenset(
        form
        for form, count in comparative.items()
        if count / (everywhere[form] + 2) >= _KEYWORD_CONFIDENCE
    )


def patterns(words: Sequence[str], keywords: frozenset[str]) -> Iterator[tuple[str, Pattern]]:
    """Each keyword, with every short subsequence of its surroundings that contains it."""
    items = [word.lower() if word.lower() in keywords else word_class(word) for word in words]
    for pivot, keyword in enumerate(items):
        if keyword in keywords:
            around = [
                i
                for i in range(max(0, pivot - _RADIUS), min(len(items), pivot + _RADIUS + 1))
                if i != pivot
            ]
            for size in range(_MAX_LENGTH):
                for others in combinations(around, size):
                    yield keyword, tuple(items[i] for i in sorted((pivot, *others)))


def mine_rules(
    sentences: Sequence[Sequence[str]], labels: Sequence[bool], keywords: frozenset[str]
) -> list[Pattern]:
    """Every pattern with enough support, and enough confidence for either class."""
    classes: dict[tuple[str, Pattern], list[int]] = defaultdict(lambda: [0, 0])
    for words, label in zip(sentences, labels, strict=True):
        for found in set(patterns(words, keywords)):
            classes[found][label] += 1
    return sorted(
        {
            pattern
            for (keyword, pattern), counts in classes.items()
            if max(counts) >= max(_MIN_COUNT, _SUPPORT_SHARE * sum(classes[keyword, (keyword,)]))
            and max(counts) >= _MIN_CONFIDENCE * sum(counts)
        }
    )
