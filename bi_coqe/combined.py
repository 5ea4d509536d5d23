"""`combined`: SUB, DIM and OBJ from the model's quintuples, and the rest from learned rules."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace

from datasets_coqe.records import Record

from .labels import Mark, marks_of_span
from .rules import Rule, apply_rules
from .structures import Analysis, Structure, assemble, clause_end
from .tokens import CLAUSE_ENDS, Token

ROLE_OF_LABEL = {"SUB": "subject", "DIM": "aspect", "OBJ": "object"}
HEAD_TAGS = "ABILNVZ"  # the first letters of the open classes' tags

Claims = dict[int, list[Record]]  # by a marker's offset, the quintuples that its structure states


def claim(tokens: list[Token], quintuples: list[Record]) -> Claims:
    """Give each marker the quintuples of the first opinion in its clause.

    Later opinions share the object (比它贵，油耗也高), but are no part of the structure.
    """
    by_opinion = defaultdict(list)
    for quintuple in quintuples:
        if opinion := quintuple["opinion"]:
            by_opinion[opinion["end"], opinion["start"]].append(quintuple)
    # A clause opens at each marker and each stop, so two offsets share one if they share a cut.
    cuts = [token for token in tokens if token.is_marker or token.tag in CLAUSE_ENDS]
    starts = [token.start for token in cuts]
    claims: Claims = {}
    for (end, start), group in sorted(by_opinion.items()):
        objects = [span["start"] for q in group if (span := q["object"])] or [end - 1]
        first, last = bisect_right(starts, min(objects)), bisect_right(starts, max(objects))
        follows_objects = max(objects) < end and bisect_right(starts, start) <= last
        if first and cuts[first - 1].is_marker and follows_objects:
            claims.setdefault(starts[first - 1], group)
    return claims


def combine(rules: list[Rule], tokens: list[Token], claims: Claims) -> Analysis:
    markers = [index for index, token in enumerate(tokens) if token.is_marker]
    found = {index: _elements(claims.get(tokens[index].start, [])) for index in markers}
    objects = [mark for elements in found.values() for mark in elements.get("OBJ", [])]
    seeded = _seed(tokens, objects)
    labelling = apply_rules(rules, seeded)
    pairs = zip(seeded, labelling.tags, strict=True)
    tags = ["OBJ" if token.tag == "OBJ" else tag for token, tag in pairs]
    trace = [_said(q) for index in markers for q in claims.get(tokens[index].start, [])]
    trace += labelling.trace
    for index in markers:
        if head := _missed_head(seeded, tags, index):
            tags[head] = "RES"
            trace.append(f"No rule found RES, so it is the last content word: {tokens[head].word}")
    return Analysis([assemble(seeded, tags, index) | found[index] for index in markers], trace)


def _said(quintuple: Record) -> str:
    spans = {label: quintuple[role] for label, role in ROLE_OF_LABEL.items() if quintuple[role]}
    return "Model: " + ", ".join(f"{label} {span['text']}" for label, span in spans.items())


def _seed(tokens: list[Token], objects: list[Mark]) -> list[Token]:
    """Tag everything from a marker to its last known object as OBJ before any rule is applied."""
    ends = {mark.end - 1 for mark in objects}
    seeded, in_object = [], False
    for token in reversed(tokens):
        in_object = in_object or not ends.isdisjoint(range(token.start, token.end))
        in_object = in_object and not token.is_marker
        seeded.append(replace(token, tag="OBJ") if in_object else token)
    return seeded[::-1]


def _missed_head(tokens: list[Token], tags: list[str], marker: int) -> int | None:
    """If no rule knew the head (比它更坑), it is the last word that could be one."""
    clause = range(marker + 2, clause_end(tokens, tags, marker))
    heads = [at for at in clause if tags[at] != "EXT" and tokens[at].tag[0] in HEAD_TAGS]
    return heads[-1] if heads and "RES" not in tags[marker : clause.stop] else None


def _elements(quintuples: list[Record]) -> Structure:
    """The model's spans. Where it gives none at all, or no object, the rules' stand."""
    elements = {
        label: sorted({mark for q in quintuples for mark in marks_of_span(q[role], label)})
        for label, role in ROLE_OF_LABEL.items()
    }
    return {
        label: marks
        for label, marks in elements.items()
        if marks or (quintuples and label != "OBJ")
    }
