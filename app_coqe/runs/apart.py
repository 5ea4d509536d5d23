"""Running a job in a process of its own, which gives all its memory back when it ends."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager

from app_coqe.runs.job import ChunkMap, Job
from app_coqe.runs.worker import fingerprint_of, process_packed, recipe_of


@contextmanager
def start_apart(job: Job) -> Iterator[tuple[str | None, ChunkMap]]:
    """As `start_locally`, until the block ends."""

    def map_chunks(chunks: Iterable[list[dict]]) -> Iterator[list[dict]]:
        for packed in map(pickle.dumps, chunks):
            yield pickle.loads(pool.submit(process_packed, recipe, fingerprint, packed).result())

    recipe = recipe_of(job)
    try:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent) as pool:
            fingerprint = pool.submit(fingerprint_of, recipe).result()
            yield fingerprint, map_chunks
    except BrokenExecutor:
        raise OSError("the model's process was killed, perhaps for lack of memory") from None


def _follow_parent() -> None:
    """Otherwise Ctrl-C would print a traceback, and a killed parent would leave this behind."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, daemon=True).start()
