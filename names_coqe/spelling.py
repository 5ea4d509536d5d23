"""Misspelt, masked and shortened names, and the usual spelling that each stands for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

from .parts import HAN, VARIANTS, Parts, split

_MUCH_COMMONER = 3
_MIN_LETTERS = 4
# Chinese reviewers hide a rival's name from the shop's filter: 某果, 万*, 海r.
_MASK = re.compile(rf"某|\*|(?<={HAN.pattern})[a-z]$|^x(?={HAN.pattern})")


class Speller:
    """`typed` counts the reviewers' spellings. Those of `listed` are right, however rare."""

    def __init__(self, typed: Counter[str], listed: Iterable[str], generic: set[str]) -> None:
        self._generic = generic
        self._uses: Counter[str] = Counter()
        self._word_uses: Counter[str] = Counter()
        self._usual: dict[str, Parts] = {}
        for spelling, count in sorted(typed.items(), key=_best_written):
            self._uses[split(spelling).key] += count
            self._word_uses.update(dict.fromkeys(split(spelling).parts, count))
            self._usual.setdefault(split(spelling).key, split(spelling))
        self._listed = {split(name).key: split(name) for name in listed}
        self._usual |= self._listed
        self._short_forms: dict[str, set[str]] = defaultdict(set)
        self._by_digits: dict[str, list[str]] = defaultdict(list)
        for key, name in self._usual.items():
            if key in self._listed or self._uses[key] > 1:
                self._by_digits[_digits(key)].append(key)
                for form in _short_forms(name):
                    self._short_forms[form].add(key)

    def __call__(self, name: Parts) -> Parts:
        if better := self._better(name):
            return self(self._usual[better])
        words = re.sub(r"[^\W\d_]{5,}", lambda found: self._word(found[0]), name.text)
        return split(words) if split(words).key != name.key else self._usual.get(name.key, name)

    def _word(self, word: str) -> str:
        """The "Cannon" of "Cannon G6" is misspelt. The "Steam" of "Steam Deck" is no "Stream"."""
        uses = self._word_uses[word.casefold()]
        if not word.isascii() or word.casefold() in self._listed:
            return word
        found = (key for key in self._misspelt(split(word)) if key in self._listed)
        likely = (key for key in found if uses <= max(1, self._word_uses[key] / _MUCH_COMMONER))
        return next((self._listed[key].text for key in likely), word)

    def _better(self, name: Parts) -> str:
        if name.key in self._listed:
            return ""
        rank = self._rank(name.key)
        for found in (self._unmasked, self._without_generic, self._spelt_out, self._misspelt):
            if keys := [key for key in found(name) if self._rank(key) > rank]:
                return max(keys, key=lambda key: (self._uses[key], key))
        return ""

    def _rank(self, key: str) -> tuple[bool, bool, int, int]:
        """Each step leads to a higher rank, so that no chain of them goes round."""
        return key in self._listed, not _MASK.search(key), self._uses[key], -len(key)

    def _unmasked(self, name: Parts) -> Iterator[str]:
        if 1 < len(name.parts) == len(name.key) and _MASK.search(name.key) and HAN.search(name.key):
            pattern = re.compile(HAN.pattern.join(map(re.escape, _MASK.split(name.key))))
            yield from filter(pattern.fullmatch, self._usual)

    def _without_generic(self, name: Parts) -> Iterator[str]:
        """ "Starling Bank" is "Starling", and "MacBooks" are "MacBook"."""
        for end in range(1, len(name.parts)):
            rest = "".join(name.parts[end:])
            is_plural = rest == "s" and not name.parts[end - 1].isdigit()
            # Chinese has no spaces, so the model may take one character too many.
            is_slip = len(rest) == 1 < end and bool(HAN.match(rest))
            short = "".join(name.parts[:end])
            is_generic = rest in self._generic and rest not in VARIANTS and rest not in self._listed
            if is_plural or is_generic or is_slip:
                is_usual = self._uses[short] >= max(1, 2 * self._uses[name.key] + is_slip)
                yield from [short] * (is_usual or short in self._listed)
        if re.search(r"[a-z]{3}s$", name.key) and name.key[:-1] in self._usual:
            yield name.key[:-1]
        if name.key.isalpha() and f"{name.key}s" in self._usual:  # "Lloyd's"
            yield f"{name.key}s"

    def _spelt_out(self, name: Parts) -> Iterator[str]:
        if len(fuller := self._short_forms.get(name.key, set())) == 1:
            yield from fuller

    def _misspelt(self, name: Parts) -> Iterator[str]:
        """Digits and short words must agree: a G6 is no G7, and a Rebel XT no Rebel XTi."""
        letters = sum(len(part) for part in name.parts if len(part) > 2 and not part.isdigit())
        letters += len(HAN.findall(name.key)) * 4 // 3
        if letters < _MIN_LETTERS:
            return
        slips = 1 + (letters >= 8 and name.key.isascii())
        others = self._by_digits[_digits(name.key)]
        for key, *_ in process.extract(name.key, others, scorer=OSA.distance, score_cutoff=slips):
            is_commoner = self._uses[key] >= _MUCH_COMMONER * max(1, self._uses[name.key])
            is_listed = key in self._listed and letters > _MIN_LETTERS
            if (is_commoner or is_listed) and not _differ_in_mark(name, self._usual[key]):
                yield key


def _best_written(item: tuple[str, int]) -> tuple[bool, int, str]:
    return item[0].islower(), -item[1], item[0]


def _short_forms(name: Parts) -> Iterator[str]:
    """ "Tally" for Tallybank, "BA" for British Airways, "GPay" for Google Pay."""
    if not (name.key.isascii() and name.key.isalpha()):
        return
    first, *rest = name.parts
    if rest:
        yield "".join(part[0] for part in name.parts)
        yield first[0] + "".join(rest)
    else:
        yield from (first[:end] for end in range(_MIN_LETTERS, len(first) - 2))


def _digits(key: str) -> str:
    return " ".join(re.findall(r"\d+", key))


def _differ_in_mark(one: Parts, other: Parts) -> bool:
    marks = [
        {part for part in name.parts if part.isascii() and (len(part) < 4 or part in VARIANTS)}
        for name in (one, other)
    ]
    is_longer = one.parts[:-1] == other.parts or other.parts[:-1] == one.parts
    return marks[0] != marks[1] and (is_longer or min(len(one.parts), len(other.parts)) > 1)
