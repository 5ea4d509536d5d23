"""The report on whole files of unseen domains: `python -m benchmarks.verdicts dev FOLDER`.

It runs `coqe extract` and `coqe report` with default settings, leaves their outputs in FOLDER, and
scores them. A result that is there already is used again. `test` is scored once per shipped model.
"""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from app_coqe.files.results import read_records
from app_coqe.report import build_report
from app_coqe.report.entries import HEAD_TO_HEAD
from training_coqe.review_labels import read_rows, reviews_file

from .common import COQE, DOMAINS, ROOT, percent, reviews_folder, table
from .verdict_scoring import Answer, answers, tally

_VERDICTS = ["Required verdicts", "Recall", "Precision", "Wrong per 100 random reviews"]
_COMPARISONS = ["Random reviews that compare", "Found", "Precision"]


def _records(domain: str, folder: Path) -> list[dict[str, Any]]:
    result = folder / f"{domain}.jsonl"
    if not result.exists():
        source = reviews_file(reviews_folder(), domain)
        subprocess.run([COQE, "extract", source, "-o", result], check=True)
    page = result.with_suffix(".html")
    subprocess.run([COQE, "report", result, "-o", page, "--overwrite"], check=True)
    return list(read_records(result))


def report_answers(records: list[dict[str, Any]]) -> list[Answer]:
    ids = {record["row"]: record["meta"]["id"] for record in records}
    return list(
        answers(
            (ids[entry.evidence.row], entry.rival, entry.outcome)
            for entry in build_report(records).entries
            if entry.section == HEAD_TO_HEAD and entry.product == entry.review.product
        )
    )


def _measure(domain: str, folder: Path) -> tuple[Sequence[float], Sequence[float]]:
    records = _records(domain, folder)
    named = list(read_rows(reviews_folder().parent / "verdicts" / f"{domain}.jsonl"))
    random = list(read_rows(ROOT / "labels" / "random-reviews" / f"{domain}.jsonl"))
    found = report_answers(records)
    counts, at_random = (
        tally(found, {row["id"]: row["verdicts"] for row in rows}) for rows in (named, random)
    )
    flagged = {record["meta"]["id"] for record in records if record["quintuples"]}
    comparing, others = (
        {row["id"] for row in random if row["compares"] == kind} for kind in ("yes", "no")
    )
    hits = len(flagged & comparing)
    return (
        counts["required"],
        counts["found"] / counts["required"],
        counts["right"] / max(1, counts["right"] + counts["wrong"]),
        100 * at_random["wrong"] / len(random),
    ), (len(comparing), hits / len(comparing), hits / max(1, hits + len(flagged & others)))


def _table(columns: list[str], rows: dict[str, Sequence[float]]) -> str:
    counts, *rates = zip(*rows.values(), strict=True)
    rows = rows | {"mean": [sum(counts), *map(mean, rates)]}
    cells = (
        [name, count, percent(recall), percent(precision), *(f"{one:.1f}" for one in rest)]
        for name, (count, recall, precision, *rest) in rows.items()
    )
    return table(["Domain", *columns], cells)


def main(split: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    measured = {domain: _measure(domain, folder) for domain in DOMAINS[split]}
    for index, columns in enumerate((_VERDICTS, _COMPARISONS)):
        print(_table(columns, {domain: both[index] for domain, both in measured.items()}))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
