"""Groups phrases by meaning. The commonest found the groups, and rarer ones join them."""

from collections.abc import Callable, Mapping

import numpy as np

from .phrases import Phrase

# The least cosine with a group's founder. A phrase that fills a column by itself gains little by
# joining and misleads most if it is wrong, and a group too small for a column gains most.
_VERY_NEAR, _NEAR, _NEAR_ENOUGH = 0.8, 0.6, 0.52
_COLUMN = 0.01  # of the comparisons, and at least three
_PULL_OF_SIZE = 0.03  # for each factor of e: "charges" joins the larger of Price and Battery
_OPEN_GROUPS = 500  # Later groups take no members, which keeps the time linear.

Group = list[Phrase]  # Its founder comes first.


def group(counts: Mapping[Phrase, int]) -> list[Group]:
    """The result does not depend on the order of `counts`."""
    column = max(3, _COLUMN * sum(counts.values()))

    def size(members: Group) -> int:
        return sum(counts[phrase] for phrase in members)

    def at_first(alone: Group) -> float:
        is_guessed = not any(word.is_labelled for word in alone[0].words)
        return _VERY_NEAR if is_guessed and size(alone) >= column else _NEAR

    def at_last(members: Group) -> float:
        return _VERY_NEAR if size(members) >= column else _NEAR_ENOUGH

    # A phrase with two meanings would tie two topics together if it founded a group.
    phrases = sorted(counts, key=lambda one: (_is_mixed(one), -counts[one], one.text))
    groups = _gather([[phrase] for phrase in phrases], size, at_first)
    return _gather(sorted(groups, key=size, reverse=True), size, at_last)


def _is_mixed(phrase: Phrase) -> bool:
    return len(phrase.words) > 1 or phrase.words[0].is_ambiguous


def _gather(
    parts: list[Group], size: Callable[[Group], int], least: Callable[[Group], float]
) -> list[Group]:
    """In turn, each part joins the nearest group that is near enough, or founds one."""
    if not parts:
        return []
    groups: list[Group] = []
    founders = np.zeros((_OPEN_GROUPS, len(parts[0][0].vector())), np.float32)
    sizes = np.ones(_OPEN_GROUPS)
    for part in parts:
        vector = part[0].vector()
        cosines = founders[: len(groups)] @ vector
        if len(near := np.flatnonzero(cosines >= least(part))):
            best = near[np.argmax(cosines[near] + _PULL_OF_SIZE * np.log(sizes[near]))]
            groups[best] += part
            sizes[best] += size(part)
        else:
            if len(groups) < _OPEN_GROUPS:
                founders[len(groups)], sizes[len(groups)] = vector, size(part)
            groups.append(part)
    return groups
