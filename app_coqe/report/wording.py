"""The editable word lists, and matching that ignores case, width and Chinese script."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from names_coqe.parts import HAN, fold, tidy

__all__ = ["HAN", "fold", "tidy"]

WORDS = Path(__file__).parent / "words"


def split_list(entries: str) -> list[str]:
    return [entry.strip() for entry in re.split(r"[,，、\n]", entries) if entry.strip()]


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise ValueError(f"{path} is not TOML saved as UTF-8: {error}") from None


def any_of(words: Iterable[str]) -> re.Pattern[str]:
    """Finds the leftmost, longest of `words` as group 1. English ones may be plural."""
    english, others = [], []
    for word in sorted(words, key=len, reverse=True):
        if word.isascii() and word[0].isalpha():
            english.append(f"{re.escape(word)}(?={'(?:e?s)?' * (len(word) > 2)}(?![a-z]))")
        else:
            others.append(re.escape(word))
    whole_words = [f"(?<![a-z])(?:{'|'.join(english)})"] if english else []
    return re.compile(f"({'|'.join(others + whole_words)})")


PHRASES = {kind: split_list(words) for kind, words in read_toml(WORDS / "phrases.toml").items()}


@cache
def phrases(*kinds: str) -> re.Pattern[str]:
    return any_of(word for kind in kinds for word in PHRASES[kind])
