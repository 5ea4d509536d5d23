"""What words mean, from a small table that `python -m training_coqe.meanings` builds."""

import hashlib
from dataclasses import dataclass, field
from functools import cache
from itertools import compress
from pathlib import Path

import numpy as np


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    vector: np.ndarray = field(compare=False, repr=False)  # Words on one topic point one way.
    weight: float = 1  # how far it says on what: "screen" more than "size", and "better" not at all
    is_noun: bool = True
    is_general: bool = False  # It can head its whole topic, as "screen" can and "bezel" cannot.
    is_labelled: bool = False  # Its topic was given, and not guessed.
    is_ambiguous: bool = False
    titles: tuple[str, ...] = ()  # its topic's neutral nouns, English and Chinese, if it has one


class Meanings:
    def __init__(self, path: Path) -> None:
        with np.load(path) as file:
            self._table = dict(file)
        self.rows = {word: row for row, word in enumerate(self._lines("words"))}
        self.labelled = frozenset(compress(self.rows, self._table["labelled"].tolist()))
        self._titles = list(
            zip(self._lines("english_titles"), self._lines("chinese_titles"), strict=True)
        )

    def _lines(self, name: str) -> list[str]:
        return self._table[name].tobytes().decode().split("\n")

    def word(self, text: str) -> Word:
        table, row = self._table, self.rows.get(text)
        if row is None:
            # A direction of its own, so that it meets only the same spelling.
            noise = hashlib.shake_128(text.encode()).digest(table["vectors"].shape[1])
            return Word(text, unit(np.frombuffer(noise, np.uint8) % 2 - 0.5))
        flags = (bool(table[name][row]) for name in ("nouns", "general", "labelled", "ambiguous"))
        noun, general, labelled, ambiguous = flags
        titles = self._titles[table["topics"][row]] if table["topics"][row] else ()
        vector, weight = unit(table["vectors"][row]), int(table["weights"][row]) / 100
        return Word(text, vector, weight, noun, general, labelled, ambiguous, titles)


def unit(vector: np.ndarray) -> np.ndarray:
    vector = vector.astype(np.float32)
    return vector / float(vector @ vector) ** 0.5


@cache
def meanings() -> Meanings:
    return Meanings(Path(__file__).with_name("meanings.npz"))
