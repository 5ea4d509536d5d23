"""Other ways to type a corpus sentence. Each returns one string per character of the text."""

import re
from collections.abc import Callable
from itertools import accumulate

import opencc

from modeling_coqe.records import Record
from modeling_coqe.tagging import ELEMENTS

Respelling = Callable[[str], list[str]]

_TREEBANK_SPACES = re.compile(
    r" (?=[.,;:!?%)\]]|n't|'(?:s|re|ve|ll|d|m)\b|''| |$)|(?<=[(\[$]) |(?<=``) |(?<=\bcan) (?=not\b)"
)
_HALF, _FULL = ",!?:;()", "，！？：；（）"
_TO_TRADITIONAL = opencc.OpenCC("s2t")


def _typed(text: str) -> list[str]:
    characters = list(text)
    for match in _TREEBANK_SPACES.finditer(text):
        characters[match.start()] = ""
    for match in re.finditer("``|''", text):
        characters[match.start() : match.end()] = ['"', ""]
    return characters


def _without_stop(text: str) -> list[str]:
    kept = text.rstrip(" .。")
    return [*kept, *[""] * (len(text) - len(kept))]


def _traditional(text: str) -> list[str]:
    converted = _TO_TRADITIONAL.convert(text)
    return (
        list(converted) if len(converted) == len(text) else list(map(_TO_TRADITIONAL.convert, text))
    )


RESPELLINGS: dict[str, Respelling] = {
    "As in the corpus": list,
    "As people type, not pre-tokenised": _typed,
    "Lower case": lambda text: [character.lower() for character in text],
    "No final stop": _without_stop,
    "Full-width punctuation": lambda text: list(text.translate(str.maketrans(_HALF, _FULL))),
    "Half-width punctuation": lambda text: list(
        text.translate(str.maketrans(_FULL + "。", _HALF + "."))
    ),
    "Traditional characters": _traditional,
}


def respell(record: Record, respelling: Respelling) -> Record:
    characters = respelling(record["text"])
    offsets = list(accumulate(map(len, characters), initial=0))
    quintuples = [
        one
        | {
            name: {edge: offsets[span[edge]] for edge in ("start", "end")}
            for name in ELEMENTS
            if (span := one[name])
        }
        for one in record["quintuples"]
    ]
    return record | {"text": "".join(characters), "quintuples": quintuples}
