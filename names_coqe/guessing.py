"""Names by their look, for results of a model that does not find them itself."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from .parts import HAN, VARIANTS, split
from .titles import Title

Offsets = tuple[int, int]

_LETTER = rf"(?:(?!{HAN.pattern})[^\W_])"
_WORD = rf"{_LETTER}+(?:-{_LETTER}+)*"
# "D70" and "300D" are codes. "35mm", "4x" and "720p" are amounts.
_CODE = re.compile(r"[^\W\d].*\d.*|\d{2,4}[DdSs]")
_CHINESE_MODEL = re.compile(rf"{HAN.pattern}{{2,4}} ?[A-Za-z]*\d+[A-Za-z]*")


class NameGuesser:
    """Knows model codes, the words of `products`, and those that `texts` capitalise."""

    def __init__(self, products: Sequence[str], texts: Sequence[str]) -> None:
        titles = [Title(product, split(product)) for product in products if texts]
        self._chinese = [title for title in titles if HAN.search(title.product)]
        heads = [title.name.written(0, title.head) for title in titles]
        brands = {title.brand(Counter()) for title in titles} - {""}
        self._brands = {split(brand).key for brand in brands}
        self._listed = {split(word).key for head in heads for word in re.findall(_WORD, head)}
        chinese = sorted(filter(HAN.search, brands), key=len, reverse=True)
        self._word = re.compile("|".join([*map(re.escape, chinese), _WORD]))
        inner = rf"(?<=[^.!?\s] ){_WORD}"  # a sentence's first capital says nothing
        self._uses = Counter(word for text in texts for word in re.findall(inner, text))

    def __call__(self, text: str, sides: Iterable[Offsets]) -> list[Offsets]:
        """Chinese has no capitals, so there only the `sides` of comparisons are tried."""
        whole = {(start, end) for start, end in sides if self._is_chinese_name(text[start:end])}
        others = (
            (start, end)
            for start, end in self._runs(text)
            if not any(start < last and first < end for first, last in whole)
        )
        return sorted([*whole, *others])

    def _is_chinese_name(self, words: str) -> bool:
        if not HAN.search(words):
            return False
        name = split(words)
        opens_title = any((fit := one.fit(name)) and fit.start == 0 for one in self._chinese)
        return opens_title or bool(_CHINESE_MODEL.fullmatch(words))

    def _runs(self, text: str) -> Iterator[Offsets]:
        start = end = 0
        for found in self._word.finditer(text):
            follows = end > 0 and text[end : found.start()] in ("", " ")
            if self._is_name(found[0]) or (follows and self._goes_on(found[0])):
                if end and not follows:
                    yield start, end
                start, end = start if follows else found.start(), found.end()
        if end:
            yield start, end

    def _is_name(self, word: str) -> bool:
        if _CODE.fullmatch(word) or split(word).key in self._brands:
            return True
        is_listed = split(word).key in self._listed and not word.islower() and len(word) > 3
        return is_listed or (len(word) > 2 and self._uses[word.title()] > self._uses[word.lower()])

    def _goes_on(self, word: str) -> bool:
        key, is_capital = split(word).key, word[0].isupper() and word != "I"
        return word.isdigit() or is_capital or key in VARIANTS or key in self._listed
