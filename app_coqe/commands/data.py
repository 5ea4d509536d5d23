"""`coqe data`: the corpora as a `datasets` dataset."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(help="Prepare the Camera, Car and Ele corpora.", no_args_is_help=True)

DataDir = Annotated[
    Path | None,
    typer.Option(help="A copy of the corpora. Default: COQE_DATA_DIR, else a checked download."),
]


@app.command()
def build(
    data_dir: DataDir = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="Folder to write.")] = Path("coqe"),
) -> None:
    """Write the corpora as Parquet, so that load_dataset("coqe", "car") works."""
    import datasets

    from datasets_coqe import builder
    from datasets_coqe.corpus import CORPORA, SPLITS, read_corpus
    from datasets_coqe.statistics import describe

    counts = {
        name: describe([row for split in SPLITS for row in read_corpus(name, split, data_dir)])
        for name in CORPORA
    }
    datasets.disable_progress_bars()
    names = builder.build(output, data_dir)
    print(f"{'':26}" + "".join(f"{name:>8}" for name in counts))
    for row in counts["camera"]:
        print(f"{row:26}" + "".join(f"{column[row]:8}" for column in counts.values()))
    print(f'\nBuilt {", ".join(names)}. Load one with load_dataset("{output}", "car").')
