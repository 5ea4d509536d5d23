"""Helps the analyst with aliases: which to write, and which of hers did not work."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from rapidfuzz import fuzz, process

from .build import Report
from .entries import Side
from .wording import fold

MAX_SUGGESTIONS = 200


def named_sides(report: Report) -> list[Side]:
    """Every side as it was read, before corrections."""
    sides = [side for entry in report.placed.entries for side in entry.sides]
    return sides + [mention.rival for mention in report.placed.mentions]


def alias_rows(report: Report) -> list[dict[str, Any]]:
    """The aliases in force and then new suggestions, so that a next round keeps the last."""
    sides = named_sides(report)
    uses = Counter(side.alias for side in sides)
    in_force = [
        _row(alias.typed, alias.product or f"({alias.section})", "", uses[key])
        for key, alias in report.aliases.items()
    ]
    titles = sorted({review.product for review in report.placed.reviews})
    return in_force + _suggestions((side for side in sides if not side.alias), titles)


def _row(name: str, product: str, suggestion: str, mentions: int) -> dict[str, Any]:
    return {"name": name, "product": product, "suggestion": suggestion, "mentions": mentions}


def _suggestions(sides: Iterable[Side], titles: list[str]) -> list[dict[str, Any]]:
    """Frequent wordings that matched no reviewed product, each with the closest one, if any."""
    reviewed, by_digits = set(titles), {"": titles}
    for title in filter(_digits, titles):
        by_digits.setdefault(_digits(title), []).append(title)
    open_ = Counter((s.typed, s.product) for s in sides if s.typed and s.product not in reviewed)
    rows = []
    # A different number is a different model, however alike the rest.
    for (typed, product), count in open_.most_common(10 * MAX_SUGGESTIONS):
        if (guess := _closest(typed, by_digits.get(_digits(typed), []))) or not product:
            rows.append(_row(typed, "", guess, count))
        if len(rows) == MAX_SUGGESTIONS:
            break
    return rows


def _closest(typed: str, alike: list[str]) -> str:
    scorer = fuzz.partial_ratio
    close = process.extract(typed, alike, scorer=scorer, processor=fold, score_cutoff=85)
    return close[0][0] if len(close) == 1 and len(typed) > 3 else ""


def _digits(name: str) -> str:
    return "".join(filter(str.isdigit, name.split("(")[0]))


def alias_problems(report: Report) -> Iterator[tuple[str, ...]]:
    """Each as the key of a message in assets/strings.toml, and the words that go into it."""
    sides = named_sides(report)
    led_to = {side.alias: side.product for side in sides if side.alias}
    known = {review.product for review in report.placed.reviews}
    known |= {s.product for s in sides if not s.alias or fold(s.typed) == fold(s.product)}
    for key, alias in report.aliases.items():
        if key not in led_to:
            yield "alias_unused", alias.typed
        elif alias.product and led_to[key] not in known:
            others = sorted(known - {""})
            close = process.extractOne(alias.product, others, processor=fold, score_cutoff=80)
            guess = [close[0]] if close else []
            yield "alias_mistyped" if close else "alias_new", alias.typed, alias.product, *guess
