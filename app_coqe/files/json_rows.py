"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from itertools import chain, count, islice
from typing import Any, TextIO

from app_coqe.files.columns import names_reviews
from app_coqe.files.nesting import MAX_DEPTH, is_too_deep
from app_coqe.files.rows import Row

BLOCK_CHARACTERS = 1 << 16
MAX_ITEM_CHARACTERS = 20_000_000
_DECODER = json.JSONDecoder(strict=False)  # a raw tab or line break in a string is harmless
_BETWEEN_ITEMS = re.compile(r"[\s,]*")


def looks_like_json(start: str) -> bool:
    return bool(re.match(r'\s*(\{\s*"|\[\s*(\{|"[^\n]*"\s*[,\]]))', start))


def read_json(text: TextIO, start: str, *, is_lines: bool) -> Iterator[Row]:
    """Read by what the file holds, since `.json` and `.jsonl` are often given to each other."""
    start = start.lstrip()
    if start.startswith("["):
        return _items(text, in_array=True)
    first_line = start.splitlines()[0].strip()
    if first_line == "{" or not (is_lines or first_line.endswith("}")):
        rows = _items(text, in_array=False)
    else:
        rows = _lines(text)
    head = list(islice(rows, 2))
    if len(head) == 1 and not is_lines and (items := _unwrap(head[0].cells)):
        return map(_row, count(1), items)
    return chain(head, rows)


def _row(number: int, item: Any) -> Row:
    if isinstance(item, list):
        return Row(number, {}, f"item {number} is a list, where an object or a text belongs")
    if not isinstance(item, dict):
        return Row(number, {"text": item})
    if is_too_deep(item):
        return Row(number, {}, f"item {number} is nested more than {MAX_DEPTH} deep")
    return Row(number, item)


def _lines(text: TextIO) -> Iterator[Row]:
    for number, line in enumerate(text, 1):
        if line := line.strip():
            try:
                yield _row(number, _DECODER.decode(line.removesuffix(",")))
            except (ValueError, RecursionError) as error:
                yield Row(number, {}, f"line {number} is not JSON: {getattr(error, 'msg', error)}")


def _items(text: TextIO, *, in_array: bool) -> Iterator[Row]:
    """The items of an array, or objects one after another, without holding the whole file."""
    buffer, position = text.read(BLOCK_CHARACTERS).lstrip(), int(in_array)
    for number in count(1):
        while True:
            position = _BETWEEN_ITEMS.match(buffer, position).end()  # type: ignore[union-attr]
            if in_array and buffer.startswith("]", position):
                if (buffer[position + 1 :] + text.read(BLOCK_CHARACTERS)).strip():
                    raise ValueError("more text follows its JSON array; keep one array a file")
                return
            try:
                item, end = _DECODER.raw_decode(buffer, position)
                problem = None
            except (ValueError, RecursionError) as error:
                end, problem = len(buffer), getattr(error, "msg", str(error))
            if end < len(buffer):
                break
            pending = len(buffer) - position
            is_hopeless = in_array and pending > MAX_ITEM_CHARACTERS
            if not is_hopeless and (more := text.read(max(BLOCK_CHARACTERS, pending))):
                buffer, position = buffer[position:] + more, 0
            elif not in_array and not pending:
                return
            elif problem:
                place = f"item {number}, which starts {buffer[position : position + 30]!r}"
                raise ValueError(f"its JSON is broken or cut short in {place}: {problem}")
            else:
                break
        yield _row(number, item)
        position = end


def _unwrap(document: dict) -> list:
    """The rows inside a lone object, as APIs and pandas write them. Empty if it is itself a row."""
    if any(names_reviews(key) and isinstance(value, str) for key, value in document.items()):
        return []
    values = list(document.values())
    if len(values) > 1 and all(isinstance(v, list) and len(v) == len(values[0]) for v in values):
        if not any(isinstance(item, dict) for value in values for item in value):
            return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    elif values and all(isinstance(v, dict) and v.keys() == values[0].keys() for v in values):
        if any(map(names_reviews, document)) and all(map(str.isdigit, values[0])):
            return [{name: document[name][index] for name in document} for index in values[0]]
        if len(values) > 1:
            return [{"key": key, **value} for key, value in document.items()]
    lists = {
        key: found
        for key, value in document.items()
        if (found := _unwrap(value) if isinstance(value, dict) else value)
        and isinstance(found, list)
        and (isinstance(found[0], dict) or names_reviews(key))
    }
    named = [key for key in lists if names_reviews(key)] or list(lists)
    if len(named) > 1:
        raise ValueError(f"it holds several lists ({', '.join(named)}); save one of them alone")
    return lists[named[0]] if named else []
