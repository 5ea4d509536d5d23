"""Matches the names that reviewers type to products."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from .names import Name, NameReader, key
from .wording import HAN, fold

Shelf = dict[str, list[tuple[Name, str]]]  # short form of a code: the products it could mean


class Catalogue:
    """The reviewed products, and the rivals that reviews name besides."""

    def __init__(self, titles: Iterable[str], reader: NameReader) -> None:
        self.reader = reader
        self.brand_of: dict[str, str] = {}
        self._names: dict[str, list[Name]] = defaultdict(list)
        self._products_of: dict[str, list[str]] = defaultdict(list)
        self._listed: Shelf = defaultdict(list)
        self._rivals: Shelf = defaultdict(list)
        self._spelled: dict[str, set[str]] = defaultdict(set)
        for title in titles:
            self._spelled[key(fold(title))].add(title)
            if len(rest := fold(title).split()[1:]) > 1:  # "Model 3" for "Tesla Model 3"
                self._spelled[key("".join(rest))].add(title)
            # "EOS 300D (Digital Rebel / Kiss Digital)" is one product with three names.
            main, *others = map(reader.title, re.split(r"[()（）]| / ", title))
            self._add(self._listed, main, title)
            self._products_of[main.brand].append(title)
            for name in others:
                branded = replace(name, brand=name.brand or main.brand)
                if name.code and not name.is_bare_number:
                    self._add(self._listed, branded, title)
                elif name.words:  # Outside its own reviews, "Rebel" may be any Rebel.
                    self._names[title].append(branded)

    def _add(self, shelf: Shelf, name: Name, product: str) -> None:
        self.brand_of.setdefault(product, name.brand)
        self._names[product].append(name)
        for tail in ["", *name.tails()]:
            shelf[tail].append((name, product))

    def add_rivals(self, mentions: Counter[Name]) -> None:
        """Learns the other products, fullest name first, so that "LX7" joins "Panasonic LX7"."""

        def fullest(name: Name) -> tuple[bool, int, int, str]:
            words = 0 if name.model[:1].isalpha() else len(name.words)
            return not name.brand, -words, -mentions[name], name.spelling

        for name in sorted(mentions, key=fullest):
            known = _fitting(self._listed, name) or self._fitting_rivals(name)
            if name and not (name.several or name.is_bare_number or known):
                self._add(self._rivals, name, _label(name))

    def include(self, written: str) -> str:
        """The product that the analyst means by `written`, added as a rival if it is new."""
        name = self.reader.title(written)
        same = {product for product in self._names if fold(product) == fold(written)}
        found = same or (_fitting(self._listed, name) if name.code or name.words else set())
        if len(found) == 1:
            return min(found)
        self._add(self._rivals, name, written)
        return written

    def spelled_out(self, words: str) -> str | None:
        """The one product whose title is just these words."""
        found = self._spelled.get(key(words), set())
        return min(found) if len(found) == 1 and key(words) else None

    def is_called(self, product: str, name: Name) -> bool:
        return any(name.fits(full) for full in self._names.get(product, []))

    def match(self, name: Name, reviewed: str = "") -> str | None:
        """The row's product, or else the one product that fits. None if that is in doubt."""
        if name.several or (name.is_bare_number and len(name.spelling) < 3):
            return None
        if not (name.code or name.words or name.variants):
            return self._brand_alone(name.brand) if name.brand else None
        if name.code and self.is_called(reviewed, name):
            return reviewed
        listed, rivals = _fitting(self._listed, name), self._fitting_rivals(name)
        if reviewed in listed:
            return reviewed
        brand = self.brand_of.get(reviewed, "")
        same_brand = {p for p in listed | rivals if brand and self.brand_of[p] == brand}
        whole = {p for p in listed | rivals if self._names[p][0].model == name.model}
        if name.is_bare_number:  # It says too little to cross brands, or to stand for a code.
            found = same_brand if brand else whole
        elif len(name.code) > 1 and not name.brand and self._has_series(brand, name):
            found = same_brand & listed or same_brand or whole
        else:
            found = same_brand & listed or listed | same_brand or rivals
        return min(found) if len(found) == 1 else None

    def _brand_alone(self, brand: str) -> str:
        """A brand is a rival in its own right, unless its only product has no further name."""
        self.brand_of.setdefault(brand, brand)
        products = self._products_of[brand]
        is_all = len(products) == 1 and self._names[products[0]] == [Name(brand)]
        return products[0] if is_all else brand

    def _fitting_rivals(self, name: Name) -> set[str]:
        """Rivals have no full name on record, so "iPad" must not be taken for "iPad Nano"."""
        return {
            product
            for product in _fitting(self._rivals, name)
            if (name.code or self._names[product][0].words == name.words)
            and (self.brand_of[product] or not name.brand)
        }

    def _has_series(self, brand: str, name: Name) -> bool:
        """Whether the brand's own codes begin as this one does, as "S30" and "S20" do."""
        products = self._products_of.get(brand, []) if brand else []
        return any(self._names[product][0].code[:-1] == name.code[:-1] for product in products)


def _fitting(shelf: Shelf, name: Name) -> set[str]:
    """The products that `name` fits. Within one brand, an exact fit hides the looser ones."""
    fitting = [(full, product) for full, product in shelf.get(name.model, []) if name.fits(full)]
    exact = [
        (full, product)
        for full, product in fitting
        if full.model == name.model and (name.model[:1].isalpha() or full.words == name.words)
    ]
    if not name.code and any(full.code for full, _ in fitting):
        fitting = exact  # It names a line of numbered models, such as "EOS".
    elif name.model.isdigit() and len(name.model) < 3:
        fitting = [(full, product) for full, product in fitting if full.model == name.model]
    settled = {full.brand for full, _ in exact}
    return {p for full, p in fitting if (full, p) in exact or full.brand not in settled}


def _label(name: Name) -> str:
    lacks_brand = name.brand not in name.spelling and not HAN.search(name.spelling + name.brand)
    return f"{name.brand} {name.spelling}" if lacks_brand else name.spelling
