"""The shipped model on dev data and held-out reviews: `python -m benchmarks.accuracy [MODEL]`."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from datasets_coqe.corpus import CORPORA, read_corpus
from metrics_coqe.scoring import exact_quintuple_f1
from metrics_coqe.sentences import is_chinese
from modeling_coqe.extraction import Extractor
from modeling_coqe.records import Record
from runtime_coqe import load_extractor
from training_coqe.calibration import above
from training_coqe.review_labels import read_labelled
from training_coqe.substance import says_the_same, substance_rates

from .behaviour import CASES, open_domain_rates, run_suite
from .common import REVIEW_FILES, ROOT, percent, reviews_folder, table
from .respelling import RESPELLINGS, respell

Rows = Iterator[Sequence[object]]


def predict(extract: Extractor, gold: list[Record], threshold: float | None = None) -> list[Record]:
    return extract([record["text"] for record in gold], split=False, threshold=threshold)


def f1(extract: Extractor, gold: list[Record]) -> str:
    return percent(exact_quintuple_f1(predict(extract, gold), gold))


def threshold_rows(found: list[Record], gold: list[Record]) -> Rows:
    for threshold in (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8):
        yield [threshold, *map(percent, substance_rates(above(found, threshold), gold))]


def calibration_rows(found: list[Record], gold: list[Record]) -> Rows:
    bins = defaultdict(list)
    for record, reference in zip(found, gold, strict=True):
        for one in record["quintuples"]:
            right = any(says_the_same(one, wanted) for wanted in reference["quintuples"])
            bins[min(4, int(one["score"] * 5))].append((one["score"], right))
    for index, pairs in sorted(bins.items()):
        means = (percent(sum(column) / len(pairs)) for column in zip(*pairs, strict=True))
        yield [f"{index / 5:.1f}-{(index + 1) / 5:.1f}", len(pairs), *means]


def behaviour_rows(extract: Extractor) -> Rows:
    results = defaultdict(list)
    for case, passed in zip(CASES, run_suite(extract), strict=True):
        for kind in (case["kind"], "all"):
            results[kind, is_chinese(case["text"])].append(passed)
    for kind in [*dict.fromkeys(case["kind"] for case in CASES), "all"]:
        yield [
            kind,
            *(
                f"{sum(results[kind, chinese])}/{len(results[kind, chinese])}"
                for chinese in (False, True)
            ),
        ]


def main(model: str | None = None) -> None:
    load = partial(load_extractor, model, as_corpus=True)
    fast, as_corpus = load(as_corpus=False), load()
    dev = {name: read_corpus(name, "validation") for name in CORPORA}

    def scores(extract: Extractor, change: Callable[[Record], Record] = dict) -> list[str]:
        return [f1(extract, list(map(change, dev[name]))) for name in dev]

    rows: list[Sequence[object]] = [
        ["float32, no gate", *scores(load(backend="torch", gate=False))],
        ["int8, no gate", *scores(load(gate=False))],
        ["int8 and the gate", *scores(as_corpus)],
        ["The same, as for reviews", *scores(fast)],
    ]
    print(table(["Exact quintuple F1", *dev], rows))
    spelt = (
        [name, *scores(as_corpus, partial(respell, respelling=how))]
        for name, how in RESPELLINGS.items()
    )
    print(table(["Spelling", *dev], spelt))
    print(table(["Kind", *REVIEW_FILES], behaviour_rows(fast)))
    rates = ["Open domain", *map(percent, open_domain_rates(fast))]
    print(table(["", "A winner is named", "It is right"], [rates]))
    _, gold = read_labelled(reviews_folder(), ROOT / "labels" / "other-domains")
    found = predict(fast, gold, 0)
    print(table(["Threshold", "Precision", "Recall"], threshold_rows(found, gold)))
    print(
        table(["Score", "Quintuples", "Mean score, %", "Right, %"], calibration_rows(found, gold))
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
