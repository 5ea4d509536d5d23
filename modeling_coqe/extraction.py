"""Reviews in, records out, for any system that can read windows."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, islice
from typing import Generic, TypeVar, cast

import numpy as np
from tokenizers import Tokenizer

from .alignment import count_unreachable
from .decoding import Candidate, Reading
from .records import Record, name_record, quintuple_record, reading_order, verdict_record
from .settings import UNUSED_GATE, Settings
from .stages import Stages
from .tokenizing import Review, ReviewTokenizer, Window

Reader = TypeVar("Reader", bound=Callable[[Sequence[Window]], list[Reading]])
Chunk = list[tuple[Record, Review]]

_WINDOWS_AT_ONCE = 4096
# In log odds. The gate sees one sentence, and "I also own a Veltro" says little by itself.
_BESIDE_COMPARISON = 2.5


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
            gate = self._gate([window for _, review in chunk for window in review.windows])
            self._add_quintuples(chunk, gate, threshold)
            if self.settings.verdicts:
                self._add_verdicts(chunk, gate)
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

    def _gate(self, windows: list[Window]) -> np.ndarray:
        """Logits as [window, for quintuples and then for verdicts]."""
        if all(getattr(self.settings, name) is None for name in UNUSED_GATE):
            return np.zeros((len(windows), 2))
        return cast(Stages, self.read).gate_scores(windows)

    def _add_quintuples(self, chunk: Chunk, gate: np.ndarray, threshold: float) -> None:
        every = ((record, window) for record, review in chunk for window in review.windows)
        chosen = list(compress(every, gate[:, 0] >= _lowest(self.settings.gate_threshold)))
        readings = self.read([window for _, window in chosen])
        for (record, window), reading in zip(chosen, readings, strict=True):
            if reading is not None:
                found = self._quintuples(record["text"], window, reading)
                record["comparative"] = True
                record["quintuples"] += [one for one in found if one["score"] >= threshold]

    def _passages(self, chunk: Chunk, gate: np.ndarray) -> Iterator[tuple[Record, Review, Window]]:
        """Each sentence that may hold a verdict's name and, if that is likely, its neighbours."""
        least = _lowest(self.settings.verdict_gate_threshold)
        likely = _lowest(self.settings.context_threshold)
        logits = iter(gate.tolist())
        for record, review in chunk:
            own = list(islice(logits, len(review.windows)))
            compares = [False, *(logit > 0 for logit, _ in own), False]
            read = {at: logit for at, (_, logit) in enumerate(own) if logit >= least}
            wide = [
                at
                for at, logit in read.items()
                if logit + _BESIDE_COMPARISON * (compares[at] or compares[at + 2]) >= likely
            ]
            for passage in self.tokenize.passages(review, wide, read) if read else ():
                yield record, review, passage

    def _add_verdicts(self, chunk: Chunk, gate: np.ndarray) -> None:
        chosen = list(self._passages(chunk, gate))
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


def _lowest(threshold: float | None) -> float:
    return -math.inf if threshold is None else threshold
