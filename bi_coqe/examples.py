"""Labelled sentences to learn from and to score on: the `bi` corpus, or a user's IOB file."""

import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from datasets_coqe.bi import read_bi
from datasets_coqe.corpus import read_corpus

from .labels import LABELS, Mark, marks_of_structures, marks_of_tags, tags_of_marks
from .tokens import Token, normalise
from .words import Tagger, numbered_lines


@dataclass(frozen=True)
class Example:
    text: str
    tokens: list[Token]
    marks: set[Mark]

    @property
    def tags(self) -> list[str]:
        return tags_of_marks(self.tokens, self.marks)


def wording(text: str) -> str:
    """The same for sentences that differ only in punctuation, as many in the corpora do."""
    return re.sub(r"\W", "", normalise(text))


def corpus_examples(split: str, tagger: Tagger, data_dir: Path | None = None) -> list[Example]:
    return [
        Example(record["text"], tagger(record["text"]), marks_of_structures(record["structures"]))
        for record in read_bi(split, data_dir)
    ]


def training_examples(tagger: Tagger, data_dir: Path | None = None) -> list[Example]:
    """The training splits, without the sentences that recur in the other splits."""
    held_out = {
        wording(record["text"])
        for name in ("car", "ele")
        for split in ("validation", "test")
        for record in read_corpus(name, split, data_dir)
    }
    examples = corpus_examples("train", tagger, data_dir)
    return [example for example in examples if wording(example.text) not in held_out]


def read_iob(path: Path) -> list[Example]:
    """Lines of `word tag label`, with a blank line between sentences."""
    blocks = groupby(numbered_lines(path), key=lambda line: bool(line[1]))
    examples = [_iob_sentence(path, list(lines)) for filled, lines in blocks if filled]
    if not any(mark.label == "BI" for example in examples for mark in example.marks):
        raise ValueError(f"{path} has no word labelled B-BI, so there is nothing to learn from")
    return examples


def _iob_sentence(path: Path, lines: list[tuple[int, str]]) -> Example:
    text, tokens, tags = "", [], []
    for number, line in lines:
        row = re.fullmatch(rf"(?i)(\S+)\s+([a-z]\w*)\s+(?:O|[BI]-({'|'.join(LABELS)}))", line)
        if not row:
            raise ValueError(
                f"{path}, line {number}: expected a word, its tag and its label, as in "
                f"`贵 a B-RES`. A label is O, or B- or I- with one of {', '.join(LABELS)}"
            )
        tokens.append(Token(normalise(row[1]), row[2].upper(), len(text), len(text) + len(row[1])))
        tags.append((row[3] or row[2]).upper())
        text += row[1]
    return Example(text, tokens, set(marks_of_tags(tokens, tags)))
