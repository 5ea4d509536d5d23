"""Finding, in every review of a file, the names that the model found in some."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from .parts import HAN

# The model takes a real name for one in a fair share of its places, and "curve" or "one" in few.
_MIN_SHARE = 0.1
_WORD = re.compile(rf"{HAN.pattern}|(?:(?!{HAN.pattern})[^\W_])+")
_MAX_WORDS = 8


class NameFinder:
    """`found` counts how often the model took each spelling for a name."""

    def __init__(self, found: Counter[str]) -> None:
        self._found: Counter[str] = Counter()
        for spelling, count in found.items():
            self._found["".join(_WORD.findall(spelling.casefold()))] += count
        self._openings = {word for name in found for word in _WORD.findall(name.casefold())[:1]}
        self._prefixes = {key[:end] for key in self._found for end in range(1, len(key) + 1)}

    def __call__(self, texts: Sequence[str]) -> list[list[tuple[int, int]]]:
        """For each text, where the names stand."""
        places = [list(self._places(text)) for text in texts]
        seen = Counter(key for some in places for key, _ in some)
        real = {key for key, count in seen.items() if self._found[key] >= _MIN_SHARE * count}
        return [[span for key, span in some if key in real] for some in places]

    def _places(self, text: str) -> Iterator[tuple[str, tuple[int, int]]]:
        if self._openings.isdisjoint(_WORD.findall(text.casefold())):
            return
        matches, taken = list(_WORD.finditer(text)), 0
        words = [match[0].casefold() for match in matches]
        for first in (index for index, word in enumerate(words) if word in self._openings):
            key, longest = "", None
            for last in range(first, min(first + _MAX_WORDS, len(words))):
                if (key := key + words[last]) not in self._prefixes:
                    break
                longest = (key, last) if key in self._found else longest
            if longest and first >= taken:
                taken = longest[1] + 1
                yield longest[0], (matches[first].start(), matches[longest[1]].end())
