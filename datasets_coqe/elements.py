"""An element as a user gives it, by offsets or as a plain string, checked against its text."""

import re
from typing import Any

from .records import Offsets, Record, make_span

# A letter or digit of a script that puts spaces between words.
_SPACED = r"[^\W\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]"
_ABSENT = ("", "-")


def read_element(value: Any, text: str) -> Record | None:
    if isinstance(value, dict) and ("start" in value or "end" in value):
        span = make_span(text, [_offsets(part, text) for part in _parts(value)])
        if span is None or (span["start"], span["end"]) != _offsets(value, text):
            raise ValueError("its parts must begin at its start and finish at its end")
        return span
    if isinstance(value, dict):
        value = value.get("text", value)
    if isinstance(value, dict | list):
        raise ValueError("it must be a string, or have `start` and `end`")
    written = "" if value is None else str(value).strip()
    return None if written in _ABSENT else make_span(text, [_find(written, text)])


def _parts(span: Record) -> list[Any]:
    return span["parts"] if span.get("parts") and isinstance(span["parts"], list) else [span]


def _offsets(span: Any, text: str) -> Offsets:
    match span:
        case {"start": int(start), "end": int(end)} if 0 <= start < end <= len(text):
            found = text[start:end]
        case _:
            raise ValueError(
                f"bad offsets: it needs whole numbers, 0 <= start < end <= {len(text)}"
            )
    if span.get("text") not in (None, found):
        raise ValueError(f"bad offsets: {start}:{end} is {found!r}, not {span['text']!r}")
    if found.isspace():
        raise ValueError(f"bad offsets: {start}:{end} is only white space")
    return start, end


def _find(written: str, text: str) -> Offsets:
    """The one place where the string occurs, or the place that `string#2` picks."""
    places = _places(written, text)
    if not places and (picked := re.fullmatch(r"(.*\S)\s*#([1-9]\d{0,5})", written, re.DOTALL)):
        places = _places(picked[1], text)[int(picked[2]) - 1 :][:1]
    if not places:
        raise ValueError(f"{written!r} is not in the text; copy it exactly, or leave it empty")
    if len(places) > 1:
        raise ValueError(
            f"{written!r} is ambiguous, as it occurs {len(places)} times; "
            f"write {written + '#1'!r} for the first, {written + '#2'!r} for the second"
        )
    return places[0]


def _places(written: str, text: str) -> list[Offsets]:
    """Whole words if there are any, so that "it" is not also found in "with"."""
    pattern = r"\s+".join(map(re.escape, written.split()))
    places = [match.span(1) for match in re.finditer(f"(?=({pattern}))", text)]
    return [place for place in places if not any(_cuts_word(text, i) for i in place)] or places


def _cuts_word(text: str, index: int) -> bool:
    return index > 0 and re.fullmatch(_SPACED * 2, text[index - 1 : index + 1]) is not None
