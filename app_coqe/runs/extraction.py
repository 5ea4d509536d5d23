"""The job of finding quintuples."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from app_coqe.runs.job import Job


@dataclass(frozen=True)
class Options:
    model: str | None = None
    device: str = "cpu"
    split: bool = True
    threshold: float | None = None
    extent: bool = False
    threads: int | None = None


class Extraction:
    """A loaded model with its options: a function from texts to records."""

    def __init__(self, options: Options) -> None:
        from app_coqe.models import load_model

        self._options = options
        self._extractor = load_model(options.model, device=options.device, threads=options.threads)

    @property
    def fingerprint(self) -> str:
        return self._extractor.fingerprint

    def __call__(self, texts: list[str]) -> list[dict]:
        options = self._options
        records = self._extractor(texts, split=options.split, threshold=options.threshold)
        if options.extent:
            from bi_coqe.extent import add_extents

            add_extents(records)
        return records


def extraction_job(options: Options, scheduler: str | None = None) -> Job:
    if options.model and Path(options.model).exists():  # workers start in other folders
        options = replace(options, model=str(Path(options.model).resolve()))
    settings = {
        "--device": options.device,
        "--no-split": not options.split,
        "--threshold": options.threshold,
        "--extent": options.extent,
    }
    if scheduler and not options.threads:  # Dask already runs a chunk on each of a worker's threads
        options = replace(options, threads=1)
    return Job(partial(Extraction, options), settings, scheduler)
