"""Tagged words, and the sentences and clauses that they make."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from modeling_coqe import words as model_words

MARKER = "比"
SENTENCE_ENDS = {"WJ", "WT", "WW"}
CLAUSE_ENDS = SENTENCE_ENDS | {"WD", "WF", "WM", "WS"}
PUNCTUATION = {"\n": "。", "\r": "。", "。": "。", "、": "、"}  # kept apart from . and ,


@dataclass(frozen=True)
class Token:
    word: str
    tag: str
    start: int
    end: int

    @property
    def is_marker(self) -> bool:
        return self.word == MARKER and self.tag == "P"


def normalise(text: str) -> str:
    """One spelling for capital, full-width and traditional characters, one for one."""
    return "".join(map(_fold, text))


@cache
def _fold(character: str) -> str:
    folded = PUNCTUATION.get(character) or model_words.normalise(character, lowercase=True)
    return folded if len(folded) == 1 else character


def split_after(tokens: list[Token], ends: set[str]) -> Iterator[list[Token]]:
    """Sentences or clauses, each with the punctuation that ends it."""
    cuts = [index + 1 for index, token in enumerate(tokens[:-1]) if token.tag in ends]
    for start, end in pairwise([0, *cuts, len(tokens)]):
        yield tokens[start:end]


def sentences_with_marker(tokens: list[Token]) -> Iterator[list[Token]]:
    for sentence in split_after(tokens, SENTENCE_ENDS):
        if any(token.is_marker for token in sentence):
            yield sentence
