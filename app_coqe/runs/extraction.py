"""The job of finding quintuples."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from app_coqe.runs.job import Job

if TYPE_CHECKING:
    from modeling_coqe.extraction import Extractor


@dataclass(frozen=True)
class Options:
    model: str | None = None
    device: str = "cpu"
    split: bool = True
    threshold: float | None = None
    extent: bool = False
    threads: int | None = None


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
    return Job(partial(_load, options), settings, scheduler, partial(_extract, options))


def _load(options: Options) -> "Extractor":
    from app_coqe.models import load_model

    return load_model(options.model, device=options.device, threads=options.threads)


def _extract(options: Options, extractor: "Extractor", texts: list[str]) -> list[dict]:
    records = extractor(texts, split=options.split, threshold=options.threshold)
    if options.extent:
        from bi_coqe.extent import add_extents

        add_extents(records)
    return records
