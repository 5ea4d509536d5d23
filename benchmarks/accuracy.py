"""The shipped model on dev data and held-out reviews: `python -m benchmarks.accuracy [MODEL]`."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from datasets_coqe.corpus import CORPORA, read_corpus
from metrics_coqe.scoring import exact_quintuple_f1, score
from metrics_coqe.sentences import is_chinese
from modeling_coqe.extraction import Extractor
from modeling_coqe.records import Record
from runtime_coqe import load_extractor
from training_coqe.calibration import above

from .behaviour import CASES, run_suite
from .common import REVIEW_FILES, held_out, percent, table
from .respelling import RESPELLINGS, respell

Dev = dict[str, list[Record]]
Rows = Iterator[Sequence[object]]


def predict(extract: Extractor, gold: list[Record], threshold: float | None = None) -> list[Record]:
    return extract([record["text"] for record in gold], split=False, threshold=threshold)


def f1(extract: Extractor, gold: list[Record]) -> str:
    return percent(exact_quintuple_f1(predict(extract, gold), gold))


def threshold_rows(extract: Extractor, dev: Dev) -> Rows:
    found = {name: predict(extract, gold, 0) for name, gold in dev.items()}
    for threshold in sorted({0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, extract.settings.threshold}):
        scores = [score(above(found[name], threshold), gold) for name, gold in dev.items()]
        cells = (
            " / ".join(
                percent(one[f"{matching}_quintuple_{rate}"]) for rate in ("precision", "recall")
            )
            for matching in ("exact", "binary")
            for one in scores
        )
        yield [threshold, *cells]


def calibration_rows(extract: Extractor, dev: Dev) -> Rows:
    bins = defaultdict(list)
    for gold in dev.values():
        for record, reference in zip(predict(extract, gold, 0), gold, strict=True):
            for one in record["quintuples"]:
                right = exact_quintuple_f1([{"quintuples": [one]}], [reference]) > 0
                bins[min(4, int(one["score"] * 5))].append((one["score"], right))
    for index, pairs in sorted(bins.items()):
        means = (percent(sum(column) / len(pairs)) for column in zip(*pairs, strict=True))
        yield [f"{index / 5:.1f}-{(index + 1) / 5:.1f}", len(pairs), *means]


def gate_rows(gated: Extractor, ungated: Extractor, dev: Dev) -> Rows:
    inputs = {
        f"{name} dev": ([record["text"] for record in gold], False) for name, gold in dev.items()
    }
    inputs |= {
        f"{language} held-out reviews": (list(held_out(language).values()), True)
        for language in REVIEW_FILES
    }
    for name, (texts, split) in inputs.items():
        windows = [window for text in texts for window in gated.tokenize(text, split).windows]
        passed = gated.read.gate_scores(windows)[:, 0] >= gated.settings.gate_threshold
        found = [
            any(
                ungated.settings.score(one.evidence) >= ungated.settings.threshold
                for one in reading or ()
            )
            for reading in ungated.read(windows)
        ]
        yield [
            name,
            len(windows),
            percent(passed.mean()),
            sum(found),
            percent(1 - passed[found].mean()),
        ]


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
    load = partial(load_extractor, model)
    fast, ungated = load(), load(gate=False)
    dev = {name: read_corpus(name, "validation") for name in CORPORA}
    paths = {
        "float32, no gate": load(backend="torch", gate=False),
        "int8, no gate": ungated,
        "int8 and gate": fast,
    }
    rows = (
        [name, *(f1(extract, gold) for gold in dev.values())] for name, extract in paths.items()
    )
    print(table(["Exact quintuple F1", *dev], rows))
    print(
        table(
            ["Input", "Sentences", "Passed, %", "Found with no gate", "Of those dropped, %"],
            gate_rows(fast, ungated, dev),
        )
    )
    rows = (
        [
            name,
            *(f1(fast, [respell(record, respelling) for record in gold]) for gold in dev.values()),
        ]
        for name, respelling in RESPELLINGS.items()
    )
    print(table(["Spelling", *dev], rows))
    print(table(["Kind", *REVIEW_FILES], behaviour_rows(fast)))
    columns = [f"{name}, {matching}" for matching in ("exact", "binary") for name in dev]
    print(table(["Threshold", *columns], threshold_rows(fast, dev)))
    print(
        table(
            ["Score", "Quintuples", "Mean score, %", "Exactly right, %"],
            calibration_rows(fast, dev),
        )
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
