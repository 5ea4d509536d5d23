"""Transformation-based learning: take the rule that mends most errors, apply it, and repeat.

The counts behind every candidate's score are kept up to date around each changed word, so a
pass costs as much as the words it changes and not as much as the corpus.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from .examples import Example
from .rules import RADIUS, Rule, Template, columns

MAX_RULES = 300
MIN_GAIN = 2  # a rule that mends one word has only memorised it

Context = tuple[int, str, tuple[str, ...]]  # a template's number, the current tag, the values


class Learner:
    def __init__(self, examples: list[Example], templates: list[Template]) -> None:
        self._templates = templates
        self._table = columns([example.tokens for example in examples])
        self._gold = [""] * RADIUS
        for example in examples:
            self._gold += example.tags + [""] * RADIUS
        # How many words in each context should have each tag.
        self._counts: dict[Context, dict[str, int]] = defaultdict(dict)
        self._queue: list[tuple[int, Context, str]] = []
        self._enqueue(self._count(product(range(len(self._gold)), range(len(templates))), +1))

    def candidate_count(self) -> int:
        """How many rules would now mend at least one word."""
        return sum(
            count > 0 and tag != old
            for (_, old, _), counts in self._counts.items()
            for tag, count in counts.items()
        )

    def learn(self, max_rules: int = MAX_RULES) -> list[Rule]:
        rules: list[Rule] = []
        while self._queue and len(rules) < max_rules:
            loss, context, new = heapq.heappop(self._queue)
            if self._gain(context, new) == -loss:  # else the entry is out of date
                number, old, values = context
                rules.append(Rule(old, new, self._templates[number], values))
                self._apply(rules[-1])
        return rules

    def _gain(self, context: Context, new: str) -> int:
        counts = self._counts[context]
        return counts[new] - counts.get(context[1], 0)

    def _apply(self, rule: Rule) -> None:
        sites = rule.sites(self._table)
        readers = {
            (site - offset, number)
            for number, template in enumerate(self._templates)
            for offset in {0}.union(*(offsets for name, offsets in template if name == "Pos"))
            for site in sites
        }
        before = self._count(readers, -1)
        for site in sites:
            self._table["Pos"][site] = rule.new
        self._enqueue(before | self._count(readers, +1))

    def _count(self, readers: Iterable[tuple[int, int]], change: int) -> set[Context]:
        """Add `change` to the contexts in which each (site, template number) now stands."""
        table, contexts = self._table, set()
        for site, number in readers:
            if gold := self._gold[site]:
                choices = [
                    {table[name][site + offset] for offset in offsets}
                    for name, offsets in self._templates[number]
                ]
                for values in product(*choices):
                    if all(values):
                        context = (number, table["Pos"][site], values)
                        counts = self._counts[context]
                        counts[gold] = counts.get(gold, 0) + change
                        contexts.add(context)
        return contexts

    def _enqueue(self, contexts: set[Context]) -> None:
        for context in contexts:
            for new, count in self._counts[context].items():
                if count >= MIN_GAIN and (gain := self._gain(context, new)) >= MIN_GAIN:
                    heapq.heappush(self._queue, (-gain, context, new))
