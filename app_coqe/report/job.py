"""What `coqe report` does: read, extract if need be, build, write, and say what happened."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any

from app_coqe.files.outputs import atomic_output, check_output
from app_coqe.files.results import read_records
from app_coqe.files.reviews import read_reviews
from app_coqe.files.spool import open_spool
from app_coqe.files.workbook import write_workbook
from app_coqe.runs.extraction import Options, extraction_job
from app_coqe.runs.runner import finished_run
from app_coqe.runs.summary import EXIT_SOME_ROWS_FAILED
from app_coqe.terminal import counted, notify

from .aliases import alias_problems
from .build import Report, build_report
from .columns import read_dates
from .edits import paths_of
from .entries import SECTIONS
from .page import page_bytes
from .page_data import STRINGS
from .products import show_products
from .settings import Settings
from .sources import is_result, on_disk, read_results
from .tables import STATUSES, report_tables, summary

MOST_WARNINGS = 10
# Of text. Its report needs as much memory as the model, which a process never wholly gives back.
LARGE_BYTES = 5_000_000


@dataclass(frozen=True)
class ReportJob:
    files: list[Path]
    outputs: list[Path]
    settings: Settings
    options: Options
    text_column: list[str] | None
    encoding: str | None
    title: str
    overwrite: bool

    def run(self) -> int:
        own_files = self.settings.aliases, self.settings.corrections, self.settings.aspects
        inputs = [*self.files, *(path for files in own_files for path in paths_of(files))]
        for output in self.outputs:
            if output.suffix.lower() not in (".html", ".htm", ".xlsx"):
                raise ValueError(f"cannot write {output}; end its name in .html or .xlsx")
            check_output(output, inputs, self.overwrite)
        with ExitStack() as stack:
            records, ran_model = self._records(stack)
            report = build_report(records, self.settings)
            for output in self.outputs:
                with atomic_output(output, inputs, self.overwrite) as draft:
                    if output.suffix.lower() == ".xlsx":
                        write_workbook(draft, report_tables(report))
                    else:
                        draft.write_bytes(page_bytes(report, self.title))
        _describe(report, ran_model)
        notify(f"Wrote {' and '.join(map(str, self.outputs))}.")
        return EXIT_SOME_ROWS_FAILED if summary(report)["rows_failed"] else 0

    def _records(self, stack: ExitStack) -> tuple[Iterator[dict[str, Any]], bool]:
        """The records, and whether the model made any of them just now."""
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        files = [on_disk(path, folder) for path in self.files]
        results = [path for path in files if is_result(path, self.encoding)]
        if not (unread := [path for path in files if path not in results]):
            show_products(read_results(results, extent=False), self.settings)
            return read_results(results, self.options.extent), False
        reviews = stack.enter_context(open_spool())
        size = 0
        for review in read_reviews(unread, self.text_column, self.encoding):
            reviews.append(review)
            size += len(review["text"].encode(errors="replace"))
        # A dry run, so that a mistyped column or product fails before the model runs.
        blanks = (review | {"text": ""} for review in reviews)
        build_report(chain(read_results(results, extent=False), blanks), self.settings)
        show_products(chain(read_results(results, extent=False), reviews), self.settings)
        job = replace(extraction_job(self.options), apart=size > LARGE_BYTES)
        journal, run = stack.enter_context(
            finished_run(job, reviews, self.outputs[0], self.overwrite)
        )
        run.show()
        earlier = read_results(results, self.options.extent)
        return chain(earlier, read_records(journal.records)), True


def _describe(report: Report, ran_model: bool) -> None:
    counts = summary(report)

    def parts(total: str, kinds: tuple[str, ...]) -> str:
        found = ((counts[f"{total}s_{kind}"], kind.replace("_", " ")) for kind in kinds)
        listed = ", ".join(f"{count:,} {kind}" for count, kind in found if count)
        return f"{counted(counts[f'{total}s'], total)} ({listed})"

    notify(f"{parts('row', STATUSES)}.")
    if counts["comparisons"]:
        notify(f"{parts('comparison', (*SECTIONS, 'below_threshold', 'rejected'))}.")
    elif ran_model:
        notify(
            "No comparisons found. Try more reviews or a lower --threshold, or check --text-column."
        )
    else:
        notify("No comparisons found in this result. To look again, give the reviews themselves.")
    if naming := counts["naming_reviews"]:
        judging = counts["naming_reviews_with_verdict"]
        notify(f"Reviews that name a rival: {naming:,}, of which {judging:,} give a verdict.")
    _warn(report)


def _warn(report: Report) -> None:
    cells = [review.date for review in report.reviews if review.date]
    dates = read_dates(cells)
    if unread := [cell for cell in cells if cell not in dates]:
        notify(
            f"The time chart leaves out {counted(len(unread), 'row')} with no clear date, such as "
            f"{unread[0]!r}. Write dates as 2026-03-07, or choose another --date-column."
        )
    if unused := report.unused_corrections:
        notify(f"{counted(len(unused), 'correction')} matched nothing, such as {unused[0]}.")
    problems = list(alias_problems(report))
    for key, *words in problems[:MOST_WARNINGS]:
        notify(STRINGS[key][0].format(*words))
    if problems[MOST_WARNINGS:]:
        notify(f"The Names page lists all {len(problems):,} doubtful aliases.")
