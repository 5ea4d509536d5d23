"""From a review to windows of token ids that remember where their words stand."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, chain
from typing import Any

from tokenizers import Tokenizer

from .markup import PlainText
from .readability import is_unreadable
from .sentences import sentence_spans, trim
from .vocabulary import Vocabulary
from .words import STOPS, WORD

Span = tuple[int, int]
"""Characters, as a slice."""
WordSpan = tuple[int, int]
"""The first and the last word."""
CASES = 7
"""Not given; lower case, an initial capital or other capitals; those after a line break."""
AS_CORPUS = CASES
"""In place of a case, this asks for quintuples as the labellers of the corpora drew them."""
_NEW_LINE = 3


class Sentence:
    """A sentence or, for verdicts, a passage of several."""

    def __init__(self, plain: PlainText, start: int, end: int) -> None:
        self.plain, self.start, self.end = plain, start, end
        self.text = plain.text[start:end]
        self.words: list[str] = WORD.findall(self.text)
        while self.words and self.words[-1][0] in STOPS:
            self.words.pop()

    @property
    def span(self) -> Span:
        return self.plain.original_span(self.start, self.end)

    @cached_property
    def line_starts(self) -> set[int]:
        lines = self.text.split("\n")[:-1]
        return set(accumulate(len(WORD.findall(line)) for line in lines))

    @cached_property
    def _matches(self) -> list[Any]:
        """Found on demand: most sentences compare nothing, and never need them."""
        return list(WORD.finditer(self.text))

    def characters(self, first_word: int, last_word: int) -> Span:
        start, end = self._matches[first_word].start(), self._matches[last_word].end()
        return self.plain.original_span(self.start + start, self.start + end)


@dataclass(frozen=True)
class Window:
    """What the encoder reads at once: a sentence, or one of a long one's overlapping stretches."""

    sentence: Sentence
    first_word: int
    pieces: list[tuple[int, ...]]
    ids: list[int]
    owned: range
    """The words at which this window's opinions may start. Each word has one owner."""

    @cached_property
    def word_tokens(self) -> list[int]:
        """The position of each word's first token, then that of the closing token."""
        return list(accumulate(map(len, self.pieces), initial=1))

    @property
    def words(self) -> list[str]:
        return self.sentence.words[self.first_word : self.first_word + len(self.pieces)]

    @property
    def content(self) -> Hashable:
        """Equal for windows that are read alike, as those of a repetitive row are."""
        if len(self.pieces) == len(self.sentence.words):
            return self.sentence.text
        return *self.words, *self.line_starts, self.owned

    @property
    def cases(self) -> bytearray:
        """The letter case of each token's word."""
        cases = bytearray().join([b"\1", *map(_cases, self.words, map(len, self.pieces)), b"\1"])
        for index in self.line_starts:
            cases[self.word_tokens[index]] += _NEW_LINE
        return cases

    @property
    def line_starts(self) -> list[int]:
        """A line break is no token, and often all that parts two sentences of a passage."""
        starts = self.sentence.line_starts
        words = range(1, len(self.pieces)) if starts else ()
        return [word for word in words if self.first_word + word in starts]

    @cached_property
    def word_spans(self) -> list[Span]:
        return [self.characters((word, word)) for word in range(len(self.pieces))]

    def characters(self, words: WordSpan) -> Span:
        """The review's offsets for a span given by its first and last word."""
        return self.sentence.characters(self.first_word + words[0], self.first_word + words[1])


@dataclass(frozen=True)
class Review:
    windows: list[Window]
    unreadable: bool

    @cached_property
    def sentence_spans(self) -> list[Span]:
        return [window.sentence.span for window in self.windows]


class ReviewTokenizer:
    def __init__(
        self, tokenizer: Tokenizer, lowercase: bool, max_tokens: int, common_words: str = ""
    ) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.vocabulary = Vocabulary(tokenizer, lowercase)
        self._common_words = frozenset(common_words.split())
        self._room = max_tokens - 2
        self._opening, self._closing = tokenizer.encode("").ids

    def __call__(self, text: str, split: bool = True) -> Review:
        self.vocabulary.forget_if_full()
        plain = PlainText(text)
        windows: list[Window] = []
        all_words: list[str] = []
        for start, end in (
            sentence_spans(plain.text) if split else [trim(plain.text, 0, len(plain.text))]
        ):
            sentence = Sentence(plain, start, end)
            all_words += sentence.words
            windows += self._windows(sentence, self._room // 2)
        return Review(windows, is_unreadable(all_words, self.vocabulary, self._common_words))

    def passages(
        self, review: Review, wide: Iterable[int], alone: Iterable[int] = ()
    ) -> Iterator[Window]:
        """The sentences of the `wide` windows with their neighbours, joined where they overlap,
        and any others that have a window in `alone`."""
        sentences = [window.sentence for window in review.windows]
        bounds: list[tuple[Sentence, Sentence]] = []
        joined: set[Sentence] = set()
        for index in wide:
            near = sentences[max(0, index - 1) : index + 2]
            bounds.append((bounds.pop()[0] if near[0] in joined else near[0], near[-1]))
            joined.update(near)
        stretches = {sentences[index] for index in alone} - joined
        stretches.update(Sentence(first.plain, first.start, last.end) for first, last in bounds)
        for stretch in sorted(stretches, key=lambda one: one.start):
            yield from self._windows(stretch, self._room // 4)

    def _windows(self, sentence: Sentence, shared: int) -> Iterator[Window]:
        """Neighbouring windows have up to `shared` tokens in common."""
        pieces = list(map(self.vocabulary.__getitem__, sentence.words))
        first = owned_from = 0
        while owned_from < len(pieces):
            end = first + _count_fitting(pieces[first : first + self._room], self._room)
            shown = pieces[first:end]
            overlap = 0 if end == len(pieces) else _count_fitting(shown[::-1], shared)
            owned_to = end - overlap // 2
            ids = [self._opening, *chain.from_iterable(shown), self._closing]
            yield Window(sentence, first, shown, ids, range(owned_from - first, owned_to - first))
            first, owned_from = max(first + 1, end - overlap), owned_to


@lru_cache(maxsize=50_000)
def _cases(word: str, pieces: int) -> bytes:
    return bytes([1 if word == word.lower() else 2 if word.istitle() else 3] * pieces)


def _count_fitting(pieces: list[tuple[int, ...]], room: int) -> int:
    if sum(map(len, pieces)) <= room:
        return len(pieces)
    return sum(total <= room for total in accumulate(map(len, pieces)))
