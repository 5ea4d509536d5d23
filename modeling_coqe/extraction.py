"""Reviews in, records out, for any system that can read windows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Generic, TypeVar

from tokenizers import Tokenizer

from .alignment import count_unreachable
from .decoding import Candidate, Reading
from .records import Record, quintuple_record, reading_order
from .settings import Settings
from .tokenizing import ReviewTokenizer, Window

Reader = TypeVar("Reader", bound=Callable[[Sequence[Window]], list[Reading]])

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
        pending = self._open_records(texts, split, records)
        while chunk := list(islice(pending, _WINDOWS_AT_ONCE)):
            readings = self.read([window for _, window in chunk])
            for (record, window), reading in zip(chunk, readings, strict=True):
                if reading is not None:
                    found = self._quintuples(record["text"], window, reading)
                    record["comparative"] = True
                    record["quintuples"] += [one for one in found if one["score"] >= threshold]
        return records

    def unreachable(self, gold: Iterable[Record]) -> dict[str, int]:
        """How many gold quintuples this model could never return, by reason."""
        return count_unreachable(gold, self.tokenize, self.settings)

    def _open_records(
        self, texts: Iterable[str], split: bool, records: list[Record]
    ) -> Iterator[tuple[Record, Window]]:
        for text in texts:
            if not isinstance(text, str):
                raise TypeError(f"text {len(records)} is {type(text).__name__}, not a string")
            review = self.tokenize(text, split)
            record: Record = {"text": text, "comparative": False, "quintuples": []}
            if review.unreadable:
                record["unreadable"] = True
            records.append(record)
            yield from ((record, window) for window in review.windows)

    def _quintuples(self, text: str, window: Window, candidates: list[Candidate]) -> list[Record]:
        owned = (one for one in candidates if one.position in window.owned)
        return sorted(
            (quintuple_record(text, window, one, self.settings) for one in owned), key=reading_order
        )
