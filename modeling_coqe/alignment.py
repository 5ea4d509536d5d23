"""Gold quintuples over a window's words, and which of them a model could never return."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from .records import Record
from .settings import Settings
from .tagging import ELEMENTS, ROLES, overlap
from .tokenizing import ReviewTokenizer, Span, Window, WordSpan


@dataclass(frozen=True)
class Gold:
    elements: tuple[WordSpan | None, ...]
    preference: str


def align(quintuple: Record, window: Window) -> Gold | None:
    """None if the opinion is elsewhere. Any other element outside the window counts as absent."""
    elements = tuple(words_of(quintuple[name], window) for name in ELEMENTS)
    if not any(elements) or (quintuple["opinion"] and not elements[-1]):
        return None
    return Gold(elements, quintuple["preference"])


def words_of(span: Record | None, window: Window) -> WordSpan | None:
    if span is None:
        return None
    touched = [
        i
        for i, (start, end) in enumerate(window.word_spans)
        if start < span["end"] and span["start"] < end
    ]
    return (touched[0], touched[-1]) if touched else None


def count_unreachable(
    records: Iterable[Record], tokenize: ReviewTokenizer, settings: Settings
) -> dict[str, int]:
    reasons: Counter[str | None] = Counter()
    for record in records:
        windows = tokenize(record["text"], split=False).windows
        reasons.update(
            _obstacle(one, record["quintuples"], windows, settings) for one in record["quintuples"]
        )
    return {reason: count for reason, count in reasons.items() if reason}


def _obstacle(
    quintuple: Record, siblings: list[Record], windows: list[Window], settings: Settings
) -> str | None:
    if quintuple["preference"] not in settings.preferences:
        return "the model lacks its preference label"
    offsets = tuple(_offsets(quintuple[name]) for name in ELEMENTS)
    aligned = ((window, gold) for window in windows if (gold := align(quintuple, window)))
    exact = [
        gold
        for window, gold in aligned
        if tuple(s and window.characters(s) for s in gold.elements) == offsets
    ]
    if not exact:
        return "a span ends inside a word, or beyond the window"
    if settings.method == "cartesian":
        mixed = any(one[name] and not quintuple[name] for one in siblings for name in ELEMENTS)
        return "an element is absent here but present in another comparison" if mixed else None
    if (opinion := offsets[-1]) is None:
        return "it has no opinion"
    if any(
        span and span[1] - span[0] >= settings.max_span_words
        for span in exact[0].elements[: len(ROLES)]
    ):
        return "a span is too long"
    others = filter(None, (_offsets(one["opinion"]) for one in siblings))
    if any(
        end - start < opinion[1] - opinion[0]
        and overlap((start, end - 1), (opinion[0], opinion[1] - 1))
        for start, end in others
    ):
        return "its opinion overlaps a shorter one"
    return None


def _offsets(span: Record | None) -> Span | None:
    return None if span is None else (span["start"], span["end"])
