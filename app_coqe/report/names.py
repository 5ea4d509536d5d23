"""Reads a product name out of a phrase: its brand, line, model code and variant."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import accumulate
from typing import TypeVar

from .wording import HAN, PHRASES, WORDS, any_of, phrases, read_toml, split_list, tidy

Found = TypeVar("Found")
ATOM = re.compile(r"[^\W\d_]+|\d+")
LATIN = r"[0-9A-Za-zÀ-ɏ]+"
VARIANTS = frozenset(PHRASES["variants"])
ROMAN = {"2": "II", "3": "III", "4": "IV"}
_APART = r"(?<![a-z\d])(?<![a-z]-)(?<!\d/)"  # not the end of a code, as in "K-1" or "D40/50"
QUANTITY = re.compile(
    rf"{_APART}(?:\d+(?:w-?|x)\d+|\d[\d.,/-]*[ -]?{phrases('units').pattern}"
    r"|f?\d+(?:[.,/-]\d+)+[a-z]*|(?:480|720|1080)[pi]\b|(?<!\w)\d+x\b)"
    r"|(?:\$|\biso ?|\bf/)[\d.,]+",
    re.IGNORECASE,
)
EVERYDAY = frozenset(
    word for kind, words in PHRASES.items() if kind not in ("variants", "units") for word in words
)


def key(word: str) -> str:
    return "".join(ATOM.findall(word)).casefold()


@dataclass(frozen=True)
class Name:
    brand: str = ""
    words: frozenset[str] = frozenset()
    code: tuple[str, ...] = ()  # "DSC-P10" is ("dsc", "p", "10")
    variants: frozenset[str] = frozenset()
    several: bool = False
    spelling: str = field(default="", compare=False)

    def __bool__(self) -> bool:
        return bool(self.brand or self.words or self.code)

    @property
    def model(self) -> str:
        return "".join(self.code)

    @property
    def is_bare_number(self) -> bool:
        return self.model.isdigit() and not (self.brand or self.words)

    def tails(self) -> list[str]:
        """The short forms of the code. "P10" is one for "DSC-P10"; "D10" is none for "SD10"."""
        return list(accumulate(reversed(self.code), lambda tail, atom: atom + tail))

    def fits(self, full: "Name") -> bool:
        """Whether this could be a short form of `full`."""
        if self.brand and full.brand and self.brand != full.brand:
            return False
        if not self.code:
            exact = self.variants == full.variants or not (self.words or self.variants)
            return (
                exact and self.words <= full.words and bool(self.words or self.brand and full.brand)
            )
        # A brand and a lettered code settle it: the "Canon ELPH S400" is the "PowerShot S400".
        settled = bool(self.brand and full.brand) and self.model[0].isalpha()
        same_line = settled or self.words <= full.words
        longer = len(full.model) > 4 and full.model[0].isalpha() and full.model in self.tails()
        same_code = self.model in full.tails() or longer  # "MVC-CD300" is the "CD300"
        return same_line and same_code and self.variants == full.variants


class NameReader:
    """Knows the listed brands, those of `titles`, and the words that `texts` capitalise."""

    def __init__(
        self, titles: Iterable[str], texts: Iterable[str], aspect: re.Pattern[str], chinese: bool
    ) -> None:
        self._aspect = aspect
        self.in_phrase = lru_cache(50_000)(lambda phrase: self._read(self.split(phrase)))
        self._brands: dict[str, str] = {}
        self._lines: dict[str, tuple[str, str]] = {}  # with their brands
        for brand, entry in read_toml(WORDS / "brands.toml").items():
            spellings, _, lines = entry.partition("|")
            names = [brand, *split_list(spellings)]
            label = next(filter(HAN.search, names), brand) if chinese else brand
            self._brands |= dict.fromkeys(map(key, names), label)
            for line in split_list(lines):
                self._lines[key(line.split("=")[0])] = (label, line.split("=")[-1].strip())
        self._title_words: set[str] = set()
        self._index_chinese()
        for title in titles:
            self._learn(title)
        self._index_chinese()
        self._uses = Counter(word for text in texts for word in re.findall(LATIN, text))

    def _index_chinese(self) -> None:
        known = [*self._brands, *self._lines, *self._title_words, *EVERYDAY, *VARIANTS]
        chinese = any_of(filter(HAN.search, known)).pattern[1:-1]
        unknown = rf"(?:(?!{chinese}){HAN.pattern})+"
        self._word = re.compile(rf"{chinese}|{unknown}|{LATIN}(?:-{LATIN})*")

    def _learn(self, title: str) -> None:
        words = [word for word in self.split(title) if key(word) not in EVERYDAY]
        self._title_words |= {key(word) for word in words if word.replace("-", "").isalpha()}
        if words and words[0].isalpha() and len(words[0]) > 1 and not self.title(title).brand:
            self._brands[key(words[0])] = words[0]

    def split(self, text: str) -> list[str]:
        """The words of `text` without its quantities, with each model code as one word."""
        text = QUANTITY.sub(" ", tidy(text))
        text = re.sub(
            r"(?i)(?:mark|mk) ?([234]|i[iv]+)\b",
            lambda match: " " + ROMAN.get(match[1], match[1]),
            text,
        )
        text = re.sub(r"(?i)(\d[a-hj-z]?)(iii|ii|iv)\b", r"\1 \2", text)  # A7Rii
        text = re.sub(r"\b(?!HP|LG|SE|I )([A-Z]{1,2}) (?=\d)", r"\1", text)  # SD 550
        text = re.sub(r"(?<=\d) ([XSR])\b(?!-)", r"\1", text)  # G7 X
        text = re.sub(r"(?<=[a-z\d])\+", " Plus", text)
        return [part for word in self._word.findall(text) for part in self._unglue(word)]

    def _unglue(self, word: str) -> list[str]:
        """Parts "iphone7plus" into line, code and variant."""
        atoms = ATOM.findall(word)
        if len(atoms) > 1 and key(word) not in self._lines:
            first, last = key(atoms[0]), key(atoms[-1])
            if first in self._brands or first in self._lines or first in VARIANTS - {"v"}:
                return [atoms[0], *self._unglue(word[len(atoms[0]) :].lstrip("-"))]
            if last in VARIANTS and atoms[-2].isdigit():
                return [word[: -len(atoms[-1])].rstrip("-"), atoms[-1]]
        return [word]

    def title(self, title: str) -> Name:
        """The name in a catalogue entry, where whatever follows the model only describes it."""
        words = self.split(title)
        end = next((i + 1 for i, word in enumerate(words) if _is_code(word)), len(words))
        while end < len(words) and key(words[end]) in VARIANTS:
            end += 1
        return replace(self._read(words[:end], in_title=True), several=False)

    def _read(self, words: list[str], in_title: bool = False) -> Name:
        brands, line, codes, variants, kept = [], set(), [], set(), []
        has_others = False
        for word, following in zip(words, [*words[1:], ""], strict=False):
            word_key = key(word)
            if brand := _look_up(self._brands, word_key):
                brands.append(word := brand)
            elif listed := _look_up(self._lines, word_key):
                brands.append(listed[0])
                line.add(key(word := listed[1]))
            elif word.isdigit() and brands and has_others:  # 途观加95 is about petrol
                continue
            elif _is_code(word):
                codes.append(tuple(ATOM.findall(word.casefold())))
                word = word.upper() if word.islower() else word
            elif word_key in VARIANTS:
                variants.add(word_key)
                word = word.upper() if set(word_key) <= set("ivse") else word.capitalize()
            elif (
                word_key in PHRASES["things"]
                and HAN.search(word)
                and brands
                and following.isdigit()
            ):
                line.add(word_key)  # 小米平板2 is not 小米2
            elif word_key in EVERYDAY:
                continue
            elif in_title or self._is_proper(word, following, bool(brands) and not codes):
                line.add(word_key)
            else:
                has_others = True
                continue
            kept.append(word)
        if has_others and not (brands or codes or line <= self._title_words):
            return Name()  # "Lumora" may be a brand, but "the Bayer sensor" is a thing.
        spelling = re.sub(
            rf"(?<={HAN.pattern}) (?={HAN.pattern})", "", " ".join(dict.fromkeys(kept))
        )
        several = len(set(brands)) > 1 or len(set(codes)) > 1
        brand, code = next(iter(brands), ""), next(iter(codes), ())
        return Name(brand, frozenset(line), code, frozenset(variants), several, spelling)

    def _is_proper(self, word: str, following: str, after_brand: bool) -> bool:
        if self._aspect.search(word.casefold().replace("-", " ")):
            return word.istitle() and following.isdigit()  # Pixel 7
        in_titles = key(word) in self._title_words
        if HAN.search(word):
            before_code = _is_code(following) and re.match(r"\D|\d{3}", following)
            return in_titles or (len(word) in (2, 3) and bool(before_code))
        if word.islower():
            return in_titles and (after_brand or _is_code(following))
        if in_titles or (after_brand and len(word) < 4):  # Rebel XT
            return True
        is_title = word[0].isupper() and not word.isupper()
        return is_title and self._uses[word] > 2 * self._uses[word.lower()]


def _is_code(word: str) -> bool:
    return any(map(str.isdigit, word)) and key(word) not in EVERYDAY


def _look_up(names: dict[str, Found], word: str) -> Found | None:
    return names.get(word) or names.get(word.removesuffix("s"))
