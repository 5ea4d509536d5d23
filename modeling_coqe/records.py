"""Quintuples in the record shape, with offsets into the review."""

from typing import Any

from .decoding import Candidate
from .settings import PREFERENCES, Settings
from .tagging import ELEMENTS
from .tokenizing import Span, Window

Record = dict[str, Any]


def quintuple_record(text: str, window: Window, candidate: Candidate, settings: Settings) -> Record:
    quintuple: Record = {
        name: words and _span_record(text, window.characters(words))
        for name, words in zip(ELEMENTS, candidate.elements, strict=True)
    }
    if len(parts := _opinion_parts(candidate)) > 1:
        quintuple["opinion"]["parts"] = [
            _span_record(text, window.characters(part)) for part in parts
        ]
    label, outcome = (
        settings.preferences[candidate.preference],
        settings.outcomes[candidate.preference],
    )
    quintuple["preference"] = label
    if PREFERENCES.get(label) != outcome:
        quintuple["outcome"] = outcome
    start, end = window.sentence.span
    quintuple["score"] = round(settings.score(candidate.evidence), 3)
    quintuple["sentence"] = {"start": start, "end": end}
    return quintuple


def reading_order(quintuple: Record) -> list[int]:
    return [quintuple[name]["start"] if quintuple[name] else -1 for name in reversed(ELEMENTS)]


def _span_record(text: str, span: Span) -> Record:
    return {"text": text[span[0] : span[1]], "start": span[0], "end": span[1]}


def _opinion_parts(candidate: Candidate) -> list[Span]:
    """An opinion that wraps around another element, as 没有…好 does, is discontinuous."""
    *roles, opinion = candidate.elements
    if opinion is None:
        return []
    parts, (first, last) = [], opinion
    for role in sorted(filter(None, roles)):
        if first < role[0] and role[1] < last:
            parts.append((first, role[0] - 1))
            first = role[1] + 1
    return [*parts, (first, last)]
