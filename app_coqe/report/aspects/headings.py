"""Names a group of phrases, if possible by a neutral noun that the file uses."""

from collections import defaultdict
from collections.abc import Mapping

from ..wording import HAN
from .phrases import Phrase

_GENERAL, _NOUN, _OTHER = 4, 1, 0.3  # what one use of a phrase counts for
_TITLE = 0.5  # the same for its topic's title, which the file need not use
_MOST_NAMES = 3
_UNNAMED = 0.35  # the share of a group that such a list may leave out


def headings_of(counts: Mapping[Phrase, int]) -> tuple[str, str]:
    """The heading in the group's main language, and the Chinese one if there is any.

    The group's founder comes first in `counts`.
    """
    chinese = {phrase: count for phrase, count in counts.items() if HAN.search(phrase.text)}
    in_chinese = _best(chinese or counts, chinese=True)
    if 2 * sum(chinese.values()) > sum(counts.values()):
        return in_chinese, in_chinese
    heading = _best({p: count for p, count in counts.items() if p not in chinese}, chinese=False)
    return heading, in_chinese


def _best(counts: Mapping[Phrase, int], chinese: bool) -> str:
    votes, titles = defaultdict[str, float](float), defaultdict[str, float](float)
    centre = next(iter(counts)).vector()
    for phrase, count in counts.items():
        main = max(phrase.words, key=lambda word: float(word.vector @ centre))
        if bool(HAN.search(phrase.text)) == chinese:
            votes[phrase.text] += count * _worth(phrase)
            if main.is_general and main.text != phrase.text:
                votes[main.text] += count * _NOUN
        if main.is_labelled and main.titles:
            titles[main.titles[chinese]] += count * _TITLE
    scores = {text: max(votes.get(text, 0), titles.get(text, 0)) for text in votes | titles}
    ranked = sorted(scores, key=lambda text: (-scores[text], len(text), text))
    if 2 * sum(titles.values()) >= _TITLE * sum(counts.values()) or not votes:
        return ranked[0] if ranked else ""
    return _enough_of(ranked, counts, "、" if chinese else " / ")


def _enough_of(ranked: list[str], counts: Mapping[Phrase, int], separator: str) -> str:
    """No word is known to cover the others, so the heading lists those that most phrases have."""
    names, left = [], dict(counts)
    for name in ranked[: 3 * _MOST_NAMES]:
        stem = name.removesuffix("s")
        if any(stem in phrase.text for phrase in left):
            names.append(name)
            left = {phrase: count for phrase, count in left.items() if stem not in phrase.text}
        if len(names) == _MOST_NAMES or sum(left.values()) <= _UNNAMED * sum(counts.values()):
            break
    return separator.join(names)


def _worth(phrase: Phrase) -> float:
    last = phrase.words[-1]
    if last.is_general and len(phrase.words) == 1:
        return _GENERAL
    return _NOUN if last.is_noun else _OTHER
