"""The editable word lists, and matching that ignores case, width and Chinese script."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from opencc import OpenCC

WORDS = Path(__file__).parent / "words"
HAN = re.compile(r"[\u3400-\u9fff]")
_SIMPLIFIER = OpenCC("t2s")


def tidy(text: str) -> str:
    """Full-width letters as plain ones, Traditional Chinese as Simplified, single spaces."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    return _SIMPLIFIER.convert(text) if HAN.search(text) else text


@lru_cache(maxsize=50_000)
def fold(text: str) -> str:
    return " ".join(re.sub(r"[-_]", " ", tidy(text).casefold()).split())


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
