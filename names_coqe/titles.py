"""A product's full name, and which shorter names fit it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from .parts import HAN, VARIANTS, Parts, split

_ENDS_HEAD = re.compile(r"[,，|【\[:：;]|\s[-–/]\s")
_SHORT_ENOUGH = 28
_MAX_BRAND_PARTS = 6


@dataclass(frozen=True)
class Fit:
    start: int
    end: int
    exact: bool
    """False if the title goes on to another model, as "P40 Pro" does after "P40"."""


@dataclass(frozen=True, eq=False)
class Title:
    product: str
    name: Parts

    @cached_property
    def _starts(self) -> dict[str, list[int]]:
        starts: dict[str, list[int]] = {}
        for index, part in enumerate(self.name.parts):
            starts.setdefault(part[0], []).append(index)
        return starts

    def fit(self, name: Parts) -> Fit | None:
        """Whether all of `name` stands in the title, in one piece or several."""
        runs, done = [], 0
        while done < len(name.parts):
            found = max(self._runs(name, done), default=None)
            if found is None:
                return None
            done, start, end = found[0], -found[1], found[2]
            runs.append((start, end))
        if not runs or not all(self._is_word(*run, len(runs)) for run in runs):
            return None
        end = max(end for _, end in runs)
        return Fit(min(runs)[0], end, not self._goes_on(end))

    def has_word_from(self, name: Parts) -> bool:
        words = self.name.parts[: self.head] if len(name.key) > 2 and name.key.isalpha() else ()
        return any(word.startswith(name.key) for word in words)

    def opens_word(self, fit: Fit) -> bool:
        return fit.start == 0 or self.name.gap_before(fit.start) != "-"

    def _runs(self, name: Parts, first: int) -> Iterator[tuple[int, int, int]]:
        """Stretches that spell alike, however they are spaced: "Mac Book" and "MacBook"."""
        parts = self.name.parts
        for start in self._starts.get(name.parts[first][0], ()):
            ours, theirs, end, done = "", "", start, first
            while ours.startswith(theirs) or theirs.startswith(ours):
                if len(ours) <= len(theirs) and end < len(parts):
                    ours, end = ours + parts[end], end + 1
                elif len(ours) > len(theirs) and done < len(name.parts):
                    theirs, done = theirs + name.parts[done], done + 1
                else:
                    break
                # Letters and their number are one code: "G" here and "7" there make no G7.
                cuts_code = name.is_glued(done) and len(name.parts[done - 1]) <= 3
                if ours == theirs and not cuts_code:
                    yield done, -start, end

    def _is_word(self, start: int, end: int, runs: int) -> bool:
        """One Chinese character, or the "7" of "i7", would be found in any long title."""
        part = self.name.parts[start]
        if end - start > 1 or len(part) > 2:
            return True
        return (
            not HAN.match(part) and not self.name.is_glued(start) and (runs > 1 or part.isalpha())
        )

    def _goes_on(self, end: int) -> bool:
        name = self.name
        if end == len(name.parts) or name.gap_before(end) not in ("", " "):
            return False
        following = name.parts[end]
        is_letter = len(following) == 1 and following.isascii() and following.isalpha()
        is_suffix = is_letter and name.parts[end - 1].isdigit() and not name.is_glued(end + 1)
        return following in VARIANTS or name.is_glued(end) or is_suffix

    def brand(self, uses: Counter[str]) -> str:
        """The shortest opening that reviewers use as a name, or else the first word."""
        name = self.name
        first = int(bool(re.fullmatch(r"(19|20)\d\d", "".join(name.parts[:1]))))
        ends = [
            end
            for end in range(first + 1, min(first + _MAX_BRAND_PARTS, len(name.parts)) + 1)
            if not name.is_glued(end) and len("".join(name.parts[first:end])) > 1
        ]
        keys = {end: "".join(name.parts[first:end]) for end in ends}
        counts = {end: uses[key] for end, key in keys.items() if key.isalpha()}
        used = (end for end, count in counts.items() if count >= max(1, max(counts.values()) / 10))
        words = (end for end in ends if self._ends_word(end))
        brand = name.written(first, next(used, 0) or next(words, 0))
        is_whole = len(brand) == len(name.text)
        return brand if is_whole or not any(map(str.isdigit, brand)) else ""

    def _ends_word(self, end: int) -> bool:
        name = self.name
        if end == len(name.parts) or name.gap_before(end).strip("-.'’&"):
            return True
        return bool(HAN.match(name.parts[end - 1])) != bool(HAN.match(name.parts[end]))

    def other_spelling(self, brand: str) -> str:
        """Chinese shops write a brand twice: 海尔（Haier）."""
        found = re.match(rf"{re.escape(brand)} ?\(([^\d()]+)\)", self.name.text)
        return found[1] if brand and found else ""

    @cached_property
    def head(self) -> int:
        """How many parts stand before the description that shops append."""
        name = self.name
        ends = (i for i in range(1, len(name.parts)) if _ENDS_HEAD.search(name.gap_before(i)))
        return next(ends, len(name.parts))


def short_names(products: list[str]) -> dict[str, str]:
    """Each title cut to its opening words, plus whatever tells it from those that open alike."""
    groups: dict[str, list[str]] = {}
    for product in products:
        groups.setdefault(_opening(product), []).append(product)
    shorts = {}
    for opening, group in groups.items():
        shared = Counter(word for product in group for word in set(_words(product)))
        for product in group:
            rarest = min(_words(product), key=lambda w: (w.islower(), shared[w]), default="")
            is_needed = shared[rarest] < len(group) and product != opening
            shorts[product] = f"{opening} … {rarest}" if is_needed else opening
    taken = Counter(shorts.values())
    return {product: short if taken[short] == 1 else product for product, short in shorts.items()}


def _opening(product: str) -> str:
    if _width(product) <= _SHORT_ENOUGH:
        return product
    title = Title(product, split(re.sub(r"\s*[(（][^()（）]*[)）]", " ", product)))
    ends = [
        end
        for end in range(1, title.head + 1)
        if end == title.head or (title.name.gap_before(end) == " " and not title._goes_on(end))
    ]
    fitting = [end for end in ends if _width(title.name.written(0, end)) <= _SHORT_ENOUGH + 4]
    return title.name.written(0, max(fitting or ends[:1], default=0)) or product


def _words(product: str) -> list[str]:
    return re.findall(r"[^\s,，()（）|]+", product)


def _width(text: str) -> int:
    return len(text) + len(HAN.findall(text))
