"""What the analyst chooses about a report."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    product_column: str | None = None  # None finds it, and "" uses none
    product: str | None = None
    filters: Sequence[str] = ()
    aliases: Path | Sequence[Path] | None = None
    corrections: Path | Sequence[Path] | None = None
    aspects: Path | None = None
    threshold: float = 0.0
    min_count: int = 5
    head_to_head_score: float = 0.55  # the lowest that gives 85% precision on the dev domains
    date_column: str | None = None  # None finds it, and "" uses none
    encoding: str | None = None  # of the aliases and corrections; None detects it
