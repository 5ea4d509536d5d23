"""The reviewed products, the rivals that reviews name besides, and which one a name means."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .parts import HAN, VARIANTS, Parts, fold, split
from .shelf import Shelf
from .spelling import Speller
from .titles import Title, short_names

# Above this, the model is sure enough that a name which no title has is the reviewed product's.
_OWN = 0.6
# A brand or a line: the "Nikon" of "Nikon D70", the 星河 of "星河C1".
_BEFORE_CODE = re.compile(
    rf"[A-Za-z]{{4,}}(?= [A-Za-z]+-?\d)|{HAN.pattern}{{2,4}}(?= ?[A-Za-z]+\d)"
)
_MAKERS_OF_A_PART = 3
"""What the titles of this many brands list is a chip, a system or a size, and no rival."""
_LINE = 17
"""A brand's line stands within this many characters of a title's start, and features after it."""
_GENERIC = 10
"""A word that ends a name is a plain noun if the reviews have it this many times as often."""


@dataclass(frozen=True, slots=True)
class Use:
    """A name in one review, with the model's chance that it means the reviewed product."""

    typed: str
    reviewed: str
    own: float = 0.0


class Catalogue:
    def __init__(self, products: Sequence[str], uses: Sequence[Use], texts: Sequence[str]) -> None:
        typed = Counter(use.typed for use in uses)
        counts: Counter[str] = Counter()
        for spelling, count in typed.items():
            counts[split(spelling).key] += count
        self._titles = {product: Title(product, split(product)) for product in products}
        self._by_key = {title.name.key: product for product, title in self._titles.items()}
        self._listed, self._rivals = Shelf(), Shelf()
        self._brands: dict[str, str] = {}
        self._series: dict[str, set[str]] = defaultdict(set)
        self._known: dict[tuple[str, str], str] = {}
        self.brand_of: dict[str, str] = {}
        self.short_names = short_names(list(products))
        for title in self._titles.values():
            self._list(title, counts)
        self._spell = Speller(typed, self._listed_spellings(), _generic_words(typed, texts))
        self._spelt = {spelling: self._spell(split(spelling)) for spelling in typed}
        chances: dict[tuple[str, str], list[float]] = defaultdict(list)
        for use in uses:
            chances[self._spelt[use.typed].key, self._maker(use.reviewed)].append(use.own)
        # One more use that is a rival's keeps a single doubtful one from deciding.
        self._own = {key for key, own in chances.items() if sum(own) / (len(own) + 0.5) > _OWN}
        self._add_rivals(Counter(self._spelt[use.typed] for use in uses))
        # In a fixed order, because a new rival is there for the names after it.
        for _, spelling, reviewed in sorted({(-len(u.typed), u.typed, u.reviewed) for u in uses}):
            self.match(spelling, reviewed)

    def _maker(self, product: str) -> str:
        return self.brand_of.get(product) or product

    def _list(self, title: Title, counts: Counter[str]) -> None:
        brand = title.brand(counts)
        brand = self._brands.setdefault(split(brand).key, brand) if brand else ""
        if other := title.other_spelling(brand):
            self._brands[split(other).key] = brand
        self.brand_of[title.product] = brand
        self._listed.add(title)
        for series in _series(title.name):
            self._series[series].add(brand)

    def _listed_spellings(self) -> Iterable[str]:
        for title in self._titles.values():
            words = (title.name.written(index, index + 1) for index in range(title.head))
            yield from (word for word in words if len(word) > 3 and word.isalpha())
            yield title.name.text
        yield from self._brands.values()

    def _add_rivals(self, names: Counter[Parts]) -> None:
        """Fullest first, so that "LX7" joins "Panasonic Lumix LX7"."""
        openings = {
            "".join(n.parts[:end])
            for n in names
            for end in range(2 - n.key.isascii(), len(n.parts))
        }
        for name in names:
            if name.key in openings and not name.has_code and not self._listed.fitting(name):
                self._brands.setdefault(name.key, name.text)
        for opening in sorted({found[0] for n in names if (found := _BEFORE_CODE.match(n.text))}):
            if not self._listed.fitting(split(opening)) and not self._leading_brand(split(opening)):
                self._brands[split(opening).key] = _capitalised(split(opening))
        for name in sorted(names, key=lambda n: (-len(n.parts), -names[n], n.text)):
            if self._leading_brand(name) and name.has_code and not self._find(name, ""):
                self._add_rival(name, self._leading_brand(name))

    def _add_rival(self, name: Parts, brand: str) -> str:
        written = _capitalised(name)
        product = (
            written if self._leading_brand(name) or brand in ("", written) else f"{brand} {written}"
        )
        if product not in self.brand_of:
            self.brand_of[product] = brand
            self._rivals.add(Title(product, split(product)))
        return product

    def _leading_brand(self, name: Parts) -> str:
        openings = ("".join(name.parts[:end]) for end in range(1, len(name.parts) + 1))
        return next(filter(None, map(self._brands.get, openings)), "")

    def match(self, typed: str, reviewed: str) -> str:
        """The product that `typed` means in a review of `reviewed`, or "" if it says too little."""
        if (typed, reviewed) not in self._known:
            name = self._spelt.get(typed) or self._spell(split(typed))
            self._known[typed, reviewed] = self._match(name, reviewed)
        return self._known[typed, reviewed]

    def _match(self, name: Parts, reviewed: str) -> str:
        brand, title = self.brand_of.get(reviewed, ""), self._titles.get(reviewed)
        fit = title.fit(name) if title else None
        sounds_own = (name.key, self._maker(reviewed)) in self._own
        is_brand = name.key in self._brands
        if fit and (fit.exact or sounds_own or is_brand or not name.has_code):
            return reviewed
        if is_brand:
            other = self._brands[name.key]
            return reviewed if other == brand or (sounds_own and not title) else self._brand(other)
        if found := self._find(name, brand):
            return found
        if title and title.has_word_from(name):  # "Mac", in a review of a MacBook
            return reviewed
        if (
            sounds_own
            and self._leading_brand(name) in ("", brand)
            and not (title and name.has_code)
        ):
            return reviewed
        makers = {self.brand_of[title.product] for title in self._listed.fitting(name)}
        if len(makers) >= _MAKERS_OF_A_PART:
            return ""
        if len(name.key) < 2 or (name.key.isdigit() and not brand):
            return ""
        return self._add_rival(name, self._brand_for(name, reviewed))

    def _brand(self, brand: str) -> str:
        """A brand is a rival in its own right, unless a product has just that name."""
        product = self._by_key.get(split(brand).key, brand)
        self.brand_of.setdefault(product, brand)
        return product

    def _find(self, name: Parts, brand: str) -> str:
        """The one known product that fits, looking within `brand` first."""
        listed = self._listed.fitting(name)
        if whole := [t.product for t in listed if t.name.key == name.key]:
            return whole[0]
        # With no code, a name that many products share is their line, and so is "MacBook" alone.
        named = {
            title: fit
            for title, fit in listed.items()
            if fit.exact and fit.end <= title.head and (name.has_code or fit.end == title.head)
        }
        rivals = {
            title: fit
            for title, fit in self._rivals.fitting(name).items()
            if fit.end == len(title.name.parts)
            and (name.has_code or self._is_but_for_brand(name, title))
        }
        is_vague = brand in self._series.get(_own_series(name), ())
        for shelf in (named if name.has_code or len(listed) == 1 else {}, rivals):
            same = [title for title in shelf if brand and self.brand_of[title.product] == brand]
            # In a review of the Canon S30, "S20" is no short form of "Casio EX-S20".
            found = same or [t for t, fit in shelf.items() if not is_vague or t.opens_word(fit)]
            if len(found) == 1 and (same or not name.key.isdigit()):
                return found[0].product
        return ""

    def _is_but_for_brand(self, name: Parts, title: Title) -> bool:
        return title.name.key in (name.key, split(self.brand_of[title.product]).key + name.key)

    def _brand_for(self, name: Parts, reviewed: str) -> str:
        if leading := self._leading_brand(name):
            return leading
        own, series = self.brand_of.get(reviewed, ""), _own_series(name)
        line = _BEFORE_CODE.match(name.text)
        fitting = self._listed.fitting(name) or self._listed.fitting(split(line[0] if line else ""))
        makers = {
            self.brand_of[title.product]
            for title, fit in fitting.items()
            if title.name.spans[fit.start][0] < _LINE
        }
        kin = self._series.get(series, set())
        if own and (own in kin or name.key.isdigit()):
            return own
        # One letter is anybody's series, and so is a line that several brands have.
        makers = makers or (kin if len(series) > 1 else set())
        if makers or name.has_code or len(name.parts) > 1 and name.key.isascii():
            return min(makers) if len(makers) == 1 else ""
        return _capitalised(name)

    def include(self, written: str) -> str:
        """The product that the analyst means by `written`, added as a rival if it is new."""
        name = split(written)
        same = (product for product in self.brand_of if fold(product) == fold(written))
        if found := next(same, "") or (name.parts and self._find(name, "")):
            return found
        self.brand_of[written] = self._brand_for(name, "") if name.parts else ""
        self._rivals.add(Title(written, name))
        return written


