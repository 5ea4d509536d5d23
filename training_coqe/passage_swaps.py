"""Augmentation for passages: other names, other letter cases and names that nobody has seen.

Without it the model would learn who the usual winners are, and find only the names that it knows.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from modeling_coqe.records import Record

from .name_swaps import Edit, apply_edits, moved

# A common name that seldom has a verdict is a shop or a platform, which is worth knowing by heart.
_COMMON, _SELDOM = 25, 0.15
_MAX_NAME_LENGTH = 24
_INVENTED = 0.25
_LOWER_CASE = 0.2


class PassageSwapper:
    def __init__(self, records: Sequence[Record]) -> None:
        uses: Counter[str] = Counter()
        judged: Counter[str] = Counter()
        for record in records:
            sides = {side for verdict in record["verdicts"] for side in verdict["sides"]}
            for index, name in enumerate(record["names"]):
                spellings = {text.lower() for text in _spellings(record, name)}
                uses.update(spellings)
                judged.update(spellings if name["own"] or index in sides else ())
        self.kept = {
            n for n, count in uses.items() if count >= _COMMON and judged[n] < _SELDOM * count
        }
        self.by_shape = defaultdict(list)
        for spelling in sorted(+judged):
            if len(spelling) <= _MAX_NAME_LENGTH:
                self.by_shape[_shape(spelling)].append(spelling)

    def __call__(self, record: Record, rng: random.Random) -> Record:
        text, edits = record["text"], []
        for name in record["names"]:
            spellings = sorted({one.lower() for one in _spellings(record, name)} - self.kept)
            new = {spelling: self._draw(spelling, rng) for spelling in spellings}
            edits += [
                (start, end, _cased_like(text[start:end], new[text[start:end].lower()]))
                for start, end in name["spans"]
                if text[start:end].lower() in new
            ]
        edited = apply_edits(text, edits)
        if rng.random() < _LOWER_CASE and len(edited.lower()) == len(edited):
            edited = edited.lower()
        return _shifted(record, edits) | {"text": edited}

    def _draw(self, spelling: str, rng: random.Random) -> str:
        one, other = rng.choices(self.by_shape[_shape(spelling)] or [spelling], k=2)
        if rng.random() < _INVENTED:
            return one[: (len(one) + 1) // 2] + other[len(other) // 2 :]
        return one


def _spellings(record: Record, name: Record) -> Iterator[str]:
    return (record["text"][start:end] for start, end in name["spans"])


def _shape(name: str) -> tuple[bool, ...]:
    return name.isascii(), any(map(str.isdigit, name)), " " in name


def _cased_like(old: str, new: str) -> str:
    return new if old.islower() else new.upper() if old.isupper() else new.title()


def _shifted(record: Record, edits: list[Edit]) -> Record:
    def shift(spans: list[list[int]]) -> list[list[int]]:
        return [[moved(offset, edits) for offset in span] for span in spans]

    return record | {
        "names": [name | {"spans": shift(name["spans"])} for name in record["names"]],
        "verdicts": [
            one | {"cue": one["cue"] and shift([one["cue"]])[0], "aspects": shift(one["aspects"])}
            for one in record["verdicts"]
        ],
    }
