"""`coqe report`, file to page, beside another checkout's: `python -m benchmarks.against FOLDER`."""

import json
import os
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from training_coqe.review_labels import read_rows, reviews_file

from .common import DOMAINS, ROOT, reviews_folder, table
from .timing import process

_COMMAND = (sys.executable, "-P", "-c", "from app_coqe.cli import main; main()")


def _run(checkout: Path, scratch: Path, *arguments: str | Path) -> tuple[float, float]:
    cache = scratch / f"cache-{checkout == ROOT}"
    environment = os.environ | {"PYTHONPATH": str(checkout), "XDG_CACHE_HOME": str(cache)}
    return process(*_COMMAND, *arguments, env=environment)


def main(other: Path) -> None:
    rows, ratios = [], []
    with tempfile.TemporaryDirectory() as folder:
        scratch, checkouts = Path(folder), (other.resolve(), ROOT)
        for checkout in checkouts:  # the first use exports the model
            _run(checkout, scratch, "extract", "--text", "Fine.")
        for domain in ["cameras_en", *DOMAINS["dev"]]:
            source = scratch / f"{domain}.jsonl"
            lines = map(json.dumps, read_rows(reviews_file(reviews_folder(), domain)))
            source.write_text("\n".join(lines))
            report = ("report", source, "-o", scratch / "report.html", "--overwrite")
            (theirs, _), (ours, peak) = (_run(one, scratch, *report) for one in checkouts)
            ratios.append(theirs / ours)
            rows.append([domain, f"{theirs:.1f}", f"{ours:.1f}", f"{ratios[-1]:.2f}", round(peak)])
    rows.append(["geometric mean", "", "", f"{geometric_mean(ratios):.2f}", ""])
    print(table(["Whole file", "The other, s", "Ours, s", "Times as fast", "Our peak, MB"], rows))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
