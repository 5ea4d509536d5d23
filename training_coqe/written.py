"""Sentences written for training: `text`, then per quintuple a tab and five fields joined by `|`.

An element is a string of the text; `string#2` names its second occurrence.
"""

import re
from pathlib import Path

from datasets_coqe.records import make_span
from modeling_coqe.records import Record
from modeling_coqe.tagging import ELEMENTS


def read_written(path: str | Path) -> list[Record]:
    records = []
    for number, line in enumerate(Path(path).read_text("utf-8").splitlines(), 1):
        text, *entries = line.split("\t")
        try:
            quintuples = [_quintuple(entry, text) for entry in entries]
        except (IndexError, ValueError) as error:
            raise ValueError(f"{path}, line {number}: a quintuple does not fit its text") from error
        records.append({"text": text, "comparative": bool(quintuples), "quintuples": quintuples})
    return records


def _quintuple(entry: str, text: str) -> Record:
    *strings, preference = entry.split("|")
    spans = {name: _find(string, text) for name, string in zip(ELEMENTS, strings, strict=True)}
    return {**spans, "preference": preference}


def _find(element: str, text: str) -> Record | None:
    if not element:
        return None
    string, _, occurrence = element.partition("#")
    places = [match.span() for match in re.finditer(re.escape(string), text)]
    return make_span(text, [places[int(occurrence or 1) - 1]])
