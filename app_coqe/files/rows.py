"""What every format is read into."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, time
from typing import Any

MAX_REVIEW_CHARACTERS = 1_000_000
SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet or an editor shows it
    cells: dict[str, Any]
    error: str | None = None


@dataclass(frozen=True)
class Table:
    rows: Iterator[Row]
    sheet: str | None = None  # named only in a workbook with several
    is_plain_text: bool = False
    is_grid: bool = False  # its header was told from its rows, and not declared as in JSON
    hidden: str | None = None  # what was left out because the spreadsheet hides it


def as_json(value: Any) -> Any:
    """The value in JSON's types, and in characters that UTF-8 can hold."""
    if isinstance(value, str):
        return value if value.isascii() else SURROGATE.sub("\ufffd", value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {as_json(str(key)): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return value.isoformat() if isinstance(value, date | time) else str(value)


def size_error(text: str) -> str | None:
    if len(text) <= MAX_REVIEW_CHARACTERS:
        return None
    return f"the review has {len(text):,} characters, and the limit is {MAX_REVIEW_CHARACTERS:,}"


def checked_text(text: str) -> str:
    """A review typed as `--text`."""
    if SURROGATE.search(text):
        raise ValueError("--text is not in this terminal's encoding; put the review in a file")
    if error := size_error(text):
        raise ValueError(error)
    return text
