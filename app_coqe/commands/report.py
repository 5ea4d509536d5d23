"""`coqe report`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option


def report(
    files: Annotated[
        list[Path],
        typer.Argument(help="Files of reviews, or JSONL results of coqe extract; - is stdin."),
    ],
    outputs: Annotated[
        list[Path] | None,
        Option(
            "--output",
            "-o",
            help="An .html page or .xlsx tables; repeat it for both.",
            show_default="report.html",
            readable=False,
        ),
    ] = None,
    text_column: Annotated[
        list[str] | None, Option(help="The column of reviews. Repeat it if the files differ.")
    ] = None,
    product_column: Annotated[
        str | None,
        Option(
            help="The column of products. Found if it is obvious; '' for none; "
            "file or sheet for their names."
        ),
    ] = None,
    product: Annotated[
        str | None, Option(help="The product under review. With a column, keep only its reviews.")
    ] = None,
    filters: Annotated[
        list[str] | None,
        Option("--filter", help="A column to filter by on the page; repeat it."),
    ] = None,
    date_column: Annotated[
        str | None, Option(help="The column of dates. Found if it is obvious; '' for none.")
    ] = None,
    aliases: Annotated[
        list[Path] | None, Option(help="A table with name and product columns; repeat it.")
    ] = None,
    corrections: Annotated[
        list[Path] | None, Option(help="Corrections saved from the page; repeat it.")
    ] = None,
    aspects: Annotated[Path | None, Option(help="A TOML file of your own aspect groups.")] = None,
    min_count: Annotated[
        int, Option(min=1, help="The fewest wins and losses behind a strength or a weakness.")
    ] = 5,
    threshold: Annotated[
        float | None, Option(min=0, max=1, help="The lowest score to keep.")
    ] = None,
    head_to_head_score: Annotated[
        float, Option(min=0, max=1, help="Below this score, a named pair stays unresolved.")
    ] = 0.55,
    title: Annotated[str, Option(help="The page's heading.")] = "",
    model: Annotated[
        str | None, Option(help="A folder or a Hub name, in place of the shipped model.")
    ] = None,
    extent: Annotated[
        bool, Option("--extent", help="Mark by how much, in Chinese 比 comparisons.")
    ] = False,
    encoding: Annotated[
        str | None, Option(help="Such as gbk or cp1252. Detected if not given.")
    ] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace an output that exists.")
    ] = False,
    threads: Annotated[
        int | None,
        Option(min=1, help="CPU threads for the model.", show_default="every core, up to 8"),
    ] = None,
) -> None:
    """Write a report of who beats whom, on what."""
    from app_coqe.report import Settings
    from app_coqe.report.job import ReportJob
    from app_coqe.runs.extraction import Options

    settings = Settings(
        product_column,
        product,
        filters or (),
        aliases,
        corrections,
        aspects,
        threshold or 0,
        min_count,
        head_to_head_score,
        date_column,
        encoding=encoding,
    )
    options = Options(model=model, threshold=threshold, extent=extent, threads=threads)
    targets = list(dict.fromkeys(outputs or [Path("report.html")]))
    job = ReportJob(files, targets, settings, options, text_column, encoding, title, overwrite)
    raise typer.Exit(job.run())
