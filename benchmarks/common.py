"""What the measurements share: held-out reviews, and tables."""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from training_coqe.review_labels import is_held_out, read_reviews

ROOT = Path(__file__).resolve().parents[1]
REVIEW_FILES = {"English": ["cameras_en.jsonl"], "Chinese": ["cars_zh.csv", "electronics_zh.csv"]}
DOMAINS = {
    "dev": ["banking_apps_en", "laptops_en", "laptops_zh", "water_heaters_zh"],
    "test": ["streaming_apps_en", "tvs_zh"],
}
COQE = str(Path(sys.executable).with_name("coqe"))


def reviews_folder() -> Path:
    if not (folder := os.environ.get("COQE_REVIEWS_DIR")):
        sys.exit("Set COQE_REVIEWS_DIR: docs/training.md says where the reviews come from.")
    return Path(folder)


def held_out(language: str) -> dict[str, str]:
    """Reviews that no model was trained on, by file and id."""
    return {
        f"{name}:{number}": text
        for name in REVIEW_FILES[language]
        for number, text in read_reviews(reviews_folder() / name).items()
        if is_held_out(number)
    }


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:], ""])


def percent(fraction: float) -> str:
    return f"{100 * fraction:.1f}"
