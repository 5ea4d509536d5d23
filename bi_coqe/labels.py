"""Between the two views of a sentence: a tag on each word, and marked stretches of text."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from datasets_coqe.bi import BI_ELEMENTS
from datasets_coqe.records import Record

from .tokens import Token

LABELS = tuple(element.upper() for element in BI_ELEMENTS)
REACH = 100  # words on either side of a marker that can belong to its structure


@dataclass(frozen=True)
class Labelling:
    """For each word its element, or else its part of speech; and the rules that fired."""

    tags: list[str]
    trace: list[str]


@dataclass(frozen=True, order=True)
class Mark:
    start: int
    end: int
    label: str

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


def marks_of_tags(tokens: list[Token], tags: list[str]) -> list[Mark]:
    """One mark for each run of words with the same label."""
    marks = []
    for tag, pairs in groupby(zip(tokens, tags, strict=True), key=lambda pair: pair[1]):
        if tag in LABELS:
            run = [token for token, _ in pairs]
            marks.append(Mark(run[0].start, run[-1].end, tag))
    return marks


def marks_of_span(span: Record | None, label: str) -> list[Mark]:
    parts = (span.get("parts") or [span]) if span else []
    return [Mark(part["start"], part["end"], label) for part in parts]


def marks_of_structures(structures: list[Record]) -> set[Mark]:
    return {
        mark
        for structure in structures
        for element in BI_ELEMENTS
        for mark in marks_of_span(structure[element], element.upper())
    }


def tags_of_marks(tokens: list[Token], marks: Iterable[Mark]) -> list[str]:
    """A word takes the label of its middle character. Where marks nest, the shorter wins."""
    widest_first = sorted(marks, key=lambda mark: (mark.start - mark.end, mark))
    label_at = {at: mark.label for mark in widest_first for at in range(mark.start, mark.end)}
    return [label_at.get((token.start + token.end - 1) // 2, token.tag) for token in tokens]
