"""`pipeline("quintuple-extraction")`."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Any

from tokenizers import Tokenizer
from transformers import Pipeline

from .records import Record
from .torch_network import own_tokenizer, torch_extractor

TASK = "quintuple-extraction"
_TEXTS_AT_ONCE = 1024


class QuintupleExtractionPipeline(Pipeline):
    """Takes a review and returns a record; takes a list or a dataset and returns a list of them.

    An iterator gives an iterator. Rows of a dataset hold their review in `text`. `split=False`
    takes each text as one sentence, and `threshold` sets the lowest score that is returned.
    `as_corpus=True` follows the conventions of the COQE corpora.
    """

    _load_tokenizer = True
    _load_processor = _load_image_processor = _load_feature_extractor = False

    def __call__(self, inputs: Any, **options: Any) -> Record | list[Record] | Iterator[Record]:
        # The base class goes one text at a time. Batching sentences across reviews is far faster.
        options = self._forward_params | self._sanitize_parameters(**options)[1]
        if isinstance(inputs, str | Mapping):
            return next(self._stream([inputs], options))
        records = self._stream(inputs, options)
        return records if isinstance(inputs, Iterator) else list(records)

    def _stream(self, inputs: Iterable[Any], options: dict[str, Any]) -> Iterator[Record]:
        remaining = iter(inputs)
        while chunk := list(islice(remaining, _TEXTS_AT_ONCE)):
            yield from self.postprocess(self._forward(self.preprocess(chunk), **options))

    @cached_property
    def _own_tokenizer(self) -> Tokenizer:
        return own_tokenizer(self.tokenizer)

    def _sanitize_parameters(
        self, batch_size: int | None = None, num_workers: int | None = None, **options: Any
    ) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        """Batches are sized by tokens, so the usual batching options have nothing to do."""
        return {}, options, {}

    def preprocess(self, inputs: list[Any]) -> list[str]:
        texts = (row["text"] if isinstance(row, Mapping) else row for row in inputs)
        return ["" if text is None else text for text in texts]

    def _forward(self, texts: list[str], as_corpus: bool = False, **options: Any) -> list[Record]:
        # Made anew, because the model may have been trained or moved since the last call.
        return torch_extractor(self.model, self._own_tokenizer, as_corpus)(texts, **options)

    def postprocess(self, records: list[Record]) -> list[Record]:
        return records
