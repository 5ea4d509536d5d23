"""Camera-, Car- and Ele-COQE (Liu, Xia and Yu, 2021) as records with character offsets."""

import re
from dataclasses import dataclass
from pathlib import Path

from .download import locate
from .records import ELEMENTS, Record, span_of_tokens

PREFERENCES = {"-1": "worse", "0": "equal", "1": "better", "2": "different"}
SPLITS = {"train": "train.txt", "validation": "dev.txt", "test": "test.txt"}
NO_COMPARISON = "[[];[];[];[];[]]"


@dataclass(frozen=True)
class Notation:
    """How a corpus cuts a sentence into tokens, and how its annotations point at them."""

    token: str
    pointer: str
    first_index: int


WORDS = Notation(token=r"(?<![^ ])[^ ]*", pointer=r"(\d+)&&(\S+)", first_index=1)
CHARACTERS = Notation(token=r".", pointer=r"(\d+)&(.)", first_index=0)
CORPORA = {"camera": WORDS, "car": CHARACTERS, "ele": CHARACTERS}


def read_corpus(name: str, split: str, data_dir: str | Path | None = None) -> list[Record]:
    """One record per sentence of the split, in the corpus's order."""
    return read_file(corpus_file(name, split, data_dir), CORPORA[name])


def corpus_file(name: str, split: str, data_dir: str | Path | None = None) -> Path:
    if name not in CORPORA:
        raise ValueError(f"Unknown corpus {name!r}: choose from {', '.join(CORPORA)}")
    check_split(split)
    return locate(f"{name.capitalize()}-COQE/{SPLITS[split]}", data_dir)


def check_split(split: str) -> None:
    if split not in SPLITS:
        raise ValueError(f"Unknown split {split!r}: choose from {', '.join(SPLITS)}")


def read_file(path: Path, notation: Notation) -> list[Record]:
    records: list[Record] = []
    sentence_lines = []
    for number, raw in enumerate(path.read_bytes().splitlines(), start=1):
        try:
            line = raw.decode("utf-8-sig")
            if "\t" in line:
                records.append(_sentence(line))
                sentence_lines.append(number)
            elif line.strip() not in ("", NO_COMPARISON):
                if not records:
                    raise ValueError("expected a sentence, a tab and the label 0 or 1")
                records[-1]["quintuples"].append(_quintuple(line, records[-1]["text"], notation))
        except ValueError as error:
            raise ValueError(f"{path}, line {number}: {error}") from None
    for number, record in zip(sentence_lines, records, strict=True):
        if record["comparative"] != bool(record["quintuples"]):
            raise ValueError(f"{path}, line {number}: the label disagrees with the lines below it")
    return records


def _sentence(line: str) -> Record:
    text, label = line.rsplit("\t", 1)
    if label not in ("0", "1"):
        raise ValueError(f"the sentence's label is {label!r}, not 0 or 1")
    return {"text": text, "comparative": label == "1", "quintuples": []}


def _quintuple(line: str, text: str, notation: Notation) -> Record:
    fields = re.fullmatch(r"\[\[(.*)\];\[(.*)\];\[(.*)\];\[(.*)\];\[(.*)\]\]\s*", line)
    if not fields:
        raise ValueError("expected [[subject];[object];[aspect];[opinion];[preference]]")
    *elements, preference = fields.groups()
    if preference not in PREFERENCES:
        raise ValueError(f"the preference is {preference!r}, not one of {', '.join(PREFERENCES)}")
    spans = (_span(element, text, notation) for element in elements)
    return {**dict(zip(ELEMENTS, spans, strict=True)), "preference": PREFERENCES[preference]}


def _span(element: str, text: str, notation: Notation) -> Record | None:
    if re.sub(notation.pointer, "", element).strip(" ,"):
        raise ValueError(f"cannot read the element {element!r}")
    tokens = [token.span() for token in re.finditer(notation.token, text)]
    indices = []
    for position, written in re.findall(notation.pointer, element):
        index = int(position) - notation.first_index
        token = text[slice(*tokens[index])] if 0 <= index < len(tokens) else None
        # A comma separates pieces. Camera's dev split once glues it to the word before.
        if token not in (written, written.removesuffix(",")):
            raise ValueError(f"the sentence does not have {written!r} at position {position}")
        indices.append(index)
    return span_of_tokens(text, tokens, indices)
