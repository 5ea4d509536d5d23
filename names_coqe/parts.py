"""A name as parts that ignore case, spacing, hyphens, width and Chinese script."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache

from opencc import OpenCC

HAN = re.compile(r"[\u3400-\u9fff]")
# These make another model: an iPhone 15 Pro is not an iPhone 15.
VARIANTS = frozenset("pro max plus mini ultra lite air se ii iii iv".split())  # noqa: SIM905

_PART = re.compile(rf"{HAN.pattern}|\*|\d+|(?:(?!{HAN.pattern})[^\W\d_])+")
_ROMAN = {"2": "II", "3": "III", "4": "IV"}
_SIMPLIFIER = OpenCC("t2s")
_GLUED_VARIANTS = re.compile(r"(?i)(?<=\d)([a-hj-z]?)(iii|ii|iv|pro|plus)(max|plus)?\b")


def tidy(text: str) -> str:
    """Full-width letters as plain ones, Traditional Chinese as Simplified, single spaces."""
    text = " ".join(unicodedata.normalize("NFKC", text.replace("™", "")).split())
    return _SIMPLIFIER.convert(text) if HAN.search(text) else text


@lru_cache(maxsize=50_000)
def fold(text: str) -> str:
    return " ".join(re.sub(r"[-_]", " ", tidy(text).casefold()).split())


@dataclass(frozen=True)
class Parts:
    """ "DSC-P10" is ("dsc", "p", "10"), and each Chinese character is a part."""

    text: str
    parts: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]

    @cached_property
    def key(self) -> str:
        return "".join(self.parts)

    @cached_property
    def has_code(self) -> bool:
        return any(map(str.isdigit, self.parts))

    def written(self, start: int, end: int) -> str:
        return self.text[self.spans[start][0] : self.spans[end - 1][1]] if start < end else ""

    def gap_before(self, index: int) -> str:
        return self.text[self.spans[index - 1][1] : self.spans[index][0]]

    def is_glued(self, index: int) -> bool:
        """Whether this part goes on with the code before it, as in "D70s"."""
        inside = 0 < index < len(self.parts)
        return (
            inside and not self.gap_before(index) and self.written(index - 1, index + 1).isascii()
        )


@lru_cache(maxsize=50_000)
def split(name: str) -> Parts:
    text = re.sub(r"['’]s\b", lambda found: found[0] * (not name[-3:-2].isdigit()), tidy(name))
    text = re.sub(r"(?i)\b(?:mark|mk) ?([234]|i[iv]+)\b", lambda m: _ROMAN.get(m[1], m[1]), text)
    text = _GLUED_VARIANTS.sub(lambda m: f"{m[1]} {m[2]} {m[3] or ''}".rstrip(), text)
    text = re.sub(r"(?<=[A-Za-z\d])\+(?!\w)", " Plus", text)
    found = list(_PART.finditer(text))
    return Parts(text, tuple(m[0].casefold() for m in found), tuple(m.span() for m in found))
