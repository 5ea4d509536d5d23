"""The words that the table holds: the common ones of the training domains, and of two encoders."""

import re
from collections import Counter
from collections.abc import Iterable

import rjieba
from opencc import OpenCC
from transformers import AutoTokenizer

from .teacher import TEACHER

CHINESE = re.compile(r"[\u4e00-\u9fff]{1,4}")
_ENGLISH = re.compile(r"\b[a-z]{2,}\b")
_AS_NOUN = re.compile(
    r"\b(?:the|its|their|my|your|of|good|better) ([a-z]+)(?=[.,]| (?:is|are|was|were|of|on)\b)"
)
_ADJECTIVE = re.compile(r"...(?:est|able|ible|ier|ful|less)$")  # "the cheapest of" fits too
_JUDGING = "好难不没很太更最"  # 好看 is tagged as a verb, but it takes a side.
_NOUN_SHARE = 0.03  # of a word's uses, in the few frames that `_AS_NOUN` knows
_DICTIONARY = "google-bert/bert-base-uncased"  # Its whole words tell rare words from misspellings.


def english_words(reviews: Iterable[str]) -> dict[str, bool]:
    """Each word, and whether it is a noun."""
    text = "\n".join(reviews).lower()
    counts, as_noun = Counter(_ENGLISH.findall(text)), Counter(_AS_NOUN.findall(text))
    spelt_right = AutoTokenizer.from_pretrained(_DICTIONARY).get_vocab()
    return {
        word: as_noun[word] >= max(2, _NOUN_SHARE * count) and not _ADJECTIVE.search(word)
        for word, count in counts.items()
        if count >= (3 if word in spelt_right else 25)
    }


def chinese_words(reviews: Iterable[str]) -> dict[str, bool]:
    """Each word or character, and whether it can head a column, as many verbs can."""
    simplify = OpenCC("t2s").convert
    counts = Counter(word for review in reviews for word in rjieba.cut(review))
    pieces = AutoTokenizer.from_pretrained(TEACHER).get_vocab()
    found = [*(word for word, count in counts.items() if count >= 12), *pieces]
    words = {simplify(word) for word in found if CHINESE.fullmatch(word)}
    used = {character for word in counts for character in word}
    # The teacher also has pieces such as 的一个, which would cut through real words.
    tags = {word: rjieba.tag(word) for word in words if used.issuperset(word)}
    return {
        word: len(word) > 1 and tagged[0][1][0] in "nvlj" and word[0] not in _JUDGING
        for word, tagged in tags.items()
        if len(tagged) == 1
    }
