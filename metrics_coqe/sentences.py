"""Records, checked and reduced to what is scored."""

import re
from collections.abc import Iterable, Iterator, Mapping
from numbers import Integral
from typing import Any, NamedTuple

ELEMENTS = ("subject", "object", "aspect", "opinion")

Record = Mapping[str, Any]
Span = tuple[int, int]


class Quintuple(NamedTuple):
    spans: tuple[Span | None, ...]  # in the order of ELEMENTS; None is an absent element
    preference: str


class Sentence(NamedTuple):
    text: str | None
    comparative: bool
    quintuples: list[Quintuple]


def align(
    predictions: Iterable[Record], references: Iterable[Record]
) -> Iterator[tuple[Sentence, Sentence]]:
    """Each prediction with its reference, refusing lists that cannot be about the same texts."""
    predictions, references = list(predictions), list(references)
    if len(predictions) != len(references):
        raise ValueError(
            f"There are {len(predictions)} predictions for {len(references)} references: "
            "give one per reference, in the same order, and check the corpus and split"
        )
    if not references:
        raise ValueError("There are no records to score")
    for number, (prediction, reference) in enumerate(zip(predictions, references, strict=True), 1):
        gold = parse(reference, f"Reference {number}")
        yield parse(prediction, f"Prediction {number}", gold.text), gold


def parse(record: Record, name: str, reference_text: str | None = None) -> Sentence:
    try:
        if not isinstance(record, Mapping) or not isinstance(record.get("quintuples"), list):
            raise ValueError("expected a record with a list under `quintuples`")
        text = _text(record.get("text"), reference_text)
        quintuples = [_quintuple(quintuple, text) for quintuple in record["quintuples"]]
        comparative = record.get("comparative")
        if comparative not in (True, False, None):
            raise ValueError(f"`comparative` is {comparative!r}, not true or false")
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    return Sentence(text, bool(quintuples if comparative is None else comparative), quintuples)


def is_chinese(text: str) -> bool:
    return re.search("[\u3400-\u9fff]", text) is not None


def _text(text: Any, reference_text: str | None) -> str | None:
    if text is None:
        return reference_text
    if not isinstance(text, str):
        raise ValueError("`text` is not a string")
    if reference_text is not None and text.rstrip() != reference_text.rstrip():
        raise ValueError("its text is not the reference's; give both lists in the same order")
    return text


def _quintuple(quintuple: Any, text: str | None) -> Quintuple:
    if not isinstance(quintuple, Mapping) or not isinstance(quintuple.get("preference"), str):
        raise ValueError("each quintuple needs a label, such as 'better', under `preference`")
    spans = tuple([_span(quintuple.get(role), role, text) for role in ELEMENTS])
    return Quintuple(spans, quintuple["preference"])


def _span(span: Any, role: str, text: str | None) -> Span | None:
    match span:
        case None:
            return None
        case {"start": int() | Integral() as first, "end": int() | Integral() as last}:
            start, end = int(first), int(last)
            if 0 <= start < end and (text is None or end <= len(text)):
                return start, end
            raise ValueError(f"the {role}'s offsets {start}:{end} are not a span of the text")
    raise ValueError(f"the {role} must be null or have whole numbers under `start` and `end`")
