"""Augmentation for passages: other names, plain words for names, and other letter cases.

Without it the model would learn who the usual winners are, and find only the names that it knows.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from modeling_coqe.records import Record

from .name_swaps import Edit, apply_edits, moved

# A common name that seldom has a verdict is a shop or a platform, which is worth knowing by heart.
_COMMON, _SELDOM = 25, 0.15
_MAX_NAME_LENGTH = 24
_INVENTED = 0.12
# "Better than glass" names nobody, so that a name is not told by its place alone.
_UNNAMED = 0.16
_LOWER_CASE, _STRAY_CAPITALS = 0.2, 0.2
_WORD = re.compile("[A-Za-z]+")
_HAN = re.compile("[\u4e00-\u9fff]")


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
        self.plain = defaultdict(list)
        for word in sorted(set(_plain_words(records)) - uses.keys()):
            self.plain[word.isascii()].append(word)

    def __call__(self, record: Record, rng: random.Random) -> Record:
        text, edits = record["text"], []
        rivals = [index for index, name in enumerate(record["names"]) if not name["own"]]
        if rivals and rng.random() < _UNNAMED:
            index = rng.choice(rivals)
            word = self._plain_word(text, rng)
            edits += [(start, end, word) for start, end in record["names"][index]["spans"]]
            record = _without_name(record, index)
        for name in record["names"]:
            spellings = sorted({one.lower() for one in _spellings(record, name)} - self.kept)
            new = {spelling: self._draw(spelling, rng) for spelling in spellings}
            edits += [
                (start, end, _cased_like(text[start:end], new[text[start:end].lower()]))
                for start, end in name["spans"]
                if text[start:end].lower() in new
            ]
        edited, casing = apply_edits(text, edits), rng.random()
        if casing < _LOWER_CASE:
            edited = _WORD.sub(lambda word: word[0].lower(), edited)
        elif casing < _LOWER_CASE + _STRAY_CAPITALS:
            edited = _WORD.sub(lambda word: rng.choice([word[0].title(), *[word[0]] * 3]), edited)
        return _shifted(record, edits) | {"text": edited}

    def _plain_word(self, text: str, rng: random.Random) -> str:
        return rng.choice(self.plain[not _HAN.search(text)] or ["others"])

    def _draw(self, spelling: str, rng: random.Random) -> str:
        one, other = rng.choices(self.by_shape[_shape(spelling)] or [spelling], k=2)
        if rng.random() < _INVENTED:
            return one[: (len(one) + 1) // 2] + other[len(other) // 2 :]
        return one


def _plain_words(records: Sequence[Record]) -> Iterator[str]:
    """Aspects, which are mostly nouns, and never names."""
    for record in records:
        spans = (span for verdict in record["verdicts"] for span in verdict["aspects"])
        yield from (record["text"][start:end].lower() for start, end in spans if end - start > 1)


def _without_name(record: Record, index: int) -> Record:
    names = [name | {"spans": []} if i == index else name for i, name in enumerate(record["names"])]
    verdicts = [one for one in record["verdicts"] if index not in one["sides"]]
    return record | {"names": names, "verdicts": verdicts}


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
