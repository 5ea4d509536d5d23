"""Augmentation: put other sentences' product names in a sentence, so that the model learns to
find a name by its place and not by heart."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from modeling_coqe.records import Record
from modeling_coqe.tagging import ELEMENTS

Offsets = tuple[int, int]
Edit = tuple[int, int, str]

# A longer span is a phrase, and one that recurs this much is a pronoun or a generic noun.
_MAX_NAME_LENGTH = 24
_MAX_NAME_SHARE = 0.004


class NameSwapper:
    def __init__(self, records: Sequence[Record]) -> None:
        counts = Counter(r["text"][start:end] for r in records for start, end in set(_entities(r)))
        limit = max(3, _MAX_NAME_SHARE * counts.total())
        self.names = {
            name
            for name, count in counts.items()
            if len(name) <= _MAX_NAME_LENGTH and (count <= limit or any(map(str.isdigit, name)))
        }
        self.by_shape = defaultdict(list)
        for name in sorted(self.names):
            self.by_shape[_shape(name)].append(name)

    def __call__(self, record: Record, rng: random.Random) -> Record:
        text, spans = record["text"], set(_spans(record, ELEMENTS))
        free = sorted(
            span
            for span in set(_entities(record))
            if not any(_cuts(span, other) for other in spans)
        )
        old_names = sorted({text[start:end] for start, end in free} & self.names)
        new_names = {name: rng.choice(self.by_shape[_shape(name)]) for name in old_names}
        edits = [
            (start, end, new_names[text[start:end]])
            for start, end in free
            if text[start:end] in new_names
        ]
        quintuples = [
            quintuple
            | {
                name: {"start": moved(span["start"], edits), "end": moved(span["end"], edits)}
                for name in ELEMENTS
                if (span := quintuple[name])
            }
            for quintuple in record["quintuples"]
        ]
        return record | {"text": apply_edits(text, edits), "quintuples": quintuples}


def apply_edits(text: str, edits: Sequence[Edit]) -> str:
    for start, end, name in sorted(edits, reverse=True):
        text = text[:start] + name + text[end:]
    return text


def moved(offset: int, edits: Sequence[Edit]) -> int:
    return offset + sum(len(name) - (end - start) for start, end, name in edits if end <= offset)


def _spans(record: Record, elements: Sequence[str]) -> Iterator[Offsets]:
    spans = (quintuple[name] for quintuple in record["quintuples"] for name in elements)
    return ((span["start"], span["end"]) for span in spans if span)


def _entities(record: Record) -> Iterator[Offsets]:
    return _spans(record, ("subject", "object"))


def _cuts(span: Offsets, other: Offsets) -> bool:
    return any(span[0] < edge < span[1] for edge in other)


def _shape(name: str) -> tuple[bool, ...]:
    """Like goes with like, which keeps most sentences grammatical."""
    return (
        name.isascii(),
        name[0].isupper(),
        any(map(str.isdigit, name)),
        name.endswith(("s", "的")),
    )
