"""The counting rules. The page receives them as data, and applies them again under its filters."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from math import sqrt
from typing import Any, TypeVar

FLIPPED = {"win": "loss", "loss": "win", "tie": "tie", "difference": "difference"}
BITS = {outcome: 1 << place for place, outcome in enumerate(FLIPPED)}
VERDICTS = (*FLIPPED, "mixed")
Z = 1.96  # a 95% interval
Cell = TypeVar("Cell", bound=Hashable)


def verdict(said: int) -> str:
    """What one review counts as, given the bits of all that it says within a cell."""
    outcomes = [outcome for outcome, bit in BITS.items() if said & bit]
    decided = [outcome for outcome in outcomes if outcome in ("win", "loss")] or outcomes
    return decided[0] if len(decided) == 1 else "mixed"


def tally(statements: Iterable[tuple[Cell, str, str]]) -> dict[Cell, Counter[str]]:
    """Counts (cell, review, outcome) statements, each review once per cell."""
    said: dict[tuple[Cell, str], int] = defaultdict(int)
    for cell, review, outcome in statements:
        said[cell, review] |= BITS[outcome]
    cells: dict[Cell, Counter[str]] = defaultdict(Counter)
    for (cell, _), bits in said.items():
        cells[cell][verdict(bits)] += 1
    return cells


def interval(wins: int, decided: int) -> tuple[float, float]:
    """Wilson's interval for the share of wins, which stays honest at small counts."""
    spread = Z * sqrt(wins * (decided - wins) / max(decided, 1) + Z * Z / 4)
    centre = wins + Z * Z / 2
    return (centre - spread) / (decided + Z * Z), (centre + spread) / (decided + Z * Z)


def figures(counts: Counter[str], min_count: int) -> dict[str, Any]:
    """A cell as table columns. A finding needs enough wins and losses to rule out an even split."""
    decided = counts["win"] + counts["loss"]
    low, high = interval(counts["win"], decided)
    finding = "strength" if low > 0.5 else "weakness" if high < 0.5 else ""
    return {
        "reviews": counts.total(),
        **{name: counts[name] for name in VERDICTS},
        "win_share_low": round(abs(low), 3),
        "win_share_high": round(high, 3),
        "finding": finding if decided >= min_count else "",
    }
