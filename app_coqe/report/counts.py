"""The counting rules. The page applies them again under its filters, in assets/count.js."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple, TypeVar

FLIPPED = {"win": "loss", "loss": "win", "tie": "tie", "difference": "difference"}
BITS = {outcome: 1 << place for place, outcome in enumerate(FLIPPED)}
VERDICTS = (*FLIPPED, "mixed")
# Whose review it is, as one side of a comparison sees it.
OWNERS, RIVAL_OWNERS, OTHERS = CAMPS = ("owners", "rival_owners", "others")
ALL = "(all)"
Z = 1.96  # a 95% interval
Key = TypeVar("Key", bound=Hashable)


class Cell(NamedTuple):
    """What is counted together. The rival, the aspect or both may be ALL."""

    who: str
    rival: str
    aspect: str


@dataclass(frozen=True, slots=True)
class Tally:
    """A cell's reviews, by camp and verdict."""

    reviews: Counter[tuple[str, str]] = field(default_factory=Counter)

    def count(self, verdict: str) -> int:
        return sum(self.reviews[camp, verdict] for camp in CAMPS)

    def record(self, camp: str) -> tuple[int, int]:
        """A camp's wins, and its reviews that pick a side."""
        wins = self.reviews[camp, "win"]
        return wins, wins + self.reviews[camp, "loss"]

    @property
    def decided(self) -> int:
        return self.count("win") + self.count("loss")


def verdict(said: int) -> str:
    """What one review counts as, given the bits of all that it says within a cell."""
    outcomes = [outcome for outcome, bit in BITS.items() if said & bit]
    decided = [outcome for outcome in outcomes if outcome in ("win", "loss")] or outcomes
    return decided[0] if len(decided) == 1 else "mixed"


VERDICT_OF = [verdict(said) for said in range(2 ** len(BITS))]


def tally(statements: Iterable[tuple[Key, str, str, str]]) -> dict[Key, Tally]:
    """Counts (key, voice, camp, outcome) statements, each voice once per key, in its first camp."""
    said: dict[tuple[Key, str], tuple[str, int]] = {}
    for key, voice, camp, outcome in statements:
        first_camp, bits = said.get((key, voice), (camp, 0))
        said[key, voice] = first_camp, bits | BITS[outcome]
    tallies: dict[Key, Tally] = defaultdict(Tally)
    for (key, _), (camp, bits) in said.items():
        tallies[key].reviews[camp, VERDICT_OF[bits]] += 1
    return dict(tallies)


def interval(wins: int, decided: int) -> tuple[float, float]:
    """Wilson's interval for the share of wins, which stays honest at small counts."""
    spread = Z * sqrt(wins * (decided - wins) / max(decided, 1) + Z * Z / 4)
    centre = wins + Z * Z / 2
    return abs(centre - spread) / (decided + Z * Z), (centre + spread) / (decided + Z * Z)
