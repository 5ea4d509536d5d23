"""How right the model is on held-out reviews, as judged by reading.

`python -m benchmarks.review_audit show LANGUAGE` prints two seeded samples to read: extractions,
and sentences of any kind. `tally` counts the verdicts in results/audits/, which are lines of
`review, start, end, verdict...` joined by tabs. For an extraction the verdicts are whether its
sentence compares something, and whether the winner and the things compared are right. For a
sentence they are whether it compares something. 1 is yes.
"""

import random
import sys
from collections.abc import Iterator, Sequence

from modeling_coqe.records import Record
from modeling_coqe.sentences import split_sentences
from modeling_coqe.tagging import ELEMENTS
from runtime_coqe import load_extractor

from .common import REVIEW_FILES, ROOT, held_out, table

EXTRACTIONS, SENTENCES = 200, 400


def _key(review: str, start: int, end: int) -> str:
    return f"{review}\t{start}\t{end}"


def _extract(reviews: dict[str, str]) -> list[tuple[str, Record]]:
    records = load_extractor()(reviews.values())
    return [
        (review, one)
        for review, record in zip(reviews, records, strict=True)
        for one in record["quintuples"]
    ]


def show(language: str) -> None:
    reviews, rng = held_out(language), random.Random(0)
    print("Extractions, as subject | object | aspect | opinion | preference")
    for review, one in rng.sample(_extract(reviews), EXTRACTIONS):
        start, end = one["sentence"].values()
        elements = " | ".join(one[name]["text"] if one[name] else "-" for name in ELEMENTS)
        sentence = repr(reviews[review][start:end])
        print(_key(review, start, end), sentence, f"{elements} | {one['preference']}", sep="\t")
    print("Sentences")
    sentences = [
        (review, *span) for review, text in reviews.items() for span in split_sentences(text)
    ]
    for review, start, end in random.Random(1).sample(sentences, SENTENCES):
        print(f"{_key(review, start, end)}\t{reviews[review][start:end]!r}")


def _verdicts(language: str, kind: str) -> list[list[str]]:
    path = ROOT / "results" / "audits" / f"{language.lower()}-{kind}.tsv"
    return [line.split("\t") for line in path.read_text().splitlines()]


def _rows() -> Iterator[Sequence[object]]:
    for language in REVIEW_FILES:
        extractions = _verdicts(language, "extractions")
        comparative = [row for row in _verdicts(language, "sentences") if row[3] == "1"]
        reviews = held_out(language)
        found = _extract({row[0]: reviews[row[0]] for row in comparative})
        flagged = {_key(review, *one["sentence"].values()) for review, one in found}
        counts = (
            [row[3] == "1" for row in extractions],
            [row[4] == "1" for row in extractions],
            ["\t".join(row[:3]) in flagged for row in comparative],
        )
        yield [language, *(f"{sum(one)}/{len(one)} ({sum(one) / len(one):.0%})" for one in counts)]


def tally() -> None:
    print(
        table(
            ["", "Sentence compares", "Winner and things right", "Comparing sentences found"],
            _rows(),
        )
    )


if __name__ == "__main__":
    show(sys.argv[2]) if sys.argv[1:2] == ["show"] else tally()
