"""Telling when a review is in a language that the model does not know."""

from collections import Counter
from collections.abc import Iterable

from .vocabulary import Vocabulary
from .words import WORD

_COMMON_WORDS = 400
_MIN_UNKNOWN_LETTERS = 4
_MIN_WORDS = 8
_MIN_COMMON_SHARE = 0.12


def most_common_words(texts: Iterable[str]) -> list[str]:
    counts = Counter(word for text in texts for word in WORD.findall(text.lower()))
    return [word for word, _ in counts.most_common() if _is_spelled(word)][:_COMMON_WORDS]


def is_unreadable(words: list[str], vocabulary: Vocabulary, common: frozenset[str]) -> bool:
    """Either most of its letters are unknown, or hardly any of its words is a common one."""
    unknown = sum(map(len, filter(vocabulary.unknown.__contains__, words)))
    if unknown >= _MIN_UNKNOWN_LETTERS and 2 * unknown > sum(map(len, filter(str.isalpha, words))):
        return True
    if not common or sum(map(common.__contains__, words)) >= _MIN_COMMON_SHARE * len(words):
        return False
    spelled = [word.lower() for word in words if _is_spelled(word)]
    enough = len(spelled) >= max(_MIN_WORDS, len(words) / 2)
    return enough and sum(map(common.__contains__, spelled)) < _MIN_COMMON_SHARE * len(spelled)


def _is_spelled(word: str) -> bool:
    """One letter says nothing: "a" is a word of many languages."""
    return len(word) > 1 and word.isalpha()
