"""The `coqe` command."""

import sys

import typer

app = typer.Typer(
    help="Find comparisons in English and Chinese product reviews.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def main() -> None:
    try:
        app()
    except (ValueError, OSError, ModuleNotFoundError) as error:
        sys.exit(f"Error: {error}")
