"""`python -m bi_coqe`: learn rules, and measure the methods."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from .examples import read_iob, training_examples
from .learning import MAX_RULES, Learner
from .rules import TEMPLATES
from .words import Tagger

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

DataDir = Annotated[Path | None, typer.Option(help="The COQE corpora. Default: COQE_DATA_DIR.")]
Results = Annotated[Path, typer.Option(help="The folder in which to write or replace the table.")]
RESULTS = Path("results/bi")


@app.command()
def train(
    output: Annotated[Path, typer.Option("--output", "-o", help="The rule file to write.")],
    iob: Annotated[
        Path | None, typer.Argument(help="Default: the corpus's training split.")
    ] = None,
    templates: Literal["tag", "lexical", "brill", "paper", "combined"] = "paper",
    max_rules: Annotated[int, typer.Option(min=1)] = MAX_RULES,
    overwrite: bool = False,
    data_dir: DataDir = None,
) -> None:
    """Learn transformation rules from an IOB file, for `coqe bi --rules`."""
    if output.exists() and iob and output.samefile(iob):
        raise FileExistsError(f"{output} is the training file: choose another output")
    if output.exists() and not overwrite:
        raise FileExistsError(f"{output} exists: choose another output, or add --overwrite")
    examples = read_iob(iob) if iob else training_examples(Tagger(), data_dir)
    header = f"# Learned from {len(examples)} sentences with the `{templates}` templates."
    rules = Learner(examples, TEMPLATES[templates]).learn(max_rules)
    if not rules:
        raise ValueError("No rule mends two or more words: label more sentences")
    output.write_text("\n".join([header, *map(str, rules), ""]), encoding="utf-8")
    print(f"Wrote {len(rules)} rules to {output}")


@app.command()
def tables(results: Results = RESULTS, data_dir: DataDir = None) -> None:
    """Cross-validate the paper's methods, for its Tables 3, 4 and 6-9."""
    from .tables import paper_tables

    _publish(results / "paper-tables.md", "\n".join(paper_tables(data_dir)))


@app.command()
def score(
    split: Literal["validation", "test"] = "validation",
    model: Annotated[str | None, typer.Option(help="Default: the shipped model.")] = None,
    results: Results = RESULTS,
    data_dir: DataDir = None,
) -> None:
    """Score `combined` beside `tbl` on sentences that neither has learned from."""
    from .tables import held_out_table

    _publish(results / f"{split}.md", held_out_table(split, model, data_dir))


def _publish(path: Path, markdown: str) -> None:
    print(markdown)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(markdown, encoding="utf-8")


if __name__ == "__main__":
    try:
        app()
    except (ValueError, OSError) as error:
        sys.exit(f"Error: {error}")
