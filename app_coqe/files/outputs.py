"""Putting a result in place only when it is whole, and never over something that matters."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from app_coqe.files.streams import STANDARD_INPUT


def check_output(path: Path, inputs: Iterable[str | Path], overwrite: bool) -> None:
    if not path.exists():
        return
    for source in map(Path, inputs):
        if source != STANDARD_INPUT and not source.exists():
            continue
        status = os.fstat(sys.stdin.fileno()) if source == STANDARD_INPUT else source.stat()
        if os.path.samestat(status, path.stat()):
            raise ValueError(f"{path} is also an input; choose another name for the output")
    if not path.is_file():
        raise ValueError(f"{path} is not a file; name a file for the output")
    if not overwrite:
        raise ValueError(f"{path} already exists; choose another name, or add --overwrite")


@contextmanager
def atomic_output(
    path: str | Path, inputs: Iterable[str | Path], overwrite: bool
) -> Iterator[Path]:
    """Give a temporary path to write to, which becomes `path` if the block ends well."""
    path = Path(path)
    check_output(path, inputs, overwrite)
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        yield temporary
        publish(temporary, path, overwrite)
    finally:
        temporary.unlink(missing_ok=True)


def publish(finished: Path, path: Path, overwrite: bool) -> None:
    check_output(path, (), overwrite)  # it may have appeared during a long run
    with finished.open("rb+") as file:
        os.fsync(file.fileno())
    if path.exists():
        shutil.copymode(path, finished)  # a private file stays private
    finished.replace(path.resolve())
