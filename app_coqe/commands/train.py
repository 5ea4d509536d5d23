"""`coqe train`: from a recipe, or from a file of your own labels."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app_coqe.commands.data import DataDir

if TYPE_CHECKING:
    from training_coqe.recipe import Recipe
    from training_coqe.run import Outcome
    from training_coqe.sources import Data

_SHOWN = ("sentence_accuracy", "exact_element_f1", "exact_quintuple_f1", "binary_quintuple_f1")


def train(
    source: Annotated[
        str, typer.Argument(help="A recipe's name or TOML file, or a file of labelled reviews.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The model's folder.", show_default="runs/NAME"),
    ] = None,
    dev: Annotated[
        Path | None,
        typer.Option(help="Labelled reviews to select on.", show_default="a fifth of SOURCE"),
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(help="The coqe model to start from.", show_default="the shipped one"),
    ] = None,
    encoder: Annotated[
        str | None, typer.Option(help="Start from this BERT-like encoder instead.")
    ] = None,
    label: Annotated[
        list[str] | None, typer.Option(help="A label of your own, as NAME=win, loss, tie or other.")
    ] = None,
    corpus: Annotated[
        str | None, typer.Option(help="For a recipe of the paper: camera, car or ele.")
    ] = None,
    epochs: Annotated[int | None, typer.Option(min=1)] = None,
    seed: Annotated[int | None, typer.Option(min=0)] = None,
    data_dir: DataDir = None,
    encoding: Annotated[str | None, typer.Option(help="Of the labelled files.")] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Write into a folder that is not empty.")
    ] = False,
) -> None:
    """Train a model. After a kill, the same command goes on where it stopped."""
    if model and encoder:
        raise ValueError("give --model or --encoder, not both")
    if Path(source).suffix in ("", ".toml"):
        if dev or label:
            raise ValueError("--dev and --label go with a file of labelled reviews, not a recipe")
        recipe, data = _from_recipe(source, corpus, model, encoder, data_dir)
    else:
        recipe, data = _from_labels(
            Path(source), dev, model, encoder, label or [], encoding, seed or 0
        )
    recipe = replace(
        recipe, epochs=epochs or recipe.epochs, seed=recipe.seed if seed is None else seed
    )
    output = output or Path("runs", recipe.name)
    resuming = (output / "checkpoint").exists()
    if not (overwrite or resuming) and any(output.glob("*")):
        raise ValueError(f"{output} is not empty; choose another folder, or pass --overwrite")
    if outcome := _run(recipe, data, output):
        _show(outcome)
        typer.echo(f"Saved the model in {output}")


def _run(recipe: "Recipe", data: "Data", output: Path) -> "Outcome | None":
    if recipe.classical:
        from baselines_coqe.training import train_classical

        return train_classical(recipe, data, output)
    from training_coqe.run import train as train_neural

    return train_neural(recipe, data, output)


def _from_recipe(
    name: str, corpus: str | None, model: str | None, encoder: str | None, data_dir: Path | None
) -> tuple["Recipe", "Data"]:
    from runtime_coqe.folders import find_model
    from training_coqe.recipe import load_recipe
    from training_coqe.sources import load_data

    recipe = load_recipe(name, corpus)
    if model or encoder:
        recipe = replace(recipe, start_from=model and str(find_model(model)), encoder=encoder)
    return recipe, load_data(recipe, data_dir)


def _from_labels(
    path: Path,
    dev_path: Path | None,
    model: str | None,
    encoder: str | None,
    labels: list[str],
    encoding: str | None,
    seed: int,
) -> tuple["Recipe", "Data"]:
    from app_coqe.files.tables import read_table
    from datasets_coqe.labelled import build_records
    from runtime_coqe.folders import find_model

    def read(known: dict[str, str] | None) -> list[list[dict]]:
        return [
            build_records(read_table(file, encoding), str(file), known)
            for file in (path, dev_path)
            if file
        ]

    given, unchecked = dict(map(_parse_label, labels)), read(None)

    from training_coqe import fine_tuning

    start_from = None if encoder else str(find_model(model))
    outcomes = fine_tuning.known_outcomes(start_from, given, sum(unchecked, []))
    try:
        splits = read(outcomes)
    except ValueError as error:
        raise ValueError(
            f"{error}\nTo add a label, pass --label NAME=win, loss, tie or other."
        ) from error
    train, dev = splits if dev_path else fine_tuning.split_by_review(splits[0], seed)
    data = fine_tuning.user_data(path.stem, train, dev)
    return fine_tuning.user_recipe(path.stem, data, outcomes, encoder, start_from), data


def _parse_label(option: str) -> tuple[str, str]:
    from modeling_coqe.settings import OUTCOMES

    name, _, outcome = option.rpartition("=")
    if not name or outcome not in OUTCOMES:
        raise ValueError(f"--label {option}: write NAME={', '.join(OUTCOMES)}")
    return name, outcome


def _show(outcome: "Outcome") -> None:
    typer.echo("\nThese count what a model returns: the quintuples that reach its threshold.")
    for name, after in outcome.after.items():
        typer.echo(
            f"\n{'Dev scores on ' + name:<32}"
            + f"{'before':>8}" * bool(outcome.before)
            + f"{'after':>8}"
        )
        columns = [outcome.before[name], after] if outcome.before else [after]
        for key in _SHOWN:
            typer.echo(
                f"{key.replace('_', ' '):<32}"
                + "".join(f"{100 * one[key]:>8.1f}" for one in columns)
            )
