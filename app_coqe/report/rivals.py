"""Which names in a file are rivals, and which reviews name one without a verdict."""

from collections import Counter
from collections.abc import Iterator

from modeling_coqe.sentences import split_sentences
from names_coqe import NameFinder

from .entries import HEAD_TO_HEAD, Entry, Mention, Review
from .evidence import Evidence
from .sides import Sides, Span

# Reviewers name a rival to judge it. A shop, a host or a plain word is named far more than judged.
_MIN_JUDGED_SHARE = 0.06
_MIN_MENTIONS_TO_TELL = 12


class Rivals:
    """Looks up, in every review, each name that has a verdict of `least` or more in some."""

    def __init__(self, read: list[tuple[Review, Sides]], least: float) -> None:
        judged = Counter(name for review, sides in read for name in _judged(review, sides, least))
        spellings = {
            name["text"]
            for _, sides in read
            for name in sides.names
            if sides.named(name).product in judged
        }
        find = NameFinder(spellings)
        self._named = [(review, sides, _first_places(sides, find)) for review, sides in read]
        named = Counter(product for *_, places in self._named for product in places)
        reviewed = {sides.reviewed for _, sides in read}
        makers = {sides.catalogue.brand_of.get(sides.reviewed) for _, sides in read}
        self.bystanders = {
            product
            for product, count in judged.items()
            if named[product] >= _MIN_MENTIONS_TO_TELL
            and count < _MIN_JUDGED_SHARE * named[product]
            and product not in reviewed | makers
        }

    def mentions(self, entries: list[Entry]) -> Iterator[Mention]:
        pairs = [entry for entry in entries if entry.section == HEAD_TO_HEAD]
        rivals = {side.product for entry in pairs for side in entry.sides}
        judged = {(id(entry.review), side.product) for entry in pairs for side in entry.sides}
        for review, sides, places in self._named:
            for product, span in places.items():
                if product in rivals and (id(review), product) not in judged:
                    yield Mention(review, sides.named(span), _evidence(review.record or {}, span))


def _judged(review: Review, sides: Sides, least: float) -> set[str]:
    record = review.record or {}
    if "verdicts" in record:
        names = [one["name"] for one in record["verdicts"] if one["score"] >= least]
    else:
        names = sides.names
    return {sides.named(name).product for name in names} - {"", sides.reviewed}


def _first_places(sides: Sides, find: NameFinder) -> dict[str, Span]:
    places: dict[str, Span] = {}
    for start, end in find(sides.text):
        span = {"text": sides.text[start:end], "start": start, "end": end}
        places.setdefault(sides.named(span).product, span)
    own = ("", sides.reviewed, sides.catalogue.brand_of.get(sides.reviewed))
    return {product: span for product, span in places.items() if product not in own}


def _evidence(record: dict, name: Span) -> Evidence:
    sentences = split_sentences(record["text"])
    start, end = next((one for one in sentences if name["start"] < one[1]), sentences[-1])
    sentence = {"start": min(start, name["start"]), "end": max(end, name["end"])}
    return Evidence.of(record, {"object": name, "sentence": sentence})
