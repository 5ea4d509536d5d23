"""`coqe bi`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from app_coqe.files.rows import checked_text
from app_coqe.terminal import harmless


def bi(
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="Any files that `coqe extract` reads.", show_default=False),
    ] = None,
    text: Annotated[
        str | None, typer.Option(help="One text, plain or as word/tag, in place of files.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="A .jsonl file. Without it, JSONL is printed.", readable=False
        ),
    ] = None,
    method: Annotated[
        Literal["chunking", "tbl", "combined"],
        typer.Option(help="Five chunk rules, learned rules, or learned rules with the model."),
    ] = "combined",
    explain: Annotated[bool, typer.Option("--explain", help="Show which rules fired.")] = False,
    rules: Annotated[
        Path | None, typer.Option(help="A rule file, in place of the shipped rules.")
    ] = None,
    lexicon: Annotated[
        Path | None, typer.Option(help="More words for the segmenter: `word tag` on each line.")
    ] = None,
    model: Annotated[
        str | None, typer.Option(help="A folder or a Hub name, in place of the shipped model.")
    ] = None,
    text_column: Annotated[
        list[str] | None, typer.Option(help="The column of reviews. Repeat it if the files differ.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="Such as gbk or big5. Detected if not given.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the output if it exists.")
    ] = False,
    threads: Annotated[
        int | None,
        typer.Option(min=1, help="CPU threads for the model.", show_default="every core, up to 8"),
    ] = None,
) -> None:
    """Find the six elements of each Chinese 比 comparison, as in 花冠比伊兰特贵近3万."""
    from bi_coqe import StructureFinder

    if (text is None) == (not files):
        raise ValueError('give either files of reviews or --text "..."')
    load = partial(
        StructureFinder,
        method,
        rules=rules,
        lexicon=lexicon,
        model=model,
        explain=explain,
        threads=threads,
    )
    if text is not None and output is None:
        typer.echo(_describe(load()([checked_text(text)])[0]))
        return

    from app_coqe.files.reviews import read_reviews
    from app_coqe.runs.job import Job
    from app_coqe.runs.runner import run

    typed = [{"row": 0, "source": "--text", "text": checked_text(text or ""), "meta": {}}]
    reviews = read_reviews(files, text_column, encoding) if files else typed
    inputs = [path for path in [*(files or []), rules, lexicon] if path]
    job = Job(load, {"--method": method, "--explain": explain})
    summary = run(job, reviews, output, inputs, overwrite)
    summary.show()
    raise typer.Exit(summary.exit_code)


def _describe(record: dict) -> str:
    paragraphs = [
        [f"  {element.upper():<3}  {_words(span)}" for element, span in structure.items()]
        for structure in record["structures"]
    ]
    if paragraphs:
        paragraphs[0].insert(0, record["text"])
    paragraphs = [*(paragraphs or [["No 比-structure found."]]), record.get("explanation", [])]
    return "\n\n".join("\n".join(map(harmless, lines)) for lines in paragraphs if lines)


def _words(span: dict | None) -> str:
    return " ".join(part["text"] for part in span.get("parts", [span])) if span else "-"
