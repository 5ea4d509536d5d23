"""The closing account of a run, so that "no comparisons" is never a silent misread."""

from collections import Counter
from dataclasses import dataclass, field

from app_coqe.terminal import counted, notify

NAMED_ERRORS = 20
FINDINGS = {"quintuples": "comparison", "verdicts": "verdict", "structures": "比-structure"}
EXIT_SOME_ROWS_FAILED = 3


@dataclass
class Summary:
    rows: int = 0
    blank: int = 0
    unreadable: int = 0
    errors: int = 0
    found: Counter[str] = field(default_factory=Counter)
    first_errors: list[str] = field(default_factory=list)

    def add(self, records: list[dict]) -> None:
        self.rows += len(records)
        for key in FINDINGS.keys() & records[0].keys():
            self.found[FINDINGS[key]] += sum(len(record.get(key, ())) for record in records)
        for record in records:
            self.unreadable += bool(record.get("unreadable"))
            if "error" not in record:
                self.blank += not record["text"].strip()
                continue
            self.errors += 1
            if self.errors <= NAMED_ERRORS:
                place = f"{record['source']}, row {record['row']}"
                self.first_errors.append(f"{place}: {record['error']}")

    @property
    def exit_code(self) -> int:
        return EXIT_SOME_ROWS_FAILED if self.errors else 0

    def show(self) -> None:
        counts = [counted(number, noun) for noun, number in sorted(self.found.items())]
        blank = f" ({self.blank:,} blank)" if self.blank else ""
        counts.append(counted(self.errors, "error"))
        notify(f"Read {counted(self.rows, 'row')}{blank}: {', '.join(counts)}.")
        if self.unreadable:
            notify(
                f"Unreadable: {counted(self.unreadable, 'row')}, mostly in a language that the "
                "model does not know, or in the wrong --encoding. Comparisons there are missed."
            )
        for error in self.first_errors:
            notify(f"  {error}")
        if self.errors > NAMED_ERRORS:
            notify(f"  and {self.errors - NAMED_ERRORS:,} more; a JSONL result marks each one")
