"""`coqe extract`."""

from pathlib import Path
from typing import Annotated

import typer

from app_coqe.files.rows import checked_text


def extract(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            help="CSV, TSV, XLSX, JSON, JSONL, Parquet or text, gzipped or not; - is stdin.",
            show_default=False,
        ),
    ] = None,
    text: Annotated[str | None, typer.Option(help="One review, in place of files.")] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="A .jsonl, .csv, .tsv, .xlsx or .parquet file. Without it, JSONL is printed.",
            readable=False,
        ),
    ] = None,
    text_column: Annotated[
        list[str] | None,
        typer.Option(help="The column of reviews. Repeat it if the files differ."),
    ] = None,
    split: Annotated[bool, typer.Option(help="Split each review into sentences.")] = True,
    model: Annotated[
        str | None, typer.Option(help="A folder or a Hub name, in place of the shipped model.")
    ] = None,
    threshold: Annotated[
        float | None, typer.Option(min=0, max=1, help="The lowest score to keep.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="Such as gbk or cp1252. Detected if not given.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the output if it exists.")
    ] = False,
    device: Annotated[str, typer.Option(help="cpu or cuda.")] = "cpu",
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    extent: Annotated[
        bool, typer.Option("--extent", help="Add by how much, to Chinese 比 comparisons.")
    ] = False,
    threads: Annotated[
        int | None,
        typer.Option(min=1, help="CPU threads for the model.", show_default="every core, up to 8"),
    ] = None,
) -> None:
    """Find the comparisons in reviews. A run that was stopped goes on where it was."""
    from app_coqe.runs.extraction import Options, extraction_job
    from app_coqe.terminal import describe

    if (text is None) == (not files):
        raise ValueError('give either files of reviews or --text "..."')
    job = extraction_job(Options(model, device, split, threshold, extent, threads), scheduler)
    if text is not None and output is None:
        _, find = job.loaded()
        typer.echo(describe(find([checked_text(text)])[0]))
        return

    from app_coqe.files.results import JSONL_SUFFIXES, TABLE_SUFFIXES
    from app_coqe.files.reviews import read_reviews
    from app_coqe.runs.runner import run

    typed = [{"row": 0, "source": "--text", "text": checked_text(text or ""), "meta": {}}]
    reviews = read_reviews(files, text_column, encoding) if files else typed
    summary = run(job, reviews, output, files or (), overwrite, [*JSONL_SUFFIXES, *TABLE_SUFFIXES])
    summary.show()
    raise typer.Exit(summary.exit_code)
