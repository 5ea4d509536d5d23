"""The analyst's own files: aliases for names, and corrections to extractions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from rapidfuzz import fuzz, process

from app_coqe.files.tables import read_table

from .entries import SECTIONS, Side
from .wording import fold

MAX_SUGGESTIONS = 200


Files = Path | Sequence[Path] | None


def _pairs(files: Files, encoding: str | None, left: str, right: str) -> Iterator[tuple[str, str]]:
    """Two columns of a table, without the rows that are not filled in yet."""
    paths = [files] if isinstance(files, Path) else files or []
    for path, row in ((p, row) for p in paths for _, row in read_table(p, encoding)):
        cells = {fold(column): str(value or "").strip() for column, value in row.items()}
        if left not in cells or right not in cells:
            raise ValueError(f"{path} needs a header with the columns {left} and {right}.")
        if cells[left] and cells[right]:
            yield cells[left], cells[right]


def read_aliases(path: Files, encoding: str | None = None) -> dict[str, Side]:
    sections = {f"({section})": Side(section=section) for section in SECTIONS[1:]}
    return {
        fold(name): sections.get(product.lower()) or Side(product)
        for name, product in _pairs(path, encoding, "name", "product")
    }


def read_corrections(path: Files, encoding: str | None = None) -> dict[str, str]:
    corrections = {
        key.lower(): action.lower() for key, action in _pairs(path, encoding, "id", "action")
    }
    for key, action in corrections.items():
        if action not in ("reject", "flip"):
            raise ValueError(f"{path}: the action for {key} is {action!r}. Use reject or flip.")
    return corrections


def suggest_aliases(
    sides: Iterable[Side], titles: list[str], aliased: Iterable[str]
) -> list[dict[str, Any]]:
    """Frequent wordings that matched no reviewed product, each with the closest one, if any."""
    reviewed, done = set(titles), set(aliased)
    open_ = Counter(
        (side.typed, side.product)
        for side in sides
        if side.typed and side.product not in reviewed and fold(side.typed) not in done
    )
    rows = []
    for (typed, product), count in open_.most_common(10 * MAX_SUGGESTIONS):
        # A different number is a different model, however alike the rest.
        alike = [title for title in titles if _digits(typed) in ("", _digits(title))]
        scorer = fuzz.partial_ratio
        close = process.extract(typed, alike, scorer=scorer, processor=fold, score_cutoff=85)
        guess = close[0][0] if len(close) == 1 and len(typed) > 3 else ""
        if guess or not product:
            rows.append({"name": typed, "product": "", "suggestion": guess, "mentions": count})
    return rows[:MAX_SUGGESTIONS]


def _digits(name: str) -> str:
    return "".join(filter(str.isdigit, name.split("(")[0]))
