"""What a run does to each chunk of reviews."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

Function = Callable[[list[str]], list[dict]]
ChunkMap = Callable[[Iterable[list[dict]]], Iterator[list[dict]]]
"""Turns chunks of reviews into chunks of records, in order."""


@dataclass(frozen=True)
class Job:
    """`load` gives a model, and `call(model, texts)` its records. A cluster pickles both.

    A run resumes only with the same `settings`, and the same `fingerprint` of that model.
    `apart` keeps the model's memory out of this process.
    """

    load: Callable[[], Any]
    settings: dict[str, Any] = field(default_factory=dict)
    scheduler: str | None = None
    call: Callable[[Any, list[str]], list[dict]] = operator.call
    apart: bool = False

    def loaded(self) -> tuple[str | None, Function]:
        """The model's fingerprint, and a function from texts to records."""
        model = self.load()
        return getattr(model, "fingerprint", None), partial(self.call, model)


def start_locally(job: Job) -> tuple[str | None, ChunkMap]:
    fingerprint, function = job.loaded()
    return fingerprint, lambda chunks: (process(function, chunk) for chunk in chunks)


def process(function: Function, reviews: list[dict]) -> list[dict]:
    # A broken row goes in blank, which gives its record the same keys as the others.
    results = _isolating_failures(function, ["" if "error" in r else r["text"] for r in reviews])
    return [
        {"row": review["row"], "source": review["source"], **result} | review
        for review, result in zip(reviews, results, strict=True)
    ]


def _isolating_failures(function: Function, texts: list[str]) -> list[dict]:
    """If the chunk fails, go one text at a time, so that a bad one fails alone."""
    try:
        return function(texts)
    except (MemoryError, OSError, ImportError):  # the machine's fault: stop, and resume later
        raise
    except Exception as error:
        if len(texts) == 1:
            return [function([""])[0] | {"error": f"the model failed on it: {error!r}"}]
        results = [_isolating_failures(function, [text])[0] for text in texts]
        tried = [result for text, result in zip(texts, results, strict=True) if text.strip()]
        if len(tried) > 1 and all("error" in result for result in tried):
            raise ValueError(f"the model fails on every review: {error!r}") from error
        return results