def _own_series(name: Parts) -> str:
    """The letters that a code begins with: "FZ" of "FZ200", 小新 of "小新14"."""
    return re.match(r"\D*", name.key)[0] if name.has_code else ""  # type: ignore[index]


def _series(name: Parts) -> Iterable[str]:
    pairs = zip(name.parts, name.parts[1:], strict=False)
    return (one for one, other in pairs if other.isdigit() and one.isascii() and one.isalpha())


def _capitalised(name: Parts) -> str:
    def capitals(found: re.Match[str]) -> str:
        word = found[0]
        return word.upper() if len(word) < 3 and word not in VARIANTS else word.capitalize()

    return re.sub(r"[a-z]+", capitals, name.text) if name.text.islower() else name.text


def _generic_words(typed: Counter[str], texts: Sequence[str]) -> set[str]:
    """Words such as "bank" and 手机, which follow a name without being part of it."""
    endings: Counter[str] = Counter()
    for spelling, count in typed.items():
        parts = split(spelling).parts
        tails = {"".join(parts[-size:]) for size in (1, 2, 3) if len(parts) > size}
        endings.update(
            {t: count for t in tails if t.isalpha() and len(t) >= 3 - bool(HAN.match(t))}
        )
    sample = " ".join(texts[:: 1 + len(texts) // 2000]).casefold()
    scale = 1 + len(texts) // 2000
    return {
        word for word, count in endings.items() if scale * sample.count(word) >= _GENERIC * count
    }
