"""Which cells are findings: those that neither owners' loyalty nor chance explains.

The page applies the same rules under its filters, in assets/findings.js.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from math import exp, log

import numpy as np

from .counts import ALL, CAMPS, OTHERS, OWNERS, RIVAL_OWNERS, Cell, Tally

FALSE_SHARE = 0.05  # of the findings, at most, by Benjamini and Hochberg's procedure
LEAST_GAP = 0.1  # between the share of wins and the expected share
LEAST_ELSEWHERE = 20  # reviews, for an aspect to have a usual rate of its own
NEGLIGIBLE = 1e-12
FINDINGS = {1: "strength", -1: "weakness", 0: ""}

Draws = list[tuple[int, int, float]]  # per camp: wins, reviews that pick a side, chance of a win


@dataclass(frozen=True, slots=True)
class Judged:
    tally: Tally
    expected: float = 0.0  # wins, given whose reviews they are
    finding: str = ""


@dataclass
class Loyalty:
    """How often owners side with their own product, over some cells."""

    loyal: int = 0
    decided: int = 0

    def add(self, tally: Tally, times: int = 1) -> None:
        (wins, at_home), (conceded, away) = tally.record(OWNERS), tally.record(RIVAL_OWNERS)
        self.loyal += times * (wins + away - conceded)
        self.decided += times * (at_home + away)

    @property
    def rate(self) -> float:
        return (self.loyal + 0.5) / (self.decided + 1)  # never quite 0 or 1


def judge(cells: Mapping[Cell, Tally], min_count: int, blind: bool) -> dict[Cell, Judged]:
    """`blind` says that the reviews of the camp OTHERS may be by either side's owners."""
    once = {cell: cells[cell] for cell in cells if cell.rival == ALL or cell.who < cell.rival}
    usual: dict[tuple[bool, bool], Loyalty] = defaultdict(Loyalty)
    pairs: dict[str, list[Cell]] = defaultdict(list)
    for cell, tally in once.items():
        usual[_family(cell)].add(tally)
        if cell.rival != ALL:
            pairs[cell.aspect].append(cell)
    draws = {cell: _draws(cells[cell], usual[_family(cell)].rate, blind) for cell in cells}
    tested = {cell: draws[cell] for cell, tally in once.items() if tally.decided >= min_count}

    leads: dict[Cell, int] = {}
    for cell in _discoveries(tested):
        lead = 1 if _surplus(draws[cell]) > 0 else -1
        others = (p for p in pairs[cell.aspect] if {p.who, p.rival}.isdisjoint(cell[:2]))
        rates = [usual[_family(cell)].rate, *_rate_among(cells[pair] for pair in others)]
        holds = all(_leans(_draws(cells[cell], rate, blind)) == lead for rate in rates)
        if holds and not any(_leans([camp]) == -lead for camp in draws[cell]):
            leads[cell], leads[Cell(cell.rival, cell.who, cell.aspect)] = lead, -lead
            # One real weakness must not make every ordinary cell look like a strength.
            usual[_family(cell)].add(cells[cell], -1)
    return {
        cell: Judged(tally, _expected(draws[cell]), FINDINGS[leads.get(cell, 0)])
        for cell, tally in cells.items()
    }


def _family(cell: Cell) -> tuple[bool, bool]:
    """Totals leave out more reviews as mixed, so they have usual rates of their own."""
    return cell.rival == ALL, cell.aspect == ALL


def _rate_among(tallies: Iterable[Tally]) -> list[float]:
    """Their rate of loyalty, if they are enough to have one."""
    loyalty = Loyalty()
    for tally in tallies:
        loyalty.add(tally)
    return [loyalty.rate] if loyalty.decided >= LEAST_ELSEWHERE else []


def _draws(tally: Tally, rate: float, blind: bool) -> Draws:
    wins, decided = tally.record(OTHERS)
    # Reviews by who knows whom count only as far as they are more one-sided than owners are.
    bound = max(rate, 1 - rate) if blind else 0.5
    chances = rate, 1 - rate, min(bound, max(1 - bound, wins / max(decided, 1)))
    return [(*tally.record(camp), chance) for camp, chance in zip(CAMPS, chances, strict=True)]


def _expected(draws: Draws) -> float:
    return sum(decided * chance for _, decided, chance in draws)


def _surplus(draws: Draws) -> float:
    return round(sum(wins for wins, _, _ in draws) - _expected(draws), 6)


def _decided(draws: Draws) -> int:
    return sum(decided for _, decided, _ in draws)


def _discoveries(tested: Mapping[Cell, Draws]) -> list[Cell]:
    """The cells that stand out even among so many, the clearest first."""
    chances = {cell: _chance(draws) for cell, draws in tested.items()}
    ranked = enumerate(sorted(chances.values()), 1)
    cutoff = max((p for rank, p in ranked if p <= FALSE_SHARE * rank / len(tested)), default=-1)
    found = [cell for cell in tested if chances[cell] <= cutoff]
    return sorted(found, key=lambda c: (-(_surplus(tested[c]) ** 2) / _decided(tested[c]), c))


def _leans(draws: Draws) -> int:
    """1 or -1 if these reviews, taken by themselves, give clearly more or fewer wins."""
    return 0 if _chance(draws) > FALSE_SHARE else 1 if _surplus(draws) > 0 else -1


def _chance(draws: Draws) -> float:
    """The exact two-sided p-value of the wins. A gap too small to matter gets 1."""
    surplus, decided = _surplus(draws), _decided(draws)
    if abs(surplus) <= LEAST_GAP * decided:
        return 1.0
    if (hoeffding := 2 * exp(-2 * surplus**2 / decided)) < NEGLIGIBLE:
        return hoeffding  # which spares summing over large cells
    spread = reduce(np.convolve, (_binomial(count, chance) for _, count, chance in draws))
    wins = sum(wins for wins, _, _ in draws)
    return 2 * float(spread[wins:].sum() if surplus > 0 else spread[: wins + 1].sum())


def _binomial(count: int, chance: float) -> np.ndarray:
    logs = [count * log(1 - chance)]
    for wins in range(count):
        logs.append(logs[-1] + log((count - wins) / (wins + 1) * chance / (1 - chance)))
    return np.exp(logs)
