"""Sorts a report's entries into cells, for products or for brands, and has them judged."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .build import Report
from .counts import ALL, FLIPPED, OTHERS, OWNERS, RIVAL_OWNERS, Cell, tally
from .entries import HEAD_TO_HEAD, UNNAMED_PRODUCT, Entry
from .findings import Judged, judge


class View(NamedTuple):
    """A comparison as one of its sides sees it, so that word order does not matter."""

    who: str
    rival: str  # "" outside head to head
    outcome: str
    camp: str
    entry: Entry

    def cells(self) -> set[Cell]:
        rivals, aspects = (self.rival or ALL, ALL), (self.entry.aspect, ALL)
        return {Cell(self.who, rival, aspect) for rival in rivals for aspect in aspects}


def views_of(report: Report, section: str, level: str = "product") -> Iterator[View]:
    """Brands leave out comparisons within a brand, and those with a model of unknown brand."""
    for entry in report.entries:
        if entry.section != section:
            continue
        who, rival, owned = entry.product, entry.rival, entry.review.product
        brand = report.products[owned].brand
        if level == "brand":
            who, rival = (name and report.products[name].brand for name in (who, rival))
            if not who or who == rival or bool(rival) != bool(entry.rival):
                continue
        # The owner of a product also speaks for its brand.
        side = next((name for name in (owned, brand) if name and name in (who, rival)), None)
        camps = {who: OWNERS, rival: RIVAL_OWNERS}, {rival: OWNERS, who: RIVAL_OWNERS}
        ours, theirs = (camp[side] if side else OTHERS for camp in camps)
        yield View(who, rival, entry.outcome, ours, entry)
        if rival:
            yield View(rival, who, FLIPPED[entry.outcome], theirs, entry)


def judged_cells(report: Report, views: Iterable[View], section: str) -> dict[Cell, Judged]:
    tallies = tally(
        (cell, view.entry.review.voice, view.camp, view.outcome)
        for view in views
        for cell in view.cells()
    )
    unnamed = any(entry.review.product == UNNAMED_PRODUCT for entry in report.entries)
    return judge(tallies, report.settings.min_count, unnamed or section != HEAD_TO_HEAD)
