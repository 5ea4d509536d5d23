"""From a review to windows of token ids that remember where their words stand."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain

from tokenizers import Tokenizer

from .markup import PlainText
from .sentences import sentence_spans, trim
from .words import STOPS, WORD, is_unspaced, normalise

Span = tuple[int, int]

_MAX_PIECES_PER_WORD = 24
_MAX_CACHED_WORDS = 100_000
_MIN_LETTERS_TO_JUDGE = 8


@dataclass(frozen=True)
class Sentence:
    plain: PlainText
    start: int
    end: int

    @property
    def span(self) -> Span:
        return self.plain.original_span(self.start, self.end)

    @cached_property
    def word_spans(self) -> list[Span]:
        """Found on demand: most sentences compare nothing, and never need them."""
        words = WORD.finditer(self.plain.text[self.start : self.end])
        return [
            self.plain.original_span(self.start + word.start(), self.start + word.end())
            for word in words
        ]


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
        words = WORD.findall(self.sentence.plain.text[self.sentence.start : self.sentence.end])
        return words[self.first_word : self.first_word + len(self.pieces)]

    @property
    def word_spans(self) -> list[Span]:
        return self.sentence.word_spans[self.first_word : self.first_word + len(self.pieces)]

    def characters(self, words: Span) -> Span:
        """The review's offsets for a span given by its first and last word."""
        spans = self.sentence.word_spans
        return spans[self.first_word + words[0]][0], spans[self.first_word + words[1]][1]


@dataclass(frozen=True)
class Review:
    windows: list[Window]
    unreadable: bool


class Vocabulary(dict[str, tuple[int, ...]]):
    """The token ids of each word met so far. A word has the same ones wherever it stands."""

    def __init__(self, tokenizer: Tokenizer, lowercase: bool) -> None:
        self.tokenizer = tokenizer
        self.lowercase = lowercase
        self.foreign: set[str] = set()
        self._unknown = max(tokenizer.token_to_id(name) or 0 for name in ("[UNK]", "<unk>"))

    def __missing__(self, word: str) -> tuple[int, ...]:
        form = normalise(word, self.lowercase)
        ids = self[word] = self._encode(form)[:_MAX_PIECES_PER_WORD] or (self._unknown,)
        if form.isalpha() and (self._unknown in ids or len(ids) > 1 + len(form) / 5):
            self.foreign.add(word)
        return ids

    def _encode(self, form: str) -> tuple[int, ...]:
        starts_word = form[:1].isalnum() and not is_unspaced(form)
        if not starts_word and (whole := self.tokenizer.token_to_id(form)) is not None:
            return (whole,)
        return tuple(self.tokenizer.encode(" " * starts_word + form, add_special_tokens=False).ids)

    def forget_if_full(self) -> None:
        if len(self) > _MAX_CACHED_WORDS:
            self.clear()
            self.foreign.clear()


class ReviewTokenizer:
    def __init__(self, tokenizer: Tokenizer, lowercase: bool, max_tokens: int) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.vocabulary = Vocabulary(tokenizer, lowercase)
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
            words = WORD.findall(plain.text[start:end])
            while words and words[-1][0] in STOPS:
                words.pop()
            all_words += words
            pieces = [self.vocabulary[word] for word in words]
            windows += self._windows(Sentence(plain, start, end), pieces)
        return Review(windows, self._is_unreadable(all_words))

    def _windows(self, sentence: Sentence, pieces: list[tuple[int, ...]]) -> Iterator[Window]:
        first = owned_from = 0
        while owned_from < len(pieces):
            end = first + _count_fitting(pieces[first : first + self._room], self._room)
            shown = pieces[first:end]
            overlap = 0 if end == len(pieces) else _count_fitting(shown[::-1], self._room // 2)
            owned_to = end - overlap // 2
            ids = [self._opening, *chain.from_iterable(shown), self._closing]
            yield Window(sentence, first, shown, ids, range(owned_from - first, owned_to - first))
            first, owned_from = max(first + 1, end - overlap), owned_to

    def _is_unreadable(self, words: list[str]) -> bool:
        """Whether most letters are in words that the vocabulary lacks or spells out in bits."""
        foreign = sum(map(len, filter(self.vocabulary.foreign.__contains__, words)))
        if foreign < _MIN_LETTERS_TO_JUDGE:
            return False
        # A Chinese character says as much as about three letters.
        letters = sum(
            3 if is_unspaced(w) and w not in self.vocabulary.foreign else len(w)
            for w in words
            if w.isalpha()
        )
        return 2 * foreign > letters


def _count_fitting(pieces: list[tuple[int, ...]], room: int) -> int:
    if sum(map(len, pieces)) <= room:
        return len(pieces)
    return sum(total <= room for total in accumulate(map(len, pieces)))
