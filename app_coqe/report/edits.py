"""Reads the analyst's own files: aliases for wordings, and corrections to entries and names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from app_coqe.files.tables import read_table

from .entries import SECTIONS, Side
from .wording import fold

Files = Path | Sequence[Path] | None
DISMISSED = ""  # the new name of what is no product
# Exports put an apostrophe before whatever a spreadsheet would run as a formula.
GUARD = re.compile(r"^'(?='*\s*[=+\-@])")


@dataclass(frozen=True)
class Corrections:
    actions: dict[str, str] = field(default_factory=dict)  # by an entry's id: reject or flip
    renames: dict[str, str] = field(default_factory=dict)  # from a name to another, or DISMISSED


def paths_of(files: Files) -> list[Path]:
    return [Path(files)] if isinstance(files, Path | str) else list(files or [])


def _rows(
    files: Files, encoding: str | None, *columns: str
) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row of each file in turn, and where it is."""
    for path in paths_of(files):
        for number, row in read_table(path, encoding):
            cells = {
                fold(column): GUARD.sub("", "" if value is None else str(value).strip())
                for column, value in row.items()
            }
            if not cells.keys() >= set(columns):
                raise ValueError(f"{path} needs a header with the columns {' and '.join(columns)}.")
            yield f"{path}, line {number}", cells


def read_aliases(files: Files, encoding: str | None = None) -> dict[str, Side]:
    """By folded wording. Each side keeps the wording as written, and a later row wins."""
    return {
        fold(row["name"]): _target(where, row["name"], row["product"])
        for where, row in _rows(files, encoding, "name", "product")
        if row["name"] and row["product"]
    }


def _target(where: str, name: str, product: str) -> Side:
    if not (bracketed := re.fullmatch(r"[(\[【] ?([^()]*?) ?[)\]】]", fold(product))):
        return Side(product, typed=name)
    if bracketed[1] not in SECTIONS[1:]:
        known = ", ".join(f"({section})" for section in SECTIONS[1:])
        raise ValueError(f"{where}: there is no section {product}. Use a product or {known}.")
    return Side(section=bracketed[1], typed=name)


def read_corrections(files: Files, encoding: str | None = None) -> Corrections:
    corrections = Corrections()
    for where, row in _rows(files, encoding, "id", "action"):
        action, name, product = fold(row["action"]), row.get("name"), row.get("product")
        if action in ("reject", "flip") and row["id"]:
            corrections.actions[row["id"].lower()] = action
        elif action == "rename" and name and product:
            corrections.renames[name] = product
        elif action == "dismiss" and name:
            corrections.renames[name] = DISMISSED
        elif action:
            raise ValueError(
                f"{where}: cannot apply the action {row['action']!r}. Use reject or flip with an "
                "id, rename with a name and a product, or dismiss with a name."
            )
    return corrections
