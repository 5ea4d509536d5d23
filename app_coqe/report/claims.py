"""What one review claims: its verdicts and quintuples, with nothing said twice."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from .counts import FLIPPED
from .entries import COMPARATIVE, Side
from .evidence import ROLES, sentence_bounds
from .sides import Sides, Span, overlaps

_OUTCOMES = {"better": "win", "worse": "loss", "equal": "tie"}
_PREFERENCES = {outcome: preference for preference, outcome in _OUTCOMES.items()}
# What these add to a verdict's log odds, fitted on the dev domains.
_LOG_ODDS = {
    "any verdict": 0.4,
    "a quintuple agrees": 1.0,
    "a tie": -2.0,
    "contradicted": -2.5,
    "only the reviewed product's name has it": -1.5,
    "a question": -2.0,
}


@dataclass(frozen=True, slots=True)
class Claim:
    """`outcome` is said of the first side. `spans` are in the shape of a quintuple."""

    sides: tuple[Side, Side]
    spans: dict[str, Any]
    outcome: str
    score: float
    form: str = COMPARATIVE
    is_verdict: bool = False

    @property
    def gist(self) -> frozenset[tuple[str, str]]:
        """The same for "A beats B" as for "B loses to A"."""
        one, other = (side.product or side.section for side in self.sides)
        return frozenset({(one, self.outcome), (other, FLIPPED[self.outcome])})


def claims_of(
    record: dict[str, Any], sides: Sides, credit: Callable[[str], float]
) -> Iterator[Claim]:
    """`credit` gives the log odds that the rest of the file adds to a verdict on a name."""
    quintuples = [_of_quintuple(one, sides) for one in record.get("quintuples", ())]
    verdicts = _distinct([_of_verdict(one, sides) for one in record.get("verdicts", ())], sides)
    for verdict in verdicts:
        agreeing = [one for one in quintuples if _repeats(one, verdict, sides)]
        rivals = {side.product for side in verdict.sides} - {sides.reviewed, ""}
        signs = {
            "any verdict": True,
            "a quintuple agrees": bool(agreeing),
            "a tie": verdict.outcome == "tie",
            "contradicted": _is_weaker(verdict, verdicts),
            "only the reviewed product's name has it": verdict.sides[0].product == sides.reviewed,
            "a question": _is_question(verdict, sides.text),
        }
        shift = min(map(credit, rivals), default=0) + sum(_LOG_ODDS[s] for s in signs if signs[s])
        yield from _by_aspect(replace(verdict, score=_shifted(verdict.score, shift)), agreeing)
    for quintuple in quintuples:
        if not any(_is_about(quintuple, verdict, sides) for verdict in verdicts):
            yield quintuple


def _is_weaker(verdict: Claim, verdicts: list[Claim]) -> bool:
    """Whether the review has a surer, different outcome for the same two sides."""
    pair = {side for side, _ in verdict.gist}
    return any(
        one.score > verdict.score and one.gist != verdict.gist and pair == {s for s, _ in one.gist}
        for one in verdicts
    )


def _is_question(verdict: Claim, text: str) -> bool:
    stop = re.search(
        r"[.!?。！？\n]", text[verdict.spans["opinion"]["end"] : verdict.spans["sentence"]["end"]]
    )
    return stop is not None and stop[0] in "?？"


def _shifted(score: float, log_odds: float) -> float:
    odds = min(score, 0.999) / (1 - min(score, 0.999)) * math.exp(log_odds)
    return round(odds / (1 + odds), 3)


def _of_quintuple(quintuple: dict[str, Any], sides: Sides) -> Claim:
    outcome = quintuple.get("outcome") or _OUTCOMES.get(quintuple["preference"], "")
    outcome = outcome if outcome in FLIPPED else "difference"
    return Claim(sides.of_quintuple(quintuple), quintuple, outcome, quintuple.get("score", 1))


def _of_verdict(verdict: dict[str, Any], sides: Sides) -> Claim:
    spans = {
        "subject": verdict["name"],
        "object": verdict["against"],
        "aspects": verdict["aspects"],
        "opinion": verdict["cue"],
        "preference": _PREFERENCES[verdict["outcome"]],
        "sentence": verdict["evidence"],
    }
    both = sides.of_verdict(verdict)
    return Claim(both, spans, verdict["outcome"], verdict["score"], verdict["form"], True)


def _distinct(verdicts: list[Claim], sides: Sides) -> list[Claim]:
    """Each side of a pair has a verdict. The rival's is kept, or else the surer one."""
    kept: list[Claim] = []
    for one in sorted(verdicts, key=lambda v: (v.sides[0].product == sides.reviewed, -v.score)):
        is_own = one.sides[0].product == sides.reviewed
        if not any(
            one.gist == other.gist
            and (is_own or overlaps(one.spans["sentence"], other.spans["sentence"]))
            for other in kept
        ):
            kept.append(one)
    return sorted(kept, key=lambda one: one.spans["subject"]["start"])


def _is_about(quintuple: Claim, verdict: Claim, sides: Sides) -> bool:
    """Whether the quintuple compares the name that the verdict judges, or shares its words."""
    if not overlaps(sentence_bounds(sides.text, quintuple.spans), verdict.spans["sentence"]):
        return False
    spans = [quintuple.spans[role] for role in ROLES[:2] if quintuple.spans[role]]
    judged = {side.product for side in verdict.sides} - {sides.reviewed}
    if any(sides.named(name).product in judged for span in spans for name in sides.names_in(span)):
        return True
    opinions = quintuple.spans["opinion"], verdict.spans["opinion"]
    return all(opinions) and overlaps(*opinions)


def _repeats(quintuple: Claim, verdict: Claim, sides: Sides) -> bool:
    return quintuple.gist == verdict.gist and _is_about(quintuple, verdict, sides)


def _by_aspect(verdict: Claim, quintuples: list[Claim]) -> Iterator[Claim]:
    """One claim per aspect. A quintuple that agrees brings its own aspect and opinion words."""
    sure = (verdict.outcome, verdict.score, verdict.form, True)
    taken: list[Span] = []
    for one in quintuples:
        words = [span for role in ROLES[2:4] if (span := one.spans[role])]
        if (
            one.spans["aspect"]
            or not verdict.spans["aspects"]
            or any(overlaps(aspect, span) for aspect in verdict.spans["aspects"] for span in words)
        ):
            taken += words
            yield Claim(one.sides, one.spans, one.outcome, *sure[1:])
    aspects = [a for a in verdict.spans["aspects"] if not any(overlaps(a, span) for span in taken)]
    for aspect in aspects or [None] * (not taken):
        yield Claim(verdict.sides, verdict.spans | {"aspect": aspect}, *sure)
