"""What a little labelled data buys: `python -m benchmarks.learning_curve runs/car-only`.

Each point is a plain `coqe train` on random Ele training sentences, which selects on a part of
them. Ele's dev split only judges the result.
"""

import json
import random
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from datasets_coqe.corpus import read_corpus
from runtime_coqe import load_extractor

from .accuracy import f1
from .common import COQE, table
from .timing import process

SIZES = (100, 250, 500)


def _rows(start: str, folder: Path) -> Iterator[Sequence[object]]:
    train, dev = (read_corpus("ele", split) for split in ("train", "validation"))
    random.Random(0).shuffle(train)
    yield [0, f1(load_extractor(start), dev), ""]
    for size in SIZES:
        labelled, model = folder / f"{size}.jsonl", folder / str(size)
        labelled.write_text("\n".join(map(json.dumps, train[:size])))
        elapsed, _ = process(COQE, "train", labelled, "--model", start, "-o", model)
        yield [size, f1(load_extractor(model), dev), f"{elapsed:.0f}"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(
            table(
                ["Ele sentences", "Exact quintuple F1", "Seconds"],
                _rows(sys.argv[1], Path(scratch)),
            )
        )
