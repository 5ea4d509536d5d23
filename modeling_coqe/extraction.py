"""Reviews in, records out, for any system that can read windows."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress
from typing import Generic, TypeVar, cast

from tokenizers import Tokenizer

from .alignment import count_unreachable
from .decoding import Candidate, Reading
from .records import Record, name_record, quintuple_record, reading_order, verdict_record
from .settings import Settings
from .stages import Stages
from .tokenizing import Review, ReviewTokenizer, Window

Reader = TypeVar("Reader", bound=Callable[[Sequence[Window]], list[Reading]])
Chunk = list[tuple[Record, Review]]

_WINDOWS_AT_ONCE = 4096


class Extractor(Generic[Reader]):
    """`fingerprint` is a hash of the model's files, if it was loaded from files."""

    def __init__(
        self, read: Reader, tokenizer: Tokenizer, settings: Settings, fingerprint: str = ""
    ) -> None:
        self.read = read
        self.tokenize = ReviewTokenizer(
            tokenizer, settings.lowercase, settings.max_tokens, settings.common_words
        )
        self.settings = settings
        self.fingerprint = fingerprint

    def __call__(
        self, texts: Iterable[str], split: bool = True, threshold: float | None = None
    ) -> list[Record]:
        """One record per text. With `split=False`, each text is taken as one sentence."""
        if isinstance(texts, str):
            raise TypeError("pass a list of texts, not one string")
        threshold = self.settings.threshold if threshold is None else threshold
        if not 0 <= threshold <= 1:
            raise ValueError(f"the threshold must be between 0 and 1, not {threshold}")
        records: list[Record] = []
        for chunk in self._chunks(texts, split):
            compares, names = self._gate([one for _, review in chunk for one in review.windows])
            self._add_quintuples(chunk, compares, threshold)
            if self.settings.verdicts:
                self._add_verdicts(chunk, names)
            records += [record for record, _ in chunk]
        return records

    def unreachable(self, gold: Iterable[Record]) -> dict[str, int]:
        """How many gold quintuples this model could never return, by reason."""
        return count_unreachable(gold, self.tokenize, self.settings)

    def _chunks(self, texts: Iterable[str], split: bool) -> Iterator[Chunk]:
        chunk: Chunk = []
        windows = 0
        for number, text in enumerate(texts):
            if not isinstance(text, str):
                raise TypeError(f"text {number} is {type(text).__name__}, not a string")
            review = self.tokenize(text, split)
            record: Record = {"text": text, "comparative": False, "quintuples": []}
            if self.settings.verdicts:
                record |= {"names": [], "verdicts": []}
            if review.unreadable:
                record["unreadable"] = True
            chunk.append((record, review))
            if (windows := windows + len(review.windows)) >= _WINDOWS_AT_ONCE:
                yield chunk
                chunk, windows = [], 0
        yield chunk

    def _gate(self, windows: list[Window]) -> tuple[list[bool], list[bool]]:
        """Which windows are worth reading for quintuples, and which for verdicts."""
        thresholds = (self.settings.gate_threshold, self.settings.verdict_gate_threshold)
        if thresholds == (None, None):
            return [True] * len(windows), [True] * len(windows)
        scores = cast(Stages, self.read).gate_scores(windows)
        lowest = [-math.inf if threshold is None else threshold for threshold in thresholds]
        return (scores[:, 0] >= lowest[0]).tolist(), (scores[:, -1] >= lowest[1]).tolist()

    def _add_quintuples(self, chunk: Chunk, passed: list[bool], threshold: float) -> None:
        every = ((record, window) for record, review in chunk for window in review.windows)
        chosen = list(compress(every, passed))
        readings = self.read([window for _, window in chosen])
        for (record, window), reading in zip(chosen, readings, strict=True):
            if reading is not None:
                found = self._quintuples(record["text"], window, reading)
                record["comparative"] = True
                record["quintuples"] += [one for one in found if one["score"] >= threshold]

    def _add_verdicts(self, chunk: Chunk, passed: list[bool]) -> None:
        flags = iter(passed)
        chosen = [
            (record, review, passage)
            for record, review in chunk
            for passage in self.tokenize.passages(
                review, [index for index in range(len(review.windows)) if next(flags)]
            )
        ]
        judgements = cast(Stages, self.read).judge([passage for *_, passage in chosen])
        for (record, review, passage), judgement in zip(chosen, judgements, strict=True):
            record["names"] += [
                name_record(record["text"], passage, name)
                for name in judgement.names
                if name.words[0] in passage.owned
            ]
            record["verdicts"] += [
                verdict_record(record["text"], passage, verdict, review.sentence_spans)
                for verdict in judgement.verdicts
                if verdict.name[0] in passage.owned
                and verdict.score >= self.settings.verdict_threshold
            ]

    def _quintuples(self, text: str, window: Window, candidates: list[Candidate]) -> list[Record]:
        owned = (one for one in candidates if one.position in window.owned)
        found = (quintuple_record(text, window, one, self.settings) for one in owned)
        return sorted(found, key=reading_order)
