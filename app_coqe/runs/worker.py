"""What a job's other processes do. They are given it pickled, as its `recipe`."""

import pickle
import threading
import uuid
from functools import lru_cache

from app_coqe.runs.job import Function, Job, process

_loading = threading.Lock()


def recipe_of(job: Job) -> bytes:
    """The id keeps a worker from serving this run with a model that it loaded for an older one."""
    return pickle.dumps((job, uuid.uuid4()))


def fingerprint_of(recipe: bytes) -> str | None:
    return _loaded(recipe)[0]


def process_packed(recipe: bytes, fingerprint: str | None, packed: bytes) -> bytes:
    own_fingerprint, function = _loaded(recipe)
    if own_fingerprint != fingerprint:
        raise ValueError("the workers have different models; install the same one on each")
    return pickle.dumps(process(function, pickle.loads(packed)))


def _loaded(recipe: bytes) -> tuple[str | None, Function]:
    with _loading:  # a worker's threads share one model
        return _load(recipe)


@lru_cache(maxsize=2)
def _load(recipe: bytes) -> tuple[str | None, Function]:
    job, _ = pickle.loads(recipe)
    return job.loaded()
