"""What the gate learns from: labelled sentences and passages, and the full model's answers."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from modeling_coqe.records import Record
from modeling_coqe.tokenizing import ReviewTokenizer, Span, Window

MARKS = OPINION, RIVAL, OWN_NAME, JUDGED, CUE = range(5)
"""What a token may be part of. Learning these teaches the gate where to look."""
UNKNOWN = -1.0

_LIKELY, _SURE = 0.3, 0.5


@dataclass(frozen=True, slots=True)
class Lesson:
    ids: np.ndarray
    cases: np.ndarray
    marks: np.ndarray
    """As [token, mark]."""
    targets: tuple[float, float]
    """Whether it compares, and whether it holds the name of a verdict."""


def sentence_lessons(records: Iterable[Record], tokenize: ReviewTokenizer) -> Iterator[Lesson]:
    for record in records:
        opinions = _offsets(one["opinion"] for one in record["quintuples"])
        windows = tokenize(record["text"], split=False).windows
        for window in windows:
            marks = _marks(window, {OPINION: opinions})
            compares = record["comparative"] if len(windows) == 1 else marks[:, OPINION].any()
            yield _lesson(window, marks, float(compares), UNKNOWN)


def passage_lessons(records: Iterable[Record], tokenize: ReviewTokenizer) -> Iterator[Lesson]:
    for record in records:
        names, verdicts = record["names"], record["verdicts"]
        judged = [(span, one["required"]) for one in verdicts for span in _sides(one, names)]
        spans = {
            RIVAL: [span for name in names if not name["own"] for span in name["spans"]],
            OWN_NAME: [span for name in names if name["own"] for span in name["spans"]],
            JUDGED: [span for span, _ in judged],
            CUE: [one["cue"] for one in verdicts if one["cue"]],
        }
        for window in tokenize(record["text"]).windows:
            held = [1 if required else 0.5 for span, required in judged if _holds(window, span)]
            yield _lesson(window, _marks(window, spans), UNKNOWN, max(held, default=0))


def answered_lessons(
    records: Iterable[Record], tokenize: ReviewTokenizer, threshold: float
) -> Iterator[Lesson]:
    """`records` hold quintuples of any score, so that a near miss is partly a hit.

    Of the verdicts only their absence is taught. On plain reviews many are stray words taken for
    names, and a gate that learnt them would let every rare word through.
    """
    for record in records:
        quintuples, names = record["quintuples"], record.get("names", ())
        judged = _offsets(v["name"] for v in record.get("verdicts", ()) if v["score"] >= _LIKELY)
        spans: dict[int, list[Span]] = {
            OPINION: _offsets(one["opinion"] for one in quintuples if one["score"] >= _LIKELY),
            RIVAL: _offsets(name for name in names if name["own"] < _SURE),
            OWN_NAME: _offsets(name for name in names if name["own"] >= _SURE),
        } | ({} if judged else {JUDGED: [], CUE: []})
        for window in tokenize(record["text"]).windows:
            start = window.sentence.span[0]
            scores = (one["score"] for one in quintuples if one["sentence"]["start"] == start)
            compares = min(1, max(scores, default=0) / max(threshold, 0.01))
            yield _lesson(window, _marks(window, spans), compares, UNKNOWN if judged else 0)


def _sides(verdict: Record, names: list[Record]) -> list[Span]:
    """Of each named side, the mention that is nearest to the cue."""
    cue = verdict["cue"][0] if verdict["cue"] else 0
    mentions = (names[side]["spans"] for side in verdict["sides"] if side is not None)
    return [min(spans, key=lambda span: abs(span[0] - cue)) for spans in mentions if spans]


def _offsets(spans: Iterable[Record | None]) -> list[Span]:
    return [(span["start"], span["end"]) for span in spans if span]


def _holds(window: Window, span: Span) -> bool:
    start, end = window.sentence.span
    return start <= span[0] < end


def _marks(window: Window, spans: dict[int, list[Span]]) -> np.ndarray:
    marks = np.full((len(window.ids), len(MARKS)), UNKNOWN, dtype=np.int8)
    for mark, some in spans.items():
        marks[:, mark] = 0
        for start, end in (span for span in some if _holds(window, span)):
            first = bisect_right(window.word_spans, start, key=lambda word: word[1])
            after = bisect_left(window.word_spans, end, key=lambda word: word[0])
            marks[window.word_tokens[first] : window.word_tokens[after], mark] = 1
    return marks


def _lesson(window: Window, marks: np.ndarray, compares: float, judges: float) -> Lesson:
    ids, cases = np.array(window.ids, dtype=np.int32), np.array(window.cases, dtype=np.int8)
    return Lesson(ids, cases, marks, (compares, judges))
