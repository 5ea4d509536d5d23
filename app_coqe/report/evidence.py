"""A comparison's sentence, cut into highlighted pieces for the page and for notebooks."""

import html
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from app_coqe.terminal import ELEMENTS
from modeling_coqe.markup import PlainText

ROLES = (*ELEMENTS, "extent")
CONTEXT = 400  # characters either side, since text with no punctuation is one long sentence
COLOURS = ("#dbe9ff", "#ffe4c7", "#e9defa", "#fff3ad", "#d9f2e6")


def plain(text: str) -> str:
    """Text as the reviewer saw it, without the shop's HTML tags and entities."""
    if text.isalnum():  # most names are, and there are many
        return text
    return PlainText(text).text.replace("\n", " ")


def words_of(quintuple: dict[str, Any], role: str) -> str:
    span = quintuple.get(role) or {"text": ""}
    return "…".join(plain(part["text"]) for part in span.get("parts") or [span])


def sentence_bounds(text: str, quintuple: dict[str, Any]) -> dict[str, int]:
    return quintuple.get("sentence") or {"start": 0, "end": len(text)}


@dataclass(frozen=True, slots=True)
class Evidence:
    """Where a review says something: `text[start:end]`, which is one sentence or several."""

    text: str  # the whole review
    start: int
    end: int
    spans: dict[str, Any]  # by role, as records have them. Any may be None or left out.
    source: str = ""
    row: int | None = None

    @classmethod
    def of(cls, record: dict[str, Any], quintuple: dict[str, Any]) -> "Evidence":
        bounds = sentence_bounds(record["text"], quintuple)
        origin = record.get("source", ""), record.get("row")
        return cls(record["text"], bounds["start"], bounds["end"], quintuple, *origin)

    def words(self, role: str) -> str:
        return words_of(self.spans, role)

    def pieces(self) -> list[tuple[str, str]]:
        """The passage as (text, role) pieces. Where two elements overlap, the shorter shows."""
        marks = sorted(
            (part["end"] - part["start"], part["start"], part["end"], role)
            for role in ROLES
            if (span := self.spans.get(role))
            for part in span.get("parts") or [span]
        )
        edges = sorted({edge for mark in marks for edge in mark[1:3]}) or [self.start]
        first, last = max(self.start, edges[0] - CONTEXT), min(self.end, edges[-1] + CONTEXT)
        middle = [
            (plain(self.text[start:end]), next((r for _, a, b, r in marks if a <= start < b), ""))
            for start, end in pairwise(sorted({first, *edges, last}))
        ]
        return [("…", "")] * (first > self.start) + middle + [("…", "")] * (last < self.end)

    def quote(self) -> str:
        return "".join(text for text, _ in self.pieces())


@dataclass(frozen=True)
class Highlighted:
    """In a notebook, `Highlighted(record)` shows each comparison with its elements marked."""

    record: dict[str, Any]

    def _repr_html_(self) -> str:
        text = self.record["text"]
        lines = [
            "".join(_mark(*piece) for piece in Evidence.of(self.record, quintuple).pieces())
            + f" → <b>{html.escape(quintuple['preference'])}</b>"
            for quintuple in self.record["quintuples"]
        ] or [f"{html.escape(plain(text))} → <b>no comparison</b>"]
        # These classes keep Jupyter from typesetting "$200 ... $300" as mathematics.
        opening = '<p class="tex2jax_ignore mathjax_ignore" style="line-height:2">'
        return "".join(f"{opening}{line}</p>" for line in lines)


def _mark(text: str, role: str) -> str:
    if not role:
        return html.escape(text)
    style = f"background:{COLOURS[ROLES.index(role)]};color:#111;padding:.2em;border-radius:.3em"
    return f'<mark style="{style}">{html.escape(text)} <small><b>{role}</b></small></mark>'
