"""How often a head-to-head entry has the right product, rival and winner.

    python benchmarks/report_audit.py sample RESULT.jsonl results/audits/NAME.csv
    python benchmarks/report_audit.py tally results/audits/NAME.csv

`sample` prints 100 random entries from the held-out reviews, those whose id is divisible by 5, and
writes a verdict file with no review text. A reader fills in its verdict column with one of
VERDICTS: the first thing that is wrong, or "right". `tally` counts them.
"""

import csv
import random
from collections import Counter
from pathlib import Path

import typer

from app_coqe.files.results import read_records
from app_coqe.report import build_report
from app_coqe.report.counts import interval
from app_coqe.report.entries import HEAD_TO_HEAD, Entry
from app_coqe.report.evidence import ROLES, plain

VERDICTS = ("right", "no_comparison", "wrong_product", "wrong_rival", "wrong_winner")
CONTEXT = 200
app = typer.Typer(help=__doc__, add_completion=False)


@app.command()
def sample(
    result: Path, verdicts: Path, size: int = 100, seed: int = 0, held_out: bool = True
) -> None:
    """Print entries to read, and start their verdict file. --no-held-out is for development."""
    entries = [
        entry
        for entry in build_report(read_records(result)).entries
        if entry.section == HEAD_TO_HEAD and (int(_review_id(entry)) % 5 == 0) == held_out
    ]
    chosen = random.Random(seed).sample(entries, min(size, len(entries)))
    verdicts.parent.mkdir(parents=True, exist_ok=True)
    with verdicts.open("x", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["number", "review_id", *ROLES[:4], "verdict"])
        for number, entry in enumerate(chosen, 1):
            spans = (entry.evidence.spans.get(role) for role in ROLES[:4])
            offsets = [span and f"{span['start']}:{span['end']}" for span in spans]
            writer.writerow([number, _review_id(entry), *offsets, ""])
            print(f"{number}. {_for_reading(entry)}\n")
    print(f"{len(chosen)} of {len(entries)} entries. Verdicts: {', '.join(VERDICTS)}.")


def _review_id(entry: Entry) -> str:
    assert entry.review.record
    return entry.review.record["meta"]["id"]


def _for_reading(entry: Entry) -> str:
    text, start = entry.evidence.text, entry.evidence.start
    marked = (f"[{role[:3]}: {t}]" if role else t for t, role in entry.evidence.pieces())
    return (
        f"{entry.product} | {entry.outcome} | {entry.rival} | {entry.aspect}"
        f" (review of {entry.review.product})\n"
        f"   …{plain(text[max(0, start - CONTEXT) : start])} >> {''.join(marked)}"
    )


@app.command()
def tally(verdicts: Path) -> None:
    """Count the verdicts."""
    with verdicts.open(newline="") as file:
        counts = Counter(row["verdict"].strip() for row in csv.DictReader(file))
    if unknown := counts.keys() - set(VERDICTS):
        raise SystemExit(f"Every verdict must be one of {VERDICTS}, and not {sorted(unknown)}.")
    low, high = interval(counts["right"], counts.total())
    print(f"{counts['right']} of {counts.total()} right (95% interval {low:.0%} to {high:.0%})")
    for verdict in VERDICTS[1:]:
        print(f"{counts[verdict]:4} {verdict}")


if __name__ == "__main__":
    app()
