"""Applies corrections. The page does the same as they are made, in assets/corrections.js."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from .counts import FLIPPED
from .edits import DISMISSED, Corrections
from .entries import UNRESOLVED, Entry, Mention, Placed, Product, Review
from .wording import fold


def with_distinct_ids(entries: list[Entry]) -> list[Entry]:
    """One text that is filed under two products gets an id under each."""
    products = defaultdict(set)
    for entry in entries:
        products[entry.id].add(entry.review.product)
    return [replace(e, id=_long_id(e)) if len(products[e.id]) > 1 else e for e in entries]


def _short_id(entry: Entry) -> str:
    return entry.id.partition("-")[0]


def _long_id(entry: Entry) -> str:
    product = fold(entry.review.product).encode(errors="replace")
    return f"{_short_id(entry)}-{hashlib.blake2b(product, digest_size=3).hexdigest()}"


def match_corrections(written: Corrections, placed: Placed) -> tuple[Corrections, list[str]]:
    """The corrections under this report's own ids and names, and those that match nothing.

    These stay among the corrections, so that saving from the page does not lose them.
    """
    actions, used = {}, set()
    for entry in placed.entries if written.actions else []:
        if keys := [key for key in (_long_id(entry), _short_id(entry)) if key in written.actions]:
            actions[entry.id] = written.actions[keys[0]]
            used.update(keys)
    unused = {key: action for key, action in written.actions.items() if key not in used}

    spelled = {fold(product.short): name for name, product in placed.products.items()}
    spelled |= {fold(name): name for name in placed.products}

    def known(name: str) -> str:
        return name if name in placed.products else spelled.get(fold(name), name)

    # A new name may differ from the old one in case alone.
    renames = {
        known(old): new if known(new) == known(old) else new and known(new)
        for old, new in written.renames.items()
    }
    unknown = renames.keys() - placed.products.keys() - set(renames.values())
    return Corrections(actions | unused, renames), [*unused, *sorted(unknown)]


class Renaming:
    """What each name is called once the renames are followed to their end."""

    def __init__(self, renames: Mapping[str, str], reviewed: Iterable[str]) -> None:
        self._final = {name: _follow(name, renames) for name in renames}
        for name in reviewed:
            if not self(name):
                raise ValueError(
                    f"The corrections dismiss {name!r}, which has reviews of its own. "
                    "Rename it, or leave its rows out of the file."
                )

    def __call__(self, name: str) -> str:
        return self._final.get(name, name)

    def products(self, products: Mapping[str, Product]) -> dict[str, Product]:
        """A name that is merged takes the brand of the other. A new one keeps the brand it had."""

        def brand(old: str) -> str:
            new = self(old)
            return old if new in products and products[new].brand != new else new

        renamed: dict[str, Product] = {}
        for name in sorted(products, key=lambda name: (self(name) != name, name)):
            short = products[name].short if self(name) == name else self(name)
            renamed.setdefault(self(name), Product(short, brand(products[name].brand)))
        return {name: product for name, product in renamed.items() if name != DISMISSED}

    def review(self, review: Review) -> Review:
        renamed = review.product in self._final
        return replace(review, product=self(review.product)) if renamed else review

    def entry(self, entry: Entry) -> Entry:
        if self._final.keys().isdisjoint((entry.product, entry.rival, entry.review.product)):
            return entry
        review, product, rival = self.review(entry.review), self(entry.product), self(entry.rival)
        if not product or (entry.rival and not rival):
            doubt = "dismissed"
        elif product == rival:
            doubt = "one_product"
        else:
            return replace(entry, review=review, product=product, rival=rival)
        return replace(
            entry, review=review, section=UNRESOLVED, product=review.product, rival="", doubt=doubt
        )

    def mention(self, mention: Mention) -> Mention | None:
        review, rival = self.review(mention.review), self(mention.rival.product)
        if rival in (DISMISSED, review.product):
            return None
        return replace(mention, review=review, rival=replace(mention.rival, product=rival))


def _follow(name: str, renames: Mapping[str, str]) -> str:
    path = [name]
    while (following := renames.get(path[-1], path[-1])) != path[-1]:
        if following in path:
            circle = " → ".join([*path, following])
            raise ValueError(f"The corrections rename in a circle: {circle}. Remove one of them.")
        path.append(following)
    return path[-1]


def flipped(entry: Entry) -> Entry:
    return replace(entry, outcome=FLIPPED[entry.outcome])
