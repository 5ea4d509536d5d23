"""Store a trained paper system's test predictions: `python -m benchmarks.paper_row RECIPE CORPUS`.

Beside them go the candidates from before the filter, which show what stage 1 found.
"""

import gzip
import sys
from pathlib import Path

from app_coqe.files.results import json_line
from app_coqe.models import load_model
from app_coqe.predictions import offsets_only
from datasets_coqe.corpus import read_corpus
from modeling_coqe.extraction import Extractor
from training_coqe.calibration import above

from .common import ROOT

_OTHER_DOMAIN = {"car": "ele", "ele": "car"}


def store(extract: Extractor, corpus: str, folder: Path) -> None:
    texts = [record["text"] for record in read_corpus(corpus, "test")]
    candidates = list(map(offsets_only, extract(texts, split=False, threshold=0)))
    kept = above(candidates, extract.settings.threshold)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{corpus}.jsonl").write_bytes(b"".join(map(json_line, kept)))
    unfiltered = gzip.compress(b"".join(map(json_line, candidates)), mtime=0)
    (folder / f"{corpus}.unfiltered.jsonl.gz").write_bytes(unfiltered)


def main(recipe: str, corpus: str) -> None:
    extract = load_model(f"runs/{recipe}-{corpus}", backend="torch")
    store(extract, corpus, ROOT / "results" / recipe)
    if recipe == "paper-bert" and corpus in _OTHER_DOMAIN:
        store(extract, _OTHER_DOMAIN[corpus], ROOT / "results" / f"{recipe}-from-{corpus}")


if __name__ == "__main__":
    main(*sys.argv[1:])
