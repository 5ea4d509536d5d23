"""From a path to bytes, and from bytes to text."""

import codecs
import gzip
import io
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, TextIO

STANDARD_INPUT = Path("-")
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030", "big5", "cp1252"]
BLOCK_BYTES = 1 << 15


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """A seekable stream of the file's content, unpacked if it is gzipped."""
    with ExitStack() as stack:
        stream: Any = sys.stdin.buffer
        if path != STANDARD_INPUT:
            stream = stack.enter_context(path.open("rb"))
        if path == STANDARD_INPUT or not stream.seekable():
            pipe, stream = stream, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(pipe, stream)
        if first_bytes(stream).startswith(b"\x1f\x8b"):
            stream = stack.enter_context(gzip.open(stream))
        yield stream


def first_bytes(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    start = stream.read(8)
    stream.seek(0)
    return start


def open_text(stream: IO[bytes], encoding: str | None) -> TextIO:
    """The stream as text. A byte that does not decode becomes a surrogate, which marks its row."""
    encoding = encoding or _detect(stream)
    try:
        if codecs.lookup(encoding).name == "utf-8":
            encoding = "utf-8-sig"
        return io.TextIOWrapper(stream, encoding, errors="surrogateescape", newline="")
    except LookupError:
        raise ValueError(f"--encoding {encoding} is unknown; try utf-8, gbk or cp1252") from None


def _detect(stream: IO[bytes]) -> str:
    import chardet

    # Only lines beyond ASCII tell encodings apart, and the first of them may come late.
    sample = bytearray()
    while len(sample) <= chardet.DEFAULT_MAX_BYTES and (block := stream.read(BLOCK_BYTES)):
        lines = (block + stream.readline(BLOCK_BYTES)).splitlines(keepends=True)
        sample += b"".join(line for line in lines if not line.isascii())
    stream.seek(0)
    found = chardet.detect(sample, include_encodings=ENCODINGS, no_match_encoding=None)
    if not found["encoding"]:
        raise ValueError("it is not text in a known encoding; name one with --encoding")
    return found["encoding"]
