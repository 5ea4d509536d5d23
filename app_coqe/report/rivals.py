"""Which names in a file are rivals, and which reviews name one without a verdict."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from modeling_coqe.sentences import split_sentences
from names_coqe import NameFinder
from names_coqe.parts import split

from .entries import HEAD_TO_HEAD, Entry, Mention, Review, Side
from .evidence import Evidence
from .sides import Sides, Span

# Reviewers name a rival to judge it. A shop, a host or a plain word is named far more than judged.
_SURE = 0.8
_USUAL_SHARE = 0.2
_PRIOR_SHARE, _PRIOR_MENTIONS = 0.1, 3
_MIN_SHARE, _MIN_SHARE_TO_LOOK_UP = 0.02, 0.05
# In log odds, fitted on the dev domains: for that share, and for a brand that the file reviews.
_SHARE_WEIGHT, _REVIEWED_BRAND = 0.9, 0.8


class Rivals:
    """Looks up, in every review, each name that has a verdict in some."""

    def __init__(self, read: list[tuple[Review, Sides]]) -> None:
        self._sure: Counter[str] = Counter()
        meanings: dict[str, Counter[Side]] = defaultdict(Counter)
        for review, sides in read:
            judged = [(sides.named(name), score) for name, score in _judged(review, sides)]
            judged = [one for one in judged if one[0].product not in ("", sides.reviewed)]
            self._sure.update({side.product for side, score in judged if score >= _SURE})
            for side, _ in judged:
                meanings[side.typed][side] += 1
        self._side_of = {
            typed: max(sides, key=lambda side: (sides[side], side.product))
            for typed, sides in meanings.items()
        }
        find = NameFinder(sorted(meanings))
        self._places = [(review, self._first_places(sides, find)) for review, sides in read]
        self._named = Counter(product for _, places in self._places for product in places)
        self._brand_of = read[0][1].catalogue.brand_of if read else {}
        reviewed = {sides.reviewed for _, sides in read}
        self._reviewed = (reviewed | {self._brand_of.get(one, "") for one in reviewed}) - {""}
        self.bystanders = {
            product
            for product in self._named.keys() - self._reviewed
            if self._share(product) < _MIN_SHARE
        }

    def credit(self, product: str) -> float:
        """What the rest of the file adds to the log odds of a verdict on this name."""
        if product in self._reviewed:
            return _REVIEWED_BRAND
        by_share = _SHARE_WEIGHT * math.log(self._share(product) / _USUAL_SHARE)
        return by_share + _REVIEWED_BRAND * (self._brand_of.get(product) in self._reviewed)

    def _share(self, product: str) -> float:
        """Of the other reviews that name it, because a verdict cannot vouch for itself."""
        sure, named = (max(0, counts[product] - 1) for counts in (self._sure, self._named))
        return (sure + _PRIOR_SHARE * _PRIOR_MENTIONS) / (max(named, sure) + _PRIOR_MENTIONS)

    def _first_places(self, sides: Sides, find: NameFinder) -> dict[str, tuple[Side, int, int]]:
        places: dict[str, tuple[Side, int, int]] = {}
        own = (sides.reviewed, sides.catalogue.brand_of.get(sides.reviewed))
        for spelling, start, end in find(sides.text):
            side = self._side_of[spelling]
            if side.product not in own and split(spelling).key not in split(sides.reviewed).key:
                places.setdefault(side.product, (side, start, end))
        return places

    def mentions(self, entries: list[Entry]) -> Iterator[Mention]:
        pairs = [entry for entry in entries if entry.section == HEAD_TO_HEAD]
        rivals = {side.product for entry in pairs for side in entry.sides}
        rivals = {product for product in rivals if self._share(product) >= _MIN_SHARE_TO_LOOK_UP}
        judged = {(id(entry.review), side.product) for entry in pairs for side in entry.sides}
        for review, places in self._places:
            for product, (side, start, end) in places.items():
                if product in rivals and (id(review), product) not in judged:
                    evidence = _evidence(review.record or {}, start, end)
                    typed = evidence.text[start:end]
                    yield Mention(review, replace(side, typed=typed), evidence)


def _judged(review: Review, sides: Sides) -> list[tuple[Span, float]]:
    record = review.record or {}
    if "verdicts" in record:
        return [(one["name"], one["score"]) for one in record["verdicts"]]
    spans = (one[role] for one in record.get("quintuples", ()) for role in ("subject", "object"))
    return [(name, 1.0) for span in spans for name in sides.names_in(span)]


def _evidence(record: dict, start: int, end: int) -> Evidence:
    sentences = split_sentences(record["text"])
    first, last = next((one for one in sentences if start < one[1]), sentences[-1])
    name = {"text": record["text"][start:end], "start": start, "end": end}
    sentence = {"start": min(first, start), "end": max(last, end)}
    return Evidence.of(record, {"object": name, "sentence": sentence})
