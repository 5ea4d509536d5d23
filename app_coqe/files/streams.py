"""From a path to bytes, and from bytes to text."""

import codecs
import gzip
import io
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, TextIO

STANDARD_INPUT = Path("-")
ENCODINGS = ["ascii", "utf-8", "gb18030", "big5", "cp1252", "utf-16-le", "utf-16-be"]
MIN_CONFIDENCE = 0.05
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",  # it starts with the mark of UTF-16
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
SAMPLE_BYTES = 200_000
BLOCK_BYTES = 1 << 15
UNDECODED = "\udcff"
# Python's own surrogateescape gives up on half a character of UTF-16.
codecs.register_error("coqe-mark", lambda error: (UNDECODED, error.end))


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


def first_bytes(stream: IO[bytes], count: int = 8) -> bytes:
    stream.seek(0)
    start = stream.read(count)
    stream.seek(0)
    return start


def open_text(stream: IO[bytes], encoding: str | None) -> TextIO:
    """The stream as text. What does not decode becomes `UNDECODED`, which marks its row."""
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        raise ValueError(f"--encoding {encoding} is unknown; try utf-8, gbk or cp1252") from None
    start = first_bytes(stream)
    declared = (name for mark, name in BYTE_ORDER_MARKS.items() if start.startswith(mark))
    chosen = next(declared, None) or _choose(_sample(stream), encoding)
    return io.TextIOWrapper(stream, chosen, errors="coqe-mark", newline="")


def _sample(stream: IO[bytes]) -> bytes:
    """Only text beyond ASCII tells encodings apart, and the first of it may come late."""
    sample = bytearray()
    while len(sample) <= SAMPLE_BYTES and (block := stream.read(BLOCK_BYTES)):
        block += stream.readline(BLOCK_BYTES)
        lines = (line for line in block.splitlines(keepends=True) if not line.isascii())
        sample += block if block.count(0) > 1 else b"".join(lines)  # zeros: UTF-16 stays whole
    stream.seek(0)
    return bytes(sample)


def _choose(sample: bytes, named: str | None) -> str:
    if not sample:
        return named or "utf-8"
    import chardet

    found = chardet.detect(
        sample, max_bytes=SAMPLE_BYTES, include_encodings=ENCODINGS, no_match_encoding=None
    )
    if named:
        # One option serves all of a run's files, and some may be UTF-8. A word or two of GBK can
        # pass for UTF-8, but not for its longer characters.
        return "utf-8" if found["encoding"] == "utf-8" and max(sample) >= 0xE0 else named
    is_doubtful = found["encoding"] == "Windows-1252" and _has_wide_characters(sample)
    if not found["encoding"] or found["confidence"] < MIN_CONFIDENCE or is_doubtful:
        raise ValueError(
            "it is not text in one clear encoding; name it with --encoding, such as utf-8, gbk or "
            "cp1252, and any rows that do not fit will be listed"
        )
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


def _has_wide_characters(sample: bytes) -> bool:
    """Any bytes pass for Windows-1252, and the English around them makes chardet confident."""
    runs = re.findall(rb"[\x80-\xff]+", sample)
    is_mostly_pairs = 2 * sum(len(run) > 1 for run in runs) > len(runs)
    return is_mostly_pairs or not sample.decode(errors="ignore").isascii()
