"""What a run does to each chunk of reviews."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

Function = Callable[[list[str]], list[dict]]


@dataclass(frozen=True)
class Job:
    """`factory` loads a function from texts to records, and must be picklable for a cluster.

    A run resumes only with the same `settings`, and the same `fingerprint` of that function.
    """

    factory: Callable[[], Function]
    settings: dict[str, Any] = field(default_factory=dict)
    scheduler: str | None = None


@dataclass(frozen=True)
class Engine:
    """A loaded job. `map` turns chunks of reviews into chunks of records, in order."""

    fingerprint: str | None
    map: Callable[[Iterable[list[dict]]], Iterator[list[dict]]]


@contextmanager
def local_engine(job: Job) -> Iterator[Engine]:
    function = job.factory()
    yield Engine(
        fingerprint_of(function),
        lambda chunks: (process(function, reviews) for reviews in chunks),
    )


def fingerprint_of(function: Function) -> str | None:
    return getattr(function, "fingerprint", None)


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
