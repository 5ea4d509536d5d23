"""Running a job's chunks on a Dask cluster."""

import logging
import pickle
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from functools import partial
from typing import Any

from app_coqe.runs.job import ChunkMap, Job
from app_coqe.runs.worker import fingerprint_of, process_packed, recipe_of
from app_coqe.terminal import notify

CHUNKS_PER_THREAD = 2  # one at work and one waiting
POLL_SECONDS = 2
NO_WORKER_MINUTES = 10  # enough for a machine to restart


@contextmanager
def start_on_cluster(job: Job) -> Iterator[tuple[str | None, ChunkMap]]:
    """As `start_locally`, for as long as the connection is open."""
    try:
        from distributed import Client, KilledWorker
        from distributed.comm import CommClosedError, get_address_host_port
    except ModuleNotFoundError:
        raise ModuleNotFoundError('--scheduler needs Dask: pip install ".[dask]"') from None

    for name in ("distributed", "distributed.client"):  # they log tracebacks of what they raise
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        get_address_host_port(job.scheduler)
    except ValueError:
        raise ValueError(f"{job.scheduler} is not an address like tcp://HOST:PORT") from None
    recipe = recipe_of(job)
    try:
        client = Client(job.scheduler, set_as_default=False, timeout=10)
    except OSError:
        raise OSError(f"no Dask scheduler answers at {job.scheduler}") from None
    try:
        fingerprint = _result(client, client.submit(fingerprint_of, recipe))
        yield fingerprint, partial(_map, client, recipe, fingerprint)
    except KilledWorker:
        raise OSError("workers keep dying on the same reviews; give them more memory") from None
    except (CancelledError, CommClosedError):
        raise OSError(f"lost the Dask scheduler at {job.scheduler}") from None
    finally:
        client.close()


def _map(
    client: Any, recipe: bytes, fingerprint: str | None, chunks: Iterable[list[dict]]
) -> Iterator[list[dict]]:
    """Dask runs again what a lost worker held, so each chunk comes back once, in its turn."""
    flying: deque = deque()
    for reviews in chunks:
        # As bytes, or Dask would search every review for tasks.
        packed = pickle.dumps(reviews)
        flying.append(client.submit(process_packed, recipe, fingerprint, packed, pure=False))
        limit = CHUNKS_PER_THREAD * max(sum(client.nthreads().values()), 1)
        while len(flying) >= limit:
            yield pickle.loads(_result(client, flying.popleft()))
    while flying:
        yield pickle.loads(_result(client, flying.popleft()))


def _result(client: Any, future: Any) -> Any:
    """Dask waits for ever on a cluster with no workers, and nobody may be watching the run."""
    fetched: Future[Any] = Future()

    def fetch() -> None:
        try:
            fetched.set_result(future.result())
        except BaseException as error:
            fetched.set_exception(error)

    # On a thread of its own, so that a fetch from a worker that has died cannot stop the watch.
    threading.Thread(target=fetch, daemon=True).start()
    waited = 0
    while not wait([fetched], POLL_SECONDS).done:
        waited = 0 if client.nthreads() else waited + POLL_SECONDS
        if waited == POLL_SECONDS:
            notify(
                f"No worker is connected to {client.scheduler.address}. Waiting up to "
                f"{NO_WORKER_MINUTES} minutes for one to join; Ctrl-C stops the run."
            )
        if waited > 60 * NO_WORKER_MINUTES:
            raise OSError(
                f"no worker joined {client.scheduler.address} in {NO_WORKER_MINUTES} minutes; "
                "start one, or leave out --scheduler"
            )
    return fetched.result()
