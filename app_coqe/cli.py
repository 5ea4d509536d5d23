"""The `coqe` command."""

import gc
import sys
from typing import Annotated

import typer

from app_coqe.commands import bi, data, evaluate, extract, label, report, score, train
from app_coqe.terminal import harmless, prepare_streams

app = typer.Typer(
    help="Find comparisons in English and Chinese product reviews.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    extract.extract,
    report.report,
    bi.bi,
    train.train,
    evaluate.evaluate,
    score.score,
):
    app.command()(command)
app.add_typer(data.app, name="data")
app.add_typer(label.app, name="label")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"coqe {version('coqe')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def main() -> None:
    # Records hold no cycles, and by default the collector would walk them again and again.
    gc.set_threshold(100_000)
    prepare_streams()
    try:
        app()
    except (ValueError, OSError, ModuleNotFoundError) as error:
        # Any message may quote a user's file.
        sys.exit("\n".join(map(harmless, f"Error: {error}".split("\n"))))
