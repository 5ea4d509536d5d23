"""Builds the report's table of word meanings, from the repository's root.

python -m training_coqe.meanings "$COQE_REVIEWS_DIR" app_coqe/report/aspects/meanings.npz
"""

from pathlib import Path

import numpy as np
import typer

from ..review_labels import domain_of, is_held_out, paired_files, read_reviews
from .table import build_table
from .teacher import embed
from .topics import read_topics
from .vocabulary import chinese_words, english_words


def main(
    reviews: Path,
    output: Path,
    labels: Path = Path("labels/verdicts"),
    topics: Path = Path("labels/aspect-topics.toml"),
) -> None:
    """Only the domains that have --labels are read, so dev and test domains stay unseen."""
    texts: dict[str, list[str]] = {"en": [], "zh": []}
    for reviews_path, labels_path in paired_files(reviews, labels):
        rows = read_reviews(reviews_path).items()
        texts[domain_of(labels_path)[-2:]] += [text for row, text in rows if not is_held_out(row)]
    is_noun = english_words(texts["en"]) | chinese_words(texts["zh"])
    table = build_table(is_noun, read_topics(topics), embed)
    np.savez_compressed(output, allow_pickle=False, **table)
    print(f"{len(table['vectors']):,} words, {output.stat().st_size:,} bytes")


if __name__ == "__main__":
    typer.run(main)
