"""Reads the cells of a column as dates or numbers, for the page's filters and its time chart."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime
from typing import Any

NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?")
YEAR_FIRST = re.compile(r"(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)(?!\d)")
YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?!\d)")
IN_WORDS = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y")
MOST_CHOICES = 12  # So few numbers are codes or stars, and are ticked one by one.
MOST_PERIODS, REVIEWS_PER_PERIOD = 24, 15

# A date's period, as a number that grows by one from each to the next, and as a label.
Period = tuple[int, str]
UNITS: dict[str, Callable[[date], Period]] = {
    "day": lambda d: (d.toordinal(), d.isoformat()),
    "week": lambda d: (
        (d.toordinal() - 1) // 7,
        date.fromordinal(d.toordinal() - d.weekday()).isoformat(),
    ),
    "month": lambda d: (12 * d.year + d.month, f"{d.year}-{d.month:02}"),
    "quarter": lambda d: (4 * d.year + (d.month + 2) // 3, f"{d.year} Q{(d.month + 2) // 3}"),
    "year": lambda d: (d.year, str(d.year)),
}


def read_dates(cells: Iterable[str]) -> dict[str, date]:
    """The cells that are dates. 3/7/2026 is one only if other cells show which is the month."""
    distinct = set(cells)
    month_first, day_first = (
        {cell: day for cell in distinct if (day := _date(cell, order))}
        for order in ((3, 1, 2), (3, 2, 1))
    )
    if len(month_first) != len(day_first):
        return max(month_first, day_first, key=len)
    return {cell: day for cell, day in month_first.items() if day == day_first.get(cell)}


def _date(cell: str, year_month_day: tuple[int, int, int]) -> date | None:
    with suppress(ValueError):
        if found := YEAR_FIRST.match(cell):
            return date(*map(int, found.groups()))
        if found := YEAR_LAST.match(cell):
            return date(*map(int, found.group(*year_month_day)))
    for layout in IN_WORDS if re.search(r"[A-Za-z].* \d{4}$", cell) else ():
        with suppress(ValueError):
            return datetime.strptime(cell.replace(",", ""), layout).date()
    return None


def read_filter(cells: Iterable[str]) -> tuple[str, dict[str, Any]]:
    """A column's kind (date, number or list), and each cell's value.

    A stray "N/A" among dates or numbers stays text, which no range holds.
    """
    filled = set(cells) - {""}
    as_text: dict[str, Any] = {cell: cell for cell in (*filled, "")}
    dates = {cell: day.isoformat() for cell, day in read_dates(filled).items()}
    numbers = {cell: float(cell) for cell in filled if NUMBER.fullmatch(cell)}
    if 2 * len(dates) > len(filled):
        return "date", as_text | dates
    if len(numbers) > MOST_CHOICES and len(numbers) >= 0.8 * len(filled):
        return "number", as_text | numbers
    return "list", as_text


def choose_unit(days: Iterable[date]) -> str:
    """The shortest period that leaves enough reviews in each."""
    if not (ordered := sorted(days)):
        return "year"
    most = max(4, min(MOST_PERIODS, len(ordered) // REVIEWS_PER_PERIOD))
    # A few stray dates may lie far from the rest.
    first, last = ordered[len(ordered) // 20], ordered[-1 - len(ordered) // 20]
    for unit, period in UNITS.items():
        if (
            period(last)[0] - period(first)[0] < most
            and len(set(map(period, set(ordered)))) <= most
        ):
            return unit
    return "year"
