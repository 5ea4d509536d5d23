"""Finding, in every review of a file, the names that the model found in some."""

import re
from collections.abc import Iterable, Iterator

from .parts import HAN

_WORD = re.compile(rf"{HAN.pattern}|(?:(?!{HAN.pattern})[^\W_])+")
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_MAX_WORDS = 8


class NameFinder:
    """Finds whole words, in any case and however they are spaced."""

    def __init__(self, spellings: Iterable[str]) -> None:
        worded = {one: words for one in spellings if (words := _WORD.findall(one.casefold()))}
        names = worded.values()
        self._keys = {"".join(words): spelling for spelling, words in worded.items()}
        self._prefixes = {key[:end] for key in self._keys for end in range(1, len(key) + 1)}
        self._openings = {words[0] for words in names}
        # Most reviews name nothing, and these two show that quickly.
        self._ascii = set(filter(str.isascii, self._openings))
        others = {"".join(words[:2]) if HAN.match(words[0]) else words[0] for words in names}
        self._others = re.compile(
            "|".join(re.escape(o) for o in others if not o.isascii()) or "(?!)"
        )

    def __call__(self, text: str) -> Iterator[tuple[str, int, int]]:
        """Each spelling that the text has, and where."""
        folded = text.casefold()
        if self._ascii.isdisjoint(_ASCII_WORD.findall(folded)) and not self._others.search(folded):
            return
        matches, taken = list(_WORD.finditer(text)), 0
        words = [match[0].casefold() for match in matches]
        for first in (index for index, word in enumerate(words) if word in self._openings):
            key, end = "", 0
            for last in range(first, min(first + _MAX_WORDS, len(words))):
                if (key := key + words[last]) not in self._prefixes:
                    break
                end = last + 1 if key in self._keys else end
            if end and first >= taken:
                taken = end
                spelling = self._keys["".join(words[first:end])]
                yield spelling, matches[first].start(), matches[end - 1].end()
