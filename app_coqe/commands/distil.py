"""`coqe distil`: a large model labels reviews for a small one to learn from."""

from pathlib import Path
from typing import Annotated

import typer

from app_coqe.commands.evaluate import Model, Overwrite

_REVIEWS_AT_ONCE = 256


def distil(
    reviews: Annotated[Path, typer.Argument(help="UTF-8 CSV or JSONL, with `id` and `review`.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The labels, as .jsonl.gz.")],
    model: Model = None,
    overwrite: Overwrite = False,
) -> None:
    """Label reviews for a recipe, as offsets. Every fifth id is held out."""
    from tqdm import trange

    from app_coqe.files.outputs import atomic_output
    from app_coqe.models import load_model
    from training_coqe.distillation import read_reviews, write_labels

    texts = read_reviews(reviews)
    with atomic_output(output, [reviews], overwrite) as path:
        extract, ordered, records = load_model(model), list(texts.values()), []
        for start in trange(0, len(ordered), _REVIEWS_AT_ONCE, unit="batch"):
            records += extract(ordered[start : start + _REVIEWS_AT_ONCE], threshold=0)
        write_labels(path, dict(zip(texts, records, strict=True)))
