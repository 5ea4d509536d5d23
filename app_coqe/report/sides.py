"""Decides who the two sides of a comparison are, and so which section it belongs in."""

import re
from dataclasses import dataclass, replace
from typing import Any

from .catalogue import Catalogue
from .entries import EXPECTATION, FIELD, HEAD_TO_HEAD, UNNAMED_PRODUCT, UNRESOLVED, Side
from .evidence import plain, sentence_bounds, words_of
from .names import Name
from .wording import fold, phrases

_LEADING = phrases("determiners", "this", "earlier", "field", "unclear").pattern
LEAD = re.compile(rf"(?:{_LEADING}[ '’]*)+$")


@dataclass(frozen=True)
class Sides:
    catalogue: Catalogue
    aliases: dict[str, Side]
    aspect: re.Pattern[str]

    def name(self, span: dict[str, Any]) -> Name:
        return self.catalogue.reader.in_phrase(plain(span["text"]))

    def both(self, text: str, quintuple: dict[str, Any], reviewed: str) -> tuple[Side, Side]:
        """The subject and the object of a comparison in a review of `reviewed`."""
        spans = quintuple["subject"], quintuple["object"]
        subject, other = (span and self._written(text, span, reviewed) for span in spans)
        if not quintuple["object"]:
            other = self._absent_object(text, quintuple, subject, reviewed)
        # In "the smallest camera I have seen", the object is a kind of thing, if there is one.
        is_superlative = phrases("superlative").search(fold(words_of(quintuple, "opinion")))
        if is_superlative and not (other and (other.product or other.section == EXPECTATION)):
            other = Side(section=FIELD)
        position = (quintuple["opinion"] or sentence_bounds(text, quintuple))["start"]
        starts = [span["start"] if span else position for span in spans]
        return (
            subject or self._implied(text[: starts[0]], other, reviewed),
            other or self._implied(text[: starts[1]], subject, reviewed),
        )

    def _written(self, text: str, span: dict[str, Any], reviewed: str) -> Side | None:
        """What the words say by themselves. None for words such as "it", which lean on others."""
        typed = plain(span["text"])
        words = fold(typed)
        lead = LEAD.search(fold(plain(text[max(0, span["start"] - 30) : span["start"]])))
        phrase = f"{lead[0]} {words}" if lead else words
        if alias := next((key for key in (fold(phrase), words) if key in self.aliases), ""):
            return replace(self.aliases[alias], typed=typed, alias=alias)
        name = self.name(span)
        is_plain = name.code or not (lead and phrases("field", "earlier").search(lead[0]))
        if is_plain and (product := self.catalogue.spelled_out(words)):
            return Side(product, typed=typed)
        if not name.code:
            if phrases("pronouns").fullmatch(words):
                return None
            if phrases("expectation").search(words) and not name:
                return Side(section=EXPECTATION)
            if phrases("unclear").search(phrase):
                return Side(section=UNRESOLVED)
            if phrases("field").search(phrase):
                return Side(section=FIELD)
            own = not name or self.catalogue.is_called(reviewed, name)
            earlier = phrases("earlier").search(phrase) or re.match(r"an? ", phrase)
            own_brand = name.brand and name.brand == self.catalogue.brand_of.get(reviewed)
            if (own or own_brand) and not earlier and phrases("this").search(phrase):
                return Side(reviewed, inferred=True)
            if not name and not earlier and self._is_part(words, reviewed):
                return None
            if own and (earlier or not name):
                return Side(section=UNRESOLVED, typed=typed)
            # "The Canon", in a review of a Canon. Without the article it is the brand.
            if own and (name.words or lead) and self.catalogue.match(name, reviewed) != reviewed:
                return Side(reviewed, inferred=True)
        if product := self.catalogue.match(name, reviewed):
            return Side(product, typed=typed)
        return Side(section=UNRESOLVED, typed=typed)

    def _is_part(self, words: str, reviewed: str) -> bool:
        """Whether the words are only "the camera" or "the battery"."""
        for known in self.aspect, phrases("things", "determiners", "pronouns"):
            words = known.sub(" ", words)
        return all(word in fold(reviewed) or word in ("s", "es") for word in words.split())

    def _absent_object(
        self, text: str, quintuple: dict[str, Any], subject: Side | None, reviewed: str
    ) -> Side | None:
        bounds = sentence_bounds(text, quintuple)
        opinion = quintuple["opinion"] or bounds
        nearby = fold(text[max(bounds["start"], opinion["start"] - 8) : opinion["end"] + 30])
        if re.search(rf"(than|比) ?(i |i'd |i had |我)?{phrases('expectation').pattern}", nearby):
            return Side(section=EXPECTATION)
        # With no product column, a name may well be the reviewed product's own.
        rival_named = subject and subject.product not in ("", reviewed)
        return None if rival_named and reviewed != UNNAMED_PRODUCT else Side(section=UNRESOLVED)

    def _implied(self, before: str, opposite: Side | None, reviewed: str) -> Side:
        """The reviewed product, unless the reviewer was last speaking of a third one."""
        reader = self.catalogue.reader
        for word in reversed(reader.split(plain(before[-200:]))):
            name = reader.in_phrase(word)
            if fold(word) == "this" or self.catalogue.is_called(reviewed, name):
                break
            is_opposite = opposite and self.catalogue.is_called(opposite.product, name)
            if (name.brand or name.code) and not (is_opposite or name.model.isdigit()):
                return Side(section=UNRESOLVED)
        return Side(reviewed, inferred=True)


def section_of(subject: Side, other: Side, catalogue: Catalogue) -> str:
    if not (subject.product or other.product):
        return UNRESOLVED
    if not (subject.product and other.product):
        return other.section if subject.product else subject.section
    # Neither one product on both sides, nor a product against its own brand.
    same = subject.product in (other.product, catalogue.brand_of.get(other.product))
    same = same or other.product == catalogue.brand_of.get(subject.product)
    return UNRESOLVED if same else HEAD_TO_HEAD
