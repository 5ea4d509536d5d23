"""`coqe label`: correct the model's predictions in Label Studio."""

import heapq
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from app_coqe.commands.evaluate import Model, Overwrite, Threshold
from app_coqe.runs.summary import Summary
from app_coqe.terminal import counted, notify

app = typer.Typer(help="Correct the model's predictions in Label Studio.", no_args_is_help=True)


@app.command("export")
def export_tasks(
    files: Annotated[list[Path], typer.Argument(help="Reviews, as `coqe extract` takes them.")],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="A .json file. The config goes beside it, as .xml."),
    ],
    limit: Annotated[
        int | None, typer.Option(min=1, help="Keep only this many, the least certain.")
    ] = None,
    label: Annotated[
        list[str] | None, typer.Option(help="A preference to offer beside the model's. Repeatable.")
    ] = None,
    text_column: Annotated[list[str] | None, typer.Option(help="The column of reviews.")] = None,
    encoding: Annotated[str | None, typer.Option(help="Detected if not given.")] = None,
    model: Model = None,
    threshold: Threshold = None,
    overwrite: Overwrite = False,
) -> None:
    """Write reviews as Label Studio tasks, with predictions, the least certain first."""
    from app_coqe.files.outputs import atomic_output
    from app_coqe.files.results import json_line
    from app_coqe.files.reviews import read_reviews
    from app_coqe.labelling.tasks import certainty, labelling_config, to_task
    from app_coqe.models import load_model
    from app_coqe.predictions import predict

    if output.suffix != ".json":
        raise ValueError(f"Label Studio reads tasks from a .json file, so rename {output}")
    config, summary = output.with_suffix(".xml"), Summary()
    with (
        atomic_output(output, files, overwrite) as tasks_path,
        atomic_output(config, files, overwrite) as config_path,
    ):
        extractor = load_model(model)
        threshold = extractor.settings.threshold if threshold is None else threshold
        reviews = read_reviews(files, text_column, encoding)
        records = _worth_labelling(predict(partial(extractor, threshold=0), reviews), summary)
        chosen = heapq.nsmallest(
            limit or sys.maxsize, records, key=partial(certainty, threshold=threshold)
        )
        if not chosen:
            summary.show()
            raise ValueError("there is no review to label")
        lines = (json_line(to_task(record, threshold)).rstrip() for record in chosen)
        tasks_path.write_bytes(b"[\n" + b",\n".join(lines) + b"\n]\n")
        preferences = dict.fromkeys([*extractor.settings.preferences, *(label or [])])
        config_path.write_text(labelling_config(list(preferences)), encoding="utf-8")
    summary.show()
    notify(f"Wrote {counted(len(chosen), 'task')} to {output}, and their config to {config}.")
    raise typer.Exit(summary.exit_code)


def _worth_labelling(records: Iterable[dict], summary: Summary) -> Iterator[dict]:
    for record in records:
        # Candidates below the threshold are not findings, so none are counted.
        summary.add([{key: value for key, value in record.items() if key != "quintuples"}])
        if record["text"].strip() and "error" not in record:
            yield record


@app.command("import")
def import_tasks(
    export: Annotated[Path, typer.Argument(help="Label Studio's export, in its JSON format.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The JSONL file to write.")],
    overwrite: Overwrite = False,
) -> None:
    """Turn the submitted annotations into records for `coqe train` and `coqe evaluate`."""
    from app_coqe.files.outputs import atomic_output
    from app_coqe.files.results import json_line
    from app_coqe.files.tables import read_table
    from app_coqe.labelling.annotations import read_export
    from app_coqe.predictions import check_jsonl_output

    check_jsonl_output(output, [export], overwrite)
    with atomic_output(output, [export], overwrite) as path:
        tasks = read_export(read_table(export), str(export))
        records = [record for record in tasks if record]
        if not records:
            raise ValueError(f"no task in {export} has been submitted in Label Studio")
        path.write_bytes(b"".join(map(json_line, records)))
    notify(f"Wrote {counted(len(records), 'record')} to {output}.")
    if len(records) < len(tasks):
        notify(f"Left out {counted(len(tasks) - len(records), 'task')}: skipped or not submitted.")
