"""The `coqe` command."""

import sys

import typer

from app_coqe.commands import bi, data, distil, evaluate, extract, label, report, score, train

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
    distil.distil,
    evaluate.evaluate,
    score.score,
):
    app.command()(command)
app.add_typer(data.app, name="data")
app.add_typer(label.app, name="label")


def main() -> None:
    try:
        app()
    except (ValueError, OSError, ModuleNotFoundError) as error:
        sys.exit(f"Error: {error}")
