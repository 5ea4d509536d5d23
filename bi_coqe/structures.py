"""From labelled words to structures: one for each marker, with the elements that belong to it."""

from dataclasses import dataclass

from .labels import LABELS, REACH, Mark, marks_of_tags
from .tokens import CLAUSE_ENDS, Token

Structure = dict[str, list[Mark]]  # each label's pieces; none if the element is absent


@dataclass(frozen=True)
class Analysis:
    """What a method found in one sentence, and why."""

    structures: list[Structure]
    trace: list[str]


def assemble(tokens: list[Token], tags: list[str], marker: int) -> Structure:
    first, end = max(0, marker - REACH), clause_end(tokens, tags, marker)
    before = marks_of_tags(tokens[first:marker], tags[first:marker])
    after = marks_of_tags(tokens[marker + 1 : end], tags[marker + 1 : end])
    bi = Mark(tokens[marker].start, tokens[marker].end, "BI")
    res = _only("RES", after)[:1]
    phrase = [mark for mark in after if not res or mark.end <= res[0].start]
    extents = _only("EXT", after)
    return {
        "SUB": _only("SUB", before)[-1:],
        "DIM": _only("DIM", phrase)[-1:] or _only("DIM", before)[-1:],
        "BI": [bi],
        "OBJ": _only("OBJ", phrase),
        "RES": res,
        "EXT": [mark for mark in extents if mark not in phrase][:1] or extents[-1:],
    }


def is_comparison(structure: Structure) -> bool:
    return bool(structure["OBJ"] or structure["RES"])


def clause_end(tokens: list[Token], tags: list[str], marker: int) -> int:
    """A comma inside a list of objects does not end the clause; the next marker does."""
    end = min(marker + REACH, len(tokens))
    for index in range(marker + 1, end):
        in_list = tags[index] in LABELS or tags[index + 1 : index + 2] == ["OBJ"]
        if tags[index] == "BI" or (tokens[index].tag in CLAUSE_ENDS and not in_list):
            return index
    return end


def _only(label: str, marks: list[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.label == label]
