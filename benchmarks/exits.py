"""What the gate loses, on dev data: `python -m benchmarks.exits [MODEL]`."""

import sys
from collections.abc import Iterator, Sequence

from modeling_coqe.extraction import Extractor
from modeling_coqe.records import Record
from runtime_coqe import load_extractor
from training_coqe.review_labels import is_held_out, read_reviews, read_rows, reviews_file

from .common import DOMAINS, percent, reviews_folder, table
from .verdict_scoring import judged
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


def report_rows(fast: Extractor, ungated: Extractor) -> Rows:
    """Of the required verdicts that a report on each dev domain's labelled reviews finds."""
    for domain in DOMAINS["dev"]:
        kept, every = _found(fast, domain), _found(ungated, domain)
        yield [domain, len(every), len(every - kept), len(kept - every)]


def _found(extract: Extractor, domain: str) -> set[tuple[int, str]]:
    labels = read_rows(reviews_folder().parent / "verdicts" / f"{domain}.jsonl")
    gold = {row["id"]: row["verdicts"] for row in labels}
    rows = [row for row in read_rows(reviews_file(reviews_folder(), domain)) if row["id"] in gold]
    records = [
        record | {"row": number, "meta": rows[number]}
        for number, record in enumerate(extract([row["review"] for row in rows]))
    ]
    marked = judged(report_answers(records), gold)
    return {(one.review, label["names"][0]) for one, label, mark in marked if mark == "right"}


def main(model: str | None = None) -> None:
    fast, ungated = load_extractor(model), load_extractor(model, gate=False)
    columns = ["Labelled reviews of", "Right verdicts with no exits", "Lost", "Gained"]
    print(table(columns, report_rows(fast, ungated)))
    columns = ["Held-out fifth of", "Quintuples", "Lost, %", "Verdicts", "Lost, %"]
    print(table(columns, finding_rows(fast, ungated)))


if __name__ == "__main__":
    main(*sys.argv[1:])
