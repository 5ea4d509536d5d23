"""Titles, indexed so that a name is tried only against those that could fit it."""

from collections import defaultdict

from .parts import Parts
from .titles import Fit, Title


class Shelf:
    def __init__(self) -> None:
        self._titles: list[Title] = []
        self._by_pair: dict[str, set[int]] = defaultdict(set)
        self._known: dict[tuple[str, ...], dict[Title, Fit]] = {}

    def add(self, title: Title) -> None:
        for pair in {*title.name.key, *_pairs(title.name.key)}:
            self._by_pair[pair].add(len(self._titles))
        self._titles.append(title)
        self._known.clear()

    def fitting(self, name: Parts) -> dict[Title, Fit]:
        if name.parts not in self._known:
            pairs = {pair for part in name.parts for pair in _pairs(part) or [part]}
            holders = sorted((self._by_pair.get(pair, set()) for pair in pairs), key=len)
            titles = (self._titles[i] for i in sorted(set.intersection(*holders or [set()])))
            self._known[name.parts] = {title: fit for title in titles if (fit := title.fit(name))}
        return self._known[name.parts]


def _pairs(text: str) -> list[str]:
    return [text[start : start + 2] for start in range(len(text) - 1)]
