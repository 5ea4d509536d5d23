"""`coqe score`, and the options and gold data that it shares with `coqe evaluate`."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from app_coqe.commands.data import DataDir

Gold = Annotated[
    Path | None,
    typer.Argument(
        help="Labelled JSONL or a spreadsheet, in place of --corpus.", show_default=False
    ),
]
Corpus = Annotated[
    Literal["camera", "car", "ele", "vcom"] | None,
    typer.Option(help="A corpus to score against. vcom needs --data-dir."),
]
Split = Annotated[
    Literal["train", "validation", "test"] | None,
    typer.Option(help="The corpus's split.", show_default="validation"),
]
Encoding = Annotated[str | None, typer.Option(help="Of the gold file. Detected if not given.")]
Loose = Annotated[bool, typer.Option("--loose", help="Count as the paper's authors' code does.")]
Errors = Annotated[bool, typer.Option("--errors", help="Put each error down to its cause.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, with scores as fractions.")]


def score(
    predictions: Annotated[Path, typer.Argument(help="JSONL, with one record per gold record.")],
    gold: Gold = None,
    corpus: Corpus = None,
    split: Split = None,
    data_dir: DataDir = None,
    encoding: Encoding = None,
    loose: Loose = False,
    errors: Errors = False,
    as_json: AsJson = False,
) -> None:
    """Score a file of predictions against a corpus or your own labels."""
    from app_coqe.predictions import read_predictions
    from app_coqe.scorecard import make_scorecard

    references = read_gold(gold, corpus, split, data_dir, encoding)
    records = list(read_predictions(predictions))
    show(make_scorecard(records, references, loose, errors), as_json)


def read_gold(
    gold: Path | None,
    corpus: str | None,
    split: str | None,
    data_dir: Path | None,
    encoding: str | None,
) -> list[dict]:
    from app_coqe.files.tables import read_table
    from datasets_coqe.corpus import read_corpus
    from datasets_coqe.labelled import build_records
    from datasets_coqe.vcom import read_vcom

    if gold and not (corpus or split):
        return build_records(read_table(gold, encoding), str(gold))
    if gold or not corpus:
        raise ValueError("give either a file of labelled reviews, or --corpus and its --split")
    if corpus != "vcom":
        return read_corpus(corpus, split or "validation", data_dir)
    if not data_dir:
        raise ValueError("name the folder of VCOM files with --data-dir")
    return read_vcom(data_dir, split or "validation")


def show(card: dict, as_json: bool) -> None:
    from app_coqe.scorecard import lay_out

    typer.echo(json.dumps(card, indent=2) if as_json else lay_out(card))
