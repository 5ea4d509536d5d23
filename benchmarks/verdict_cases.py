"""Short reviews with known verdicts, as one report: `python -m benchmarks.verdict_cases [FILE]`.

Each line has a `product`, a `review`, its `rivals` and their `outcome`. The default cases
were written by a language model, and never trained on.
"""

import sys
from pathlib import Path
from typing import Any

from app_coqe.report import build_report
from app_coqe.report.entries import HEAD_TO_HEAD
from runtime_coqe import load_extractor
from training_coqe.review_labels import read_rows

from .verdict_scoring import answers, tally

CASES = Path(__file__).with_suffix(".jsonl")


def failing(cases: list[dict[str, Any]]) -> list[dict[str, Any]]:
    records = load_extractor()([case["review"] for case in cases])
    for row, (record, case) in enumerate(zip(records, cases, strict=True)):
        record |= {"row": row, "meta": {"product": case["product"]}}
    entries = [entry for entry in build_report(records).entries if entry.section == HEAD_TO_HEAD]
    found = list(answers((one.evidence.row or 0, one.rival, one.outcome) for one in entries))
    failed = []
    for row, case in enumerate(cases):
        wanted = {"outcome": case["outcome"], "required": True}
        counts = tally(found, {row: [wanted | {"names": [name]} for name in case["rivals"]]})
        if counts["wrong"] or counts["found"] < counts["required"]:
            failed.append(case | {"found": [one for one in found if one.review == row]})
    return failed


if __name__ == "__main__":
    rows = list(read_rows(sys.argv[1] if sys.argv[1:] else CASES))
    print(*(wrong := failing(rows)), f"{len(rows) - len(wrong)} of {len(rows)} hold", sep="\n")
