"""What the gate loses, on dev data: `python -m benchmarks.exits [MODEL]`."""

import sys
from collections.abc import Iterator, Sequence

from modeling_coqe.extraction import Extractor
from modeling_coqe.records import Record
from runtime_coqe import load_extractor
from training_coqe.review_labels import is_held_out, read_reviews, read_rows, reviews_file

from .common import DOMAINS, percent, reviews_folder, table
from .verdict_scoring import tally
from .verdicts import report_answers

Rows = Iterator[Sequence[object]]

_SURE = 0.5


def finding_rows(fast: Extractor, ungated: Extractor) -> Rows:
    """Of all that the model finds without the gate, right or wrong."""
    for domain in ("cameras_en", *DOMAINS["dev"]):
        reviews = read_reviews(reviews_file(reviews_folder(), domain))
        texts = [text for number, text in reviews.items() if is_held_out(number)]
        row: list[object] = [domain]
        for kept, every in zip(_findings(fast(texts)), _findings(ungated(texts)), strict=True):
            row += [len(every), percent(len(every - kept) / len(every))]
        yield row


def _findings(records: list[Record]) -> tuple[set[str], set[str]]:
    numbered = list(enumerate(records))
    return {f"{n} {one}" for n, record in numbered for one in record["quintuples"]}, {
        f"{n} {one['name']['text'].lower()} {one['outcome']}"
        for n, record in numbered
        for one in record["verdicts"]
        if one["score"] >= _SURE
    }


def report_rows(extractors: dict[str, Extractor]) -> Rows:
    """Of the verdicts in a report on each dev domain's labelled reviews."""
    for name, extract in extractors.items():
        counts = [_tally(extract, domain) for domain in DOMAINS["dev"]]
        yield [name, *(sum(one[key] for one in counts) for key in ("required", "found", "wrong"))]


def _tally(extract: Extractor, domain: str) -> dict[str, int]:
    labels = read_rows(reviews_folder().parent / "verdicts" / f"{domain}.jsonl")
    gold = {row["id"]: row["verdicts"] for row in labels}
    rows = [row for row in read_rows(reviews_file(reviews_folder(), domain)) if row["id"] in gold]
    records = [
        record | {"row": number, "meta": rows[number]}
        for number, record in enumerate(extract([row["review"] for row in rows]))
    ]
    return tally(report_answers(records), gold)


def main(model: str | None = None) -> None:
    fast, ungated = load_extractor(model), load_extractor(model, gate=False)
    rows = report_rows({"No gate": ungated, "With the gate": fast})
    print(table(["Labelled dev reviews", "Required verdicts", "Found", "Wrong entries"], rows))
    columns = ["Held-out fifth of", "Quintuples", "Lost, %", "Verdicts", "Lost, %"]
    print(table(columns, finding_rows(fast, ungated)))


if __name__ == "__main__":
    main(*sys.argv[1:])
