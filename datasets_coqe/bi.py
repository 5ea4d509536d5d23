"""The 比-structures of Car- and Ele-COQE: committed offsets, joined to the corpora's text.

SUB, DIM and OBJ are COQE's labels. RES and EXT are model-labelled (docs/bi-guideline.md).
"""

import csv
from pathlib import Path

from .corpus import read_corpus
from .records import Record, make_span

BI_ELEMENTS = ("sub", "dim", "bi", "obj", "res", "ext")
LABELS = Path(__file__).with_name("bi.tsv")
SECOND_LABELS = Path(__file__).with_name("bi_second.tsv")


def read_bi(split: str, data_dir: str | Path | None = None, labels: Path = LABELS) -> list[Record]:
    """One record per labelled sentence; `corpus` and `index` say where COQE has it."""
    corpora = {name: read_corpus(name, split, data_dir) for name in ("car", "ele")}
    records: dict[tuple[str, int], Record] = {}
    for row in csv.DictReader(labels.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
        if row["split"] == split:
            name, index = row["corpus"], int(row["index"])
            text = corpora[name][index]["text"]
            structure = {element: _span(text, row.get(element, "-")) for element in BI_ELEMENTS}
            blank = {"corpus": name, "index": index, "text": text, "structures": []}
            records.setdefault((name, index), blank)["structures"].append(structure)
    return list(records.values())


def _span(text: str, cell: str) -> Record | None:
    """A cell is `-`, `3-5` or `3-5,6-8`."""
    pieces = [piece.split("-") for piece in cell.split(",") if piece != "-"]
    return make_span(text, [(int(start), int(end)) for start, end in pieces])
