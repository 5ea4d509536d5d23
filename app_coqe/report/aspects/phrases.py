"""Reads aspects and opinions as words with a meaning, whatever their spelling."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache

import numpy as np
import regex

from ..wording import HAN
from .meanings import Word, meanings, unit

_TOKEN = regex.compile(r"\p{Han}|[[\p{L}\p{M}\p{N}]--\p{Han}]+", regex.V1)
_SPACE_IN_CHINESE = regex.compile(r"(?<=\p{Han}) | (?=\p{Han})")
_GRADED = regex.compile(r"\b(?:more|less|most|least) |[更最较]|多了$")
_ENDING = regex.compile(r"(?:(?P<y>i)?(?:e[drs]|est|ness)|s|ing|ly)$")
_LONGEST_TERM = 4  # tokens, as in "bang for the buck" and 物美价廉
_SAYS_SOMETHING, _SAYS_MUCH = 0.15, 0.4  # least weights of a word
_RESPELT_LENGTHS = range(5, 25)  # Shorter words are too often one letter from another word.


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str  # from its first word that says something to its last
    words: tuple[Word, ...] = field(compare=False)  # those that say something

    def vector(self) -> np.ndarray:
        if len(self.words) == 1:
            return self.words[0].vector
        return unit(np.dot([w.weight for w in self.words], [w.vector for w in self.words]))


class PhraseReader:
    """Takes folded text. `said` counts a file's pairs of an aspect and an opinion."""

    def __init__(self, said: Mapping[tuple[str, str], int]) -> None:
        self._table = meanings()
        self._word = cache(self._table.word)
        self._read = cache(self._cut)
        self.aspect, self.opinion = cache(self._aspect), cache(self._opinion)
        tokens = Counter[str]()
        for pair, count in said.items():
            for token in _TOKEN.findall(" ".join(pair)):
                tokens[token] += count
        self._spellings = self._respell(tokens)
        self._comparatives = {self._spellings.get(t, t) for t in tokens if t.endswith("er")}
        self._wholes = self._whole_words(said)
        self._named = {phrase.text for aspect, _ in said if (phrase := self.aspect(aspect))}

    def _aspect(self, text: str) -> Phrase | None:
        words = self._read(self._wholes.get(text, text))
        telling = [at for at, word in enumerate(words) if word.weight >= _SAYS_SOMETHING]
        if not telling:
            return None
        spelt = _join(word.text for word in words[telling[0] : telling[-1] + 1])
        return Phrase(spelt, tuple(words[at] for at in telling))

    def _opinion(self, text: str) -> Phrase | None:
        """Most opinions are figures of speech, so only words known to name an aspect count."""
        words = (word for word in self._read(text) if word.weight >= _SAYS_SOMETHING)
        return self.aspect(_join(w.text for w in words if self._names_an_aspect(w, text)))

    def _names_an_aspect(self, word: Word, opinion: str) -> bool:
        if word.is_labelled or word.text in self._named:
            return True
        is_graded = word.text in self._comparatives or bool(_GRADED.search(opinion))
        is_adjective = is_graded and not word.is_noun and word.weight >= _SAYS_MUCH
        return len(word.text) > 1 and (is_adjective or bool(word.titles))

    def is_foreign(self, opinion: str) -> bool:
        """Whether it has words, and the table knows none of them."""
        words = self._read(opinion)
        return bool(words) and not any(word.text in self._table.rows for word in words)

    def _cut(self, text: str) -> list[Word]:
        tokens = [self._spellings.get(token, token) for token in _TOKEN.findall(text)]
        return [self._word(term) for term in self._terms(tokens) if not term.isdecimal()]

    def _terms(self, tokens: list[str]) -> Iterator[str]:
        """The fewest known terms, and of those the most labelled: 使用 感受, not 使用感 受."""
        best = [(0, 0, "")] * (len(tokens) + 1)  # from each token on: cost, next token, term
        for start in reversed(range(len(tokens))):
            term, space = tokens[start], "" if HAN.match(tokens[start]) else " "
            best[start] = best[start + 1][0] + self._cost(term), start + 1, term
            for end, token in enumerate(tokens[start + 1 : start + _LONGEST_TERM], start + 2):
                term += space + token
                if term in self._table.rows:
                    best[start] = min(best[start], (best[end][0] + self._cost(term), end, term))
        start = 0
        while start < len(tokens):
            _, start, term = best[start]
            yield term

    def _cost(self, term: str) -> int:
        return 4 if term in self._table.labelled else 5

    def _whole_words(self, said: Mapping[tuple[str, str], int]) -> dict[str, str]:
        """A model may mark only 幕 of 屏幕. That stands for the commonest word which has it."""
        terms = Counter[str]()
        for (aspect, _), count in said.items():
            for word in self._read(aspect):
                if len(word.text) > 1 and HAN.match(word.text):
                    terms[word.text] += count
        rarest_first = sorted(terms, key=lambda term: (terms[term], term))
        wholes = {character: term for term in rarest_first for character in term}
        return {part: term for part, term in wholes.items() if part not in self._table.labelled}

    def _respell(self, tokens: Counter[str]) -> dict[str, str]:
        """Reads an unknown word as its stem, or as a commoner word that is one letter away."""
        ranked = sorted(tokens, key=lambda token: (-tokens[token], token))
        known = [token for token in ranked if token in self._table.rows]
        unknown = [token for token in ranked if token not in self._table.rows and _is_long(token)]
        if not unknown:
            return {}
        usual: dict[str, tuple[int, str]] = {}
        for rank, word in enumerate(filter(_is_long, known + sorted(self._table.labelled))):
            for key in _shortenings(word):
                usual.setdefault(key, (rank, word))
        spellings = {}
        for token in unknown:
            stem = _ENDING.sub(lambda ending: "y" * bool(ending["y"]), token)
            if len(stem) > 3 and stem in self._table.rows:
                spellings[token] = stem
            elif found := [usual[key] for key in _shortenings(token) if key in usual]:
                spellings[token] = min(found)[1]
            else:
                usual |= dict.fromkeys(_shortenings(token), (len(usual), token))
        return spellings


def _is_long(token: str) -> bool:
    return len(token) in _RESPELT_LENGTHS and token.isalpha()


def _shortenings(word: str) -> list[str]:
    """Two words share one of these if a letter was added, left out, changed or moved."""
    return [word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))]


def _join(terms: Iterable[str]) -> str:
    return _SPACE_IN_CHINESE.sub("", " ".join(terms))
