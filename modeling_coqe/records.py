"""Quintuples, names and verdicts in the record shape, with offsets into the review."""

from bisect import bisect_right
from dataclasses import replace
from typing import Any

from .decoding import Candidate
from .settings import PREFERENCES, Settings
from .tagging import ELEMENTS
from .tokenizing import Span, Window, WordSpan
from .verdicts import Name, Verdict
from .words import is_emoji

Record = dict[str, Any]


def quintuple_record(text: str, window: Window, candidate: Candidate, settings: Settings) -> Record:
    *roles, opinion = candidate.elements
    elements = [
        *(_without_emoji(window, role) for role in roles),
        _without_emoji(window, opinion) or opinion,
    ]
    candidate = replace(candidate, elements=tuple(elements))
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


def name_record(text: str, passage: Window, name: Name) -> Record:
    return _span_record(text, passage.characters(name.words)) | {"own": round(name.own, 2)}


def verdict_record(text: str, passage: Window, verdict: Verdict, sentences: list[Span]) -> Record:
    """`sentences` are the review's. Those that hold a part of the verdict are its evidence."""

    def span(words: WordSpan) -> Record:
        return _span_record(text, passage.characters(words))

    parts = [verdict.name, verdict.against or verdict.name, verdict.cue, *verdict.aspects]
    first, last = (
        sentences[bisect_right(sentences, (span(words)["start"], len(text))) - 1]
        for words in (min(parts), max(parts))
    )
    return {
        "name": span(verdict.name),
        "outcome": verdict.outcome,
        "against": verdict.against and span(verdict.against),
        "aspects": list(map(span, verdict.aspects)),
        "cue": span(verdict.cue),
        "form": verdict.form,
        "score": round(verdict.score, 3),
        "evidence": {"start": first[0], "end": max(last[1], *(span(one)["end"] for one in parts))},
    }


def reading_order(quintuple: Record) -> list[int]:
    return [quintuple[name]["start"] if quintuple[name] else -1 for name in reversed(ELEMENTS)]


def _without_emoji(window: Window, span: WordSpan | None) -> WordSpan | None:
    """An emoji is an unknown word to the model, as a new name is, and so gets into spans."""
    words = window.words
    kept = [i for i in range(span[0], span[1] + 1) if not is_emoji(words[i])] if span else []
    return (kept[0], kept[-1]) if kept else None


def _span_record(text: str, span: Span) -> Record:
    return {"text": text[span[0] : span[1]], "start": span[0], "end": span[1]}


def _opinion_parts(candidate: Candidate) -> list[WordSpan]:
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
