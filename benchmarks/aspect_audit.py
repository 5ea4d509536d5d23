"""How often a head-to-head entry stands under a heading that fits, and how few headings it takes.

    python benchmarks/aspect_audit.py sample RESULT.jsonl results/audits/aspects-NAME.csv
    python benchmarks/aspect_audit.py tally results/audits/aspects-*.csv

`sample` prints 100 random entries that say on what: those with aspect words, under any heading,
and those whose opinion gave them a heading. It starts a file of marks with no review text. A reader
fills in its `fits` column with yes or no: would an analyst look for this entry under this heading?
`tally` counts the marks. A heading for each entry would always fit, so it also counts the entries
that stand in the file's 25 largest columns.
"""

import csv
import random
from collections import Counter
from pathlib import Path

import typer

from app_coqe.files.results import read_records
from app_coqe.report import build_report
from app_coqe.report.counts import interval
from app_coqe.report.entries import HEAD_TO_HEAD, OVERALL, UNSTATED, Entry

COLUMNS = 25
NO_ASPECT = (OVERALL, UNSTATED)
app = typer.Typer(help=__doc__, add_completion=False)


@app.command()
def sample(result: Path, marks: Path, size: int = 100, seed: int = 0) -> None:
    """Print entries to read, and start their file of marks."""
    entries = [
        entry
        for entry in build_report(read_records(result)).entries
        if entry.section == HEAD_TO_HEAD
        and (entry.evidence.words("aspect") or entry.aspect not in NO_ASPECT)
    ]
    entries.sort(key=lambda entry: entry.id)
    sizes = Counter(entry.aspect for entry in entries if entry.aspect not in NO_ASPECT)
    ranks = {heading: rank for rank, (heading, _) in enumerate(sizes.most_common(), 1)}
    chosen = random.Random(seed).sample(entries, min(size, len(entries)))
    marks.parent.mkdir(parents=True, exist_ok=True)
    with marks.open("x", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["number", "entry", "column", "fits"])
        for number, entry in enumerate(chosen, 1):
            writer.writerow([number, entry.id, ranks.get(entry.aspect, ""), ""])
            print(f"{number}. {entry.aspect} | {_marked(entry)}")
    largest = sizes.most_common(COLUMNS)
    print(
        f"\n{len(chosen)} of {len(entries)} entries. {sum(n for _, n in largest)} stand under the"
        f" largest {len(largest)} of {len(sizes)} headings:"
    )
    print(", ".join(f"{heading} {count}" for heading, count in largest))


def _marked(entry: Entry) -> str:
    return "".join(
        f"[{role}: {text}]" if role in ("aspect", "opinion") else text
        for text, role in entry.evidence.pieces()
    )


@app.command()
def tally(marks: list[Path]) -> None:
    """Count the marks of each file."""
    for path in marks:
        with path.open(newline="", encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file))
        if not rows or {row["fits"].strip() for row in rows} - {"yes", "no"}:
            raise SystemExit(f"{path} needs yes or no under `fits` in every row.")
        fitting = [row for row in rows if row["fits"].strip() == "yes"]
        low, high = interval(len(fitting), len(rows))
        print(
            f"{path.stem}: {len(fitting)} of {len(rows)} fit (95% interval {low:.0%} to {high:.0%})"
            f", {_in_columns(rows)} are in the {COLUMNS} largest columns"
            f", {_in_columns(fitting)} both"
        )


def _in_columns(rows: list[dict[str, str]]) -> int:
    return sum(bool(row["column"]) and int(row["column"]) <= COLUMNS for row in rows)


if __name__ == "__main__":
    app()
