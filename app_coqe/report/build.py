"""From extraction records to a report: the entries, with the analyst's corrections applied."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from .counts import FLIPPED
from .edits import read_aliases, read_corrections
from .entries import Entry, Placed, Side
from .placing import place
from .settings import Settings


@dataclass(frozen=True)
class Report:
    settings: Settings
    placed: Placed
    entries: list[Entry]
    left_out: Counter[str]  # comparisons: below_threshold, rejected
    aliases: dict[str, Side]
    corrections: dict[str, str]
    unused_corrections: list[str]


def build_report(records: Iterable[dict[str, Any]], settings: Settings | None = None) -> Report:
    settings = settings or Settings()
    aliases = read_aliases(settings.aliases, settings.encoding)
    corrections = read_corrections(settings.corrections, settings.encoding)
    placed = place(records, settings, aliases)
    entries, left_out, unused = [], Counter[str](), dict(corrections)
    for entry in placed.entries:
        unused.pop(entry.id, None)
        if corrections.get(entry.id) == "reject":
            left_out["rejected"] += 1
        elif entry.score < settings.threshold:
            left_out["below_threshold"] += 1
        else:
            flip = corrections.get(entry.id) == "flip"
            entries.append(replace(entry, outcome=FLIPPED[entry.outcome]) if flip else entry)
    return Report(settings, placed, entries, left_out, aliases, corrections, list(unused))
