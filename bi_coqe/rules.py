"""Transformation rules (Brill, 1995): their templates, their text form and their application."""

import re
from dataclasses import dataclass
from pathlib import Path

from .labels import Labelling
from .tokens import CLAUSE_ENDS, Token, normalise, split_after
from .words import numbered_lines

RADIUS = 3
FEATURES = ("Pos", "Word", "Place")

Slot = tuple[str, tuple[int, ...]]  # a feature, read at any one of these offsets
Template = tuple[Slot, ...]
Columns = dict[str, list[str]]


def _templates(*texts: str) -> list[Template]:
    slots = (re.findall(r"(\w+)\[(.*?)\]", text) for text in texts)
    return [tuple((name, _offsets(offsets)) for name, offsets in found) for found in slots]


def _offsets(text: str) -> tuple[int, ...]:
    return tuple(int(offset) for offset in text.split(","))


BRILL_TAG = _templates(
    "Pos[-1]", "Pos[1]", "Pos[-2]", "Pos[2]", "Pos[-2,-1]", "Pos[1,2]", "Pos[-3,-2,-1]",
    "Pos[1,2,3]", "Pos[-1] Pos[1]", "Pos[-2] Pos[-1]", "Pos[1] Pos[2]",
)  # fmt: skip
BRILL_LEXICAL = _templates(
    "Word[0]", "Word[-1]", "Word[1]", "Word[-2]", "Word[2]", "Word[-2,-1]", "Word[1,2]",
    "Word[0] Word[-1]", "Word[0] Word[1]", "Word[0] Pos[-1]", "Word[0] Pos[1]",
    "Word[-1] Pos[-1]", "Word[1] Pos[1]", "Word[0] Word[-1] Pos[-1]", "Word[0] Word[1] Pos[1]",
)  # fmt: skip
# Table 5. Its last template also names the current tag, which every rule does anyway.
PAPER = _templates(
    "Word[0]", "Pos[-3,-2,-1]", "Pos[1,2,3]", "Pos[2]", "Pos[-2]", "Pos[1]", "Pos[-1]",
    "Word[-1]", "Word[0] Pos[-1]", "Pos[-1] Word[1]",
)  # fmt: skip
# Ours. Three words are too few to tell whether a word is in the marker's clause at all.
PLACED = _templates(
    "Place[0]", "Place[0] Word[0]", "Place[0] Pos[-1]", "Place[0] Pos[1]", "Place[0] Pos[1,2,3]",
    "Place[0] Pos[-3,-2,-1]", "Place[0] Word[-1]", "Place[0] Word[1]", "Place[0] Place[1]",
    "Place[0] Pos[-1] Pos[1]",
)  # fmt: skip
TEMPLATES = {
    "tag": BRILL_TAG,
    "lexical": BRILL_LEXICAL,
    "brill": BRILL_TAG + BRILL_LEXICAL,
    "paper": PAPER,
    "combined": PLACED + PAPER,
}


def columns(sentences: list[list[Token]]) -> Columns:
    """Each feature of each word, with blanks around the sentences so that no rule spans two."""
    blanks = [""] * RADIUS
    table: Columns = {name: [*blanks] for name in FEATURES}
    for tokens in sentences:
        table["Pos"] += [token.tag for token in tokens] + blanks
        table["Word"] += [token.word for token in tokens] + blanks
        table["Place"] += _places(tokens) + blanks
    return table


def _places(tokens: list[Token]) -> list[str]:
    """Whether each word is before or after a marker in its clause, or outside such a clause."""
    places = []
    for clause in split_after(tokens, CLAUSE_ENDS):
        place = "before" if any(token.is_marker for token in clause) else "outside"
        for token in clause:
            places.append("outside" if token.tag in CLAUSE_ENDS else place)
            place = "after" if token.is_marker else place
    return places


@dataclass(frozen=True)
class Rule:
    old: str
    new: str
    template: Template
    values: tuple[str, ...]

    def __str__(self) -> str:
        conditions = (
            f"{name}:{value}@[{','.join(map(str, offsets))}]"
            for (name, offsets), value in zip(self.template, self.values, strict=True)
        )
        return f"{self.old}->{self.new} if {' & '.join(conditions)}"

    def sites(self, table: Columns) -> list[int]:
        """Where the rule fires. All of them change at once, so no change triggers the next."""
        sites = [site for site, tag in enumerate(table["Pos"]) if tag == self.old]
        for (name, offsets), value in zip(self.template, self.values, strict=True):
            column = table[name]
            hits = {site for offset in offsets for site in sites if column[site + offset] == value}
            sites = sorted(hits)
        return sites


def apply_rules(rules: list[Rule], tokens: list[Token]) -> Labelling:
    table = columns([tokens])
    tags, trace = table["Pos"], []
    for number, rule in enumerate(rules, start=1):
        if rule.old in tags and (sites := rule.sites(table)):
            for site in sites:
                tags[site] = rule.new
            trace.append(f"Rule {number}, {rule}: {' '.join(table['Word'][at] for at in sites)}")
    return Labelling(tags[RADIUS:-RADIUS], trace)


def parse_rule(text: str) -> Rule:
    rule = re.fullmatch(r"(\w+)\s*->\s*(\w+)\s+if\s+(.+\])", text)
    condition = rf"({'|'.join(FEATURES)}):(\S+)@\[(-?[0-{RADIUS}](?:, ?-?[0-{RADIUS}])*)\]"
    parts = re.split(r"(?<=\])\s*&\s*", rule[3]) if rule else []
    found = [match for part in parts if (match := re.fullmatch(condition, part))]
    if not rule or len(found) < len(parts):
        raise ValueError(
            "expected a rule such as `A->RES if Word:更@[-1] & Pos:BI@[-3,-2]`, "
            f"which reads {', '.join(FEATURES)} up to {RADIUS} words away"
        )
    template = tuple((match[1], _offsets(match[3])) for match in found)
    values = tuple(
        match[2].upper() if match[1] == "Pos" else normalise(match[2]) for match in found
    )
    return Rule(rule[1].upper(), rule[2].upper(), template, values)


def read_rules(path: str | Path) -> list[Rule]:
    rules = []
    for number, line in numbered_lines(Path(path)):
        try:
            rules += [parse_rule(line)] if line else []
        except ValueError as error:
            raise ValueError(f"{path}, line {number}: {error}") from None
    if not rules:
        raise ValueError(f"{path} has no rules: learn some with `python -m bi_coqe train`")
    return rules
