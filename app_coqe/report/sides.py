"""Decides who the two sides of a comparison are, and so which section it belongs in."""

import re
from collections.abc import Set
from dataclasses import dataclass, replace
from typing import Any

from names_coqe import Catalogue

from .entries import EXPECTATION, FIELD, HEAD_TO_HEAD, PREVIOUS, UNNAMED_PRODUCT, UNRESOLVED, Side
from .evidence import plain, sentence_bounds, words_of
from .wording import fold, phrases

Span = dict[str, Any]

_LEADING = phrases("determiners", "this", "earlier", "field", "unclear").pattern
_LEAD = re.compile(rf"(?:{_LEADING}[ '’]*)+$")
_REACH = 200


@dataclass(frozen=True, slots=True)
class Sides:
    """The sides in one review. `names` are the places where it names something."""

    catalogue: Catalogue
    aliases: dict[str, Side]
    reviewed: str
    text: str
    names: list[Span]
    bystanders: Set[str] = frozenset()
    """Names that are nobody's rival in this file, such as the shop's."""

    def named(self, span: Span) -> Side:
        typed = plain(span["text"])
        if alias := self._alias(span):
            return alias
        product = self.catalogue.match(typed, self.reviewed)
        product = "" if product in self.bystanders else product
        return Side(product, HEAD_TO_HEAD if product else UNRESOLVED, typed=typed)

    def of_verdict(self, verdict: dict[str, Any]) -> tuple[Side, Side]:
        """The name that is judged, and what it is set against."""
        name, reviewed = self.named(verdict["name"]), Side(self.reviewed, inferred=True)
        against = self.named(verdict["against"]) if verdict["against"] else reviewed
        if not (against.product or against.alias):  # a shop or a part, which the product stands for
            against = reviewed
        if name.product != against.product:
            return name, against
        if name.product != self.reviewed:  # two spellings of one rival
            return name, reviewed
        # "Faster than my old Lumora", in a review of a Lumora.
        is_earlier = phrases("earlier").search(self._phrase(verdict["name"]))
        return (Side(section=PREVIOUS, typed=name.typed) if is_earlier else name), against

    def of_quintuple(self, quintuple: dict[str, Any]) -> tuple[Side, Side]:
        """The subject and the object."""
        spans = quintuple["subject"], quintuple["object"]
        subject = spans[0] and self._written(spans[0], is_object=False)
        other = spans[1] and self._written(spans[1], is_object=True)
        if not quintuple["object"]:
            other = self._absent_object(quintuple, subject)
        if not (other and (other.product or other.section in (EXPECTATION, FIELD))):
            other = self._superlative(quintuple) or other
        position = (quintuple["opinion"] or sentence_bounds(self.text, quintuple))["start"]
        starts = [span["start"] if span else position for span in spans]
        return (
            subject or self._implied(starts[0], other),
            other or self._implied(starts[1], subject),
        )

    def names_in(self, span: Span | None) -> list[Span]:
        return [name for name in self.names if span and overlaps(name, span)]

    def _phrase(self, span: Span) -> str:
        """The words with those that lead up to them, such as "my old"."""
        before = self.text[max(0, span["start"] - 30) : span["start"]]
        lead = _LEAD.search(fold(plain(before)))
        return fold(f"{lead[0] if lead else ''} {plain(span['text'])}")

    def _alias(self, span: Span) -> Side | None:
        typed = plain(span["text"])
        keys = (self._phrase(span), fold(typed)) if self.aliases else ()
        key = next((key for key in keys if key in self.aliases), None)
        return replace(self.aliases[key], typed=typed, alias=key) if key else None

    def _written(self, span: Span, is_object: bool) -> Side | None:
        """What the words say by themselves. None for words such as "it", which lean on others."""
        if alias := self._alias(span):
            return alias
        typed, phrase = plain(span["text"]), self._phrase(span)
        named = {side.product: side for side in map(self.named, self.names_in(span))}
        has_code = any(character.isdigit() for side in named.values() for character in side.typed)
        if len(named) > 1 or (phrases("unclear").search(phrase) and not named):
            return Side(section=UNRESOLVED)
        if phrases("field").search(phrase) and not has_code:
            return Side(section=FIELD)
        if named and (has_code or self.reviewed not in named):
            return next(iter(named.values()))
        if phrases("expectation").search(fold(typed)):
            return Side(section=EXPECTATION)
        if phrases("earlier").search(phrase):
            return Side(section=PREVIOUS, typed=typed)
        if named or phrases("this").search(phrase):
            return Side(self.reviewed, inferred=True)
        # "The pictures are better" speaks of the product. "Better than film" does not.
        is_own = phrases("pronouns").fullmatch(fold(typed)) or not is_object
        return (
            None if is_own and not re.match(r"an? ", phrase) else Side("", UNRESOLVED, typed=typed)
        )

    def _superlative(self, quintuple: dict[str, Any]) -> Side | None:
        """A bare "Worst purchase" has no field, as "the best I have owned" does."""
        if not phrases("superlative").search(fold(words_of(quintuple, "opinion"))):
            return None
        bounds = sentence_bounds(self.text, quintuple)
        sentence = fold(self.text[bounds["start"] : bounds["end"]])
        return Side(section=FIELD if phrases("among").search(sentence) else UNRESOLVED)

    def _absent_object(self, quintuple: dict[str, Any], subject: Side | None) -> Side | None:
        bounds = sentence_bounds(self.text, quintuple)
        opinion = quintuple["opinion"] or bounds
        nearby = fold(self.text[max(bounds["start"], opinion["start"] - 8) : opinion["end"] + 30])
        for section, kind in ((EXPECTATION, "expectation"), (PREVIOUS, "earlier")):
            if re.search(rf"(than|比) ?(i |i'd |i had |it |我)?{phrases(kind).pattern}", nearby):
                return Side(section=section)
        # With no product column, a name may well be the reviewed product's own.
        rival_named = subject and subject.product not in ("", self.reviewed)
        return (
            None if rival_named and self.reviewed != UNNAMED_PRODUCT else Side(section=UNRESOLVED)
        )

    def _implied(self, position: int, opposite: Side | None) -> Side:
        """The reviewed product, unless the reviewer was last speaking of a third one."""
        for name in reversed(self.names):
            if position - _REACH <= name["end"] <= position:
                product = self.named(name).product
                since = fold(self.text[name["end"] : position])
                if product == self.reviewed or phrases("this").search(since):
                    break
                if product and product != (opposite and opposite.product):
                    return Side(section=UNRESOLVED)
        return Side(self.reviewed, inferred=True)


def overlaps(one: Span, other: Span) -> bool:
    return one["start"] < other["end"] and other["start"] < one["end"]


def section_of(subject: Side, other: Side, catalogue: Catalogue) -> str:
    if not (subject.product or other.product):
        return UNRESOLVED
    if not (subject.product and other.product):
        return other.section if subject.product else subject.section
    # Neither one product on both sides, nor a product against its own brand.
    same = subject.product in (other.product, catalogue.brand_of.get(other.product))
    same = same or other.product == catalogue.brand_of.get(subject.product)
    return UNRESOLVED if same else HEAD_TO_HEAD
