"""Running a job over reviews, with a progress bar and resume."""

import hashlib
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO

from app_coqe.files.outputs import atomic_output, check_output, publish
from app_coqe.files.results import (
    JSONL_SUFFIXES,
    has_verdicts,
    json_line,
    verdicts_file,
    write_quintuples,
    write_verdicts,
)
from app_coqe.files.spool import Spool, open_spool
from app_coqe.runs.apart import start_apart
from app_coqe.runs.cluster import start_on_cluster
from app_coqe.runs.job import ChunkMap, Job, start_locally
from app_coqe.runs.journal import Journal, open_journal
from app_coqe.runs.summary import Summary
from app_coqe.terminal import counted, notify

CHUNK_ROWS = 1024  # fewer short reviews would leave the batches half empty
CHUNK_CHARACTERS = 250_000


def run(
    job: Job,
    reviews: Iterable[dict],
    output: Path | None,
    inputs: Collection[str | Path] = (),
    overwrite: bool = False,
    suffixes: Collection[str] = JSONL_SUFFIXES,
) -> Summary:
    """Write the reviews' records to `output`, or as JSONL to standard output if that is None."""
    if output is None or output == Path("-"):
        summary = Summary()
        with _prepared(job, reviews) as work:
            work.write(sys.stdout.buffer, summary)
        return summary
    suffix = output.suffix.lower()
    if suffix not in suffixes:
        raise ValueError(f"cannot write {output}; end its name in {', '.join(suffixes)}")
    beside = verdicts_file(output)
    for path in filter(None, (output, beside)):
        check_output(path, inputs, overwrite)
    with finished_run(job, reviews, output, overwrite) as (journal, summary):
        if suffix in JSONL_SUFFIXES:
            publish(journal.records, output, overwrite)
        else:
            write_quintuples(journal.records, journal.draft, suffix)
            # An earlier run's verdicts must not stay beside this run's quintuples.
            if beside and (beside.exists() or has_verdicts(journal.records)):
                with atomic_output(beside, inputs, overwrite) as draft:
                    write_verdicts(journal.records, draft, suffix)
                notify(f"The verdicts are in {beside}.")
            publish(journal.draft, output, overwrite)
    return summary


@contextmanager
def finished_run(
    job: Job, reviews: Iterable[dict], output: Path, overwrite: bool = False
) -> Iterator[tuple[Journal, Summary]]:
    """Run, or resume, until `journal.records` is a whole JSONL result to make `output` from.

    The journal is kept beside `output` until the block ends well.
    """
    summary = Summary()
    with open_journal(output) as journal:
        with _prepared(job, reviews) as work:
            identity = {"input": work.digest, "model": work.fingerprint, **job.settings}
            journal.begin(identity, overwrite)
            done = 0
            for records in journal.recover(work.sizes):
                summary.add(records)
                done += 1
            if done:
                notify(f"Resuming after {counted(summary.rows, 'row')}.")
            with journal.records.open("ab") as file:
                work.write(file, summary, skip=done)
        del work  # the model's memory is free for whatever makes the output
        yield journal, summary


@dataclass(frozen=True)
class _Work:
    chunks: Spool
    sizes: list[int]
    digest: str
    fingerprint: str | None
    map: ChunkMap

    def write(self, file: IO[bytes], summary: Summary, skip: int = 0) -> None:
        from tqdm import tqdm

        # A log gets a line now and then. Records on the screen would tear the bar.
        interval = 0.2 if sys.stderr.isatty() else 30
        with tqdm(
            total=sum(self.sizes),
            initial=summary.rows,
            unit=" rows",
            mininterval=interval,
            maxinterval=2 * interval,
            disable=file.isatty(),
        ) as bar:
            for records in self.map(islice(self.chunks, skip, None)):
                file.write(b"".join(map(json_line, records)))
                file.flush()
                summary.add(records)
                bar.update(len(records))


@contextmanager
def _prepared(job: Job, reviews: Iterable[dict]) -> Iterator[_Work]:
    """Read all the input before the model loads: a bad file fails now, and not in an hour."""
    with open_spool() as spool:
        sizes, digest = [], hashlib.sha256()
        for chunk in _chunks(reviews):
            sizes.append(len(chunk))
            digest.update(spool.append(chunk))
        with _started(job) as started:
            yield _Work(spool, sizes, digest.hexdigest(), *started)


def _started(job: Job) -> AbstractContextManager[tuple[str | None, ChunkMap]]:
    if job.scheduler:
        return start_on_cluster(job)
    return start_apart(job) if job.apart else nullcontext(start_locally(job))


def _chunks(reviews: Iterable[dict]) -> Iterator[list[dict]]:
    """The input alone fixes the chunks, so every run of it makes the same batches."""
    chunk, characters = [], 0
    for review in reviews:
        chunk.append(review)
        characters += len(review["text"])
        if len(chunk) == CHUNK_ROWS or characters >= CHUNK_CHARACTERS:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk
