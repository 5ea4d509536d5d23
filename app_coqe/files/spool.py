"""A list kept on disk, for data that is read twice and may not fit in memory."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def append(self, item: Any) -> bytes:
        """Add an item, and return the bytes that stand for it."""
        line = json.dumps(item, default=str).encode() + b"\n"
        try:
            self._file.write(line)
        except OSError as error:
            raise OSError(f"{error.strerror} in {tempfile.gettempdir()}; set TMPDIR") from None
        return line

    def __iter__(self) -> Iterator[Any]:
        self._file.seek(0)
        return map(json.loads, self._file)


@contextmanager
def open_spool() -> Iterator[Spool]:
    with tempfile.TemporaryFile() as file:  # it has no name, so a kill leaves nothing behind
        yield Spool(file)
