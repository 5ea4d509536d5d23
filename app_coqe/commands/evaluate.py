"""`coqe evaluate`: run a model on labelled text and score it."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from app_coqe.commands.data import DataDir
from app_coqe.commands.score import (
    AsJson,
    Corpus,
    Encoding,
    Errors,
    Gold,
    Loose,
    Split,
    read_gold,
    show,
)

Model = Annotated[
    str | None,
    typer.Option(help="A folder, or owner/name on the Hub, with or without @revision."),
]
Threshold = Annotated[float | None, typer.Option(min=0, max=1, help="The lowest score to keep.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the output if it exists.")]


def evaluate(
    gold: Gold = None,
    model: Model = None,
    corpus: Corpus = None,
    split: Split = None,
    data_dir: DataDir = None,
    encoding: Encoding = None,
    threshold: Threshold = None,
    whole: Annotated[
        bool, typer.Option("--no-split", help="Take each text of a gold file as one sentence.")
    ] = False,
    exact_weights: Annotated[
        bool, typer.Option("--exact-weights", help="Run float32 PyTorch, with no gate.")
    ] = False,
    as_corpus: Annotated[
        bool | None,
        typer.Option(
            "--as-corpus/--as-reviews",
            help="Follow the conventions of the COQE corpora, or those for real reviews.",
            show_default="the first with --corpus",
        ),
    ] = None,
    device: Annotated[str, typer.Option(help="cpu or cuda.")] = "cpu",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Keep the predictions, as offsets only.")
    ] = None,
    overwrite: Overwrite = False,
    loose: Loose = False,
    errors: Errors = False,
    as_json: AsJson = False,
) -> None:
    """Run a model on a corpus or your own labels, and score it."""
    from app_coqe.files.outputs import atomic_output
    from app_coqe.files.results import json_line
    from app_coqe.models import load_model
    from app_coqe.predictions import check_jsonl_output, offsets_only, predict
    from app_coqe.scorecard import make_scorecard
    from app_coqe.terminal import counted, notify

    references = read_gold(gold, corpus, split, data_dir, encoding)
    inputs = [gold] if gold else []
    if output:
        check_jsonl_output(output, inputs, overwrite)
    extractor = load_model(
        model,
        device=device,
        backend="torch" if exact_weights else "onnx",
        gate=not exact_weights,
        as_corpus=bool(corpus) if as_corpus is None else as_corpus,
    )
    extract = partial(extractor, split=not (corpus or whole), threshold=threshold)
    predictions = list(predict(extract, [{"text": record["text"]} for record in references]))
    if unreadable := sum("unreadable" in record for record in predictions):
        notify(f"Unreadable: {counted(unreadable, 'text')}, in a language the model does not know.")
    if output:
        with atomic_output(output, inputs, overwrite) as path:
            path.write_bytes(b"".join(json_line(offsets_only(row)) for row in predictions))
    card = make_scorecard(predictions, references, loose, errors)
    if errors:
        card["unreachable"] = extractor.unreachable(references)
    show(card, as_json)
