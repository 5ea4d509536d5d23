"""By how much: the extent of each quintuple that is stated by a 比-structure."""

from collections.abc import Iterable
from functools import cache

from datasets_coqe.records import Record, make_span

from .combined import claim, combine
from .finder import shipped_rules
from .rules import Rule, read_rules
from .structures import Structure
from .tokens import MARKER, sentences_with_marker
from .words import Tagger


def add_extents(records: Iterable[Record]) -> None:
    """Give those quintuples an `extent`: a span, or None if the structure states no amount."""
    for record in records:
        if record.get("quintuples") and MARKER in record["text"]:
            tagger, rules = _tagger_and_rules()
            tokens = tagger(record["text"])
            claims = claim(tokens, record["quintuples"])
            for sentence in sentences_with_marker(tokens):
                for structure in combine(rules, sentence, claims).structures:
                    for quintuple in claims.get(structure["BI"][0].start, []):
                        quintuple["extent"] = _extent(record["text"], structure, quintuple)


def _extent(text: str, structure: Structure, quintuple: Record) -> Record | None:
    # An unpunctuated clause can hold a second predicate, whose amount is not this opinion's.
    opinion, predicate = quintuple["opinion"], structure["RES"] + structure["EXT"]
    if not any(mark.overlaps(opinion["start"], opinion["end"]) for mark in predicate):
        return None
    return make_span(text, [(mark.start, mark.end) for mark in structure["EXT"]])


@cache
def _tagger_and_rules() -> tuple[Tagger, list[Rule]]:
    return Tagger(), read_rules(shipped_rules("combined"))
