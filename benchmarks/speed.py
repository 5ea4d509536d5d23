"""Every interface, timed in one run on a quiet machine: `python -m benchmarks.speed [SECTION]`."""

import json
import os
import random
import string
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path

import evaluate
import torch
from datasets import Dataset
from transformers import pipeline

from datasets_coqe.corpus import read_corpus
from runtime_coqe import load_extractor
from runtime_coqe.folders import SHIPPED

from .common import COQE, REVIEW_FILES, ROOT, held_out, table
from .timing import CountedNetwork, baseline_seconds, int8_rate, process, seconds
from .training_speed import training

Rows = Iterator[Sequence[object]]

_SENTENCE = "The K30 is lighter than the K50."


def _write(path: Path, reviews: Iterable[str]) -> Path:
    path.write_text("".join(json.dumps({"review": text}) + "\n" for text in reviews))
    return path


def _run(command: str, source: Path, suffix: str = ".out.jsonl") -> tuple[float, float]:
    return process(COQE, command, source, "-o", source.with_suffix(suffix), "--overwrite")


def throughput(folder: Path) -> Rows:
    yield [
        "Held-out reviews",
        "Reviews",
        "Baseline, s",
        "`coqe extract`",
        "`load_extractor`",
        "Pipeline, list",
        "Pipeline, dataset",
        "Limit",
        "In the network",
    ]
    pipe = pipeline(
        "quintuple-extraction", model=str(SHIPPED), trust_remote_code=True, device="cpu"
    )
    for language in REVIEW_FILES:
        reviews = list(held_out(language).values())
        fast, some = load_extractor(), reviews[::8]
        network, cpu = CountedNetwork(fast), time.process_time()
        times = [seconds(fast, reviews)]
        share = sum(call[2] for call in network.calls) / (time.process_time() - cpu)
        times.insert(0, _run("extract", _write(folder / "reviews.jsonl", reviews))[0])
        scale = sum(map(len, reviews)) / sum(map(len, some))
        times += [
            scale * seconds(pipe, inputs) for inputs in (some, Dataset.from_dict({"text": some}))
        ]
        times.append(network.multiplications(pipe.model) / int8_rate())
        baseline = baseline_seconds(language, reviews)
        yield [
            language,
            len(reviews),
            f"{baseline:.0f}",
            *(f"{baseline / one:.0f}×" for one in times),
            f"{share:.0%}",
        ]


def start_up(folder: Path) -> Rows:
    yield ["From a cold process", "Seconds", "Of the import"]
    command = (COQE, "extract", "--text", _SENTENCE)
    imports = (sys.executable, "-c", "import torch, transformers.pipelines")
    times = {
        "`import torch, transformers.pipelines`": min(process(*imports)[0] for _ in range(2)),
        "`coqe extract --text`": min(process(*command)[0] for _ in range(5)),
        "The same, on first use": process(
            *command, env=os.environ | {"XDG_CACHE_HOME": str(folder)}
        )[0],
    }
    for name, elapsed in times.items():
        yield [name, f"{elapsed:.2f}", f"{elapsed / next(iter(times.values())):.2f}"]


def scaling(folder: Path) -> Rows:
    yield ["Ten times the input", "Small, s", "Large, s", "Ratio", "Large, peak MB"]
    english, chinese = (list(held_out(language).values()) for language in REVIEW_FILES)
    review = " ".join(english)[:900_000]
    run_on = "".join(one for one in review[:300_000] if one.isalnum() or one == " ")
    # Equal sentences are read once, so no input repeats another.
    cases = {
        "`coqe extract`, 200 and 2,000 English reviews": ("extract", english[:200], english[:2000]),
        "`coqe extract`, 450 and 4,500 Chinese reviews": (
            "extract",
            chinese[:4500:10],
            chinese[:4500],
        ),
        "`coqe extract`, one review of 90,000 and 900,000 characters": (
            "extract",
            [review[:90_000]],
            [review],
        ),
        "The same with no punctuation, a third as long": ("extract", [run_on[:30_000]], [run_on]),
        "`coqe report`, 200 and 2,000 English reviews": ("report", english[:200], english[:2000]),
        "`coqe bi`, 450 and 4,500 Chinese reviews": ("bi", chinese[:4500:10], chinese[:4500]),
    }
    for name, (command, *inputs) in cases.items():
        suffix = ".html" if command == "report" else ".out.jsonl"
        (small, _), (large, peak) = (
            _run(command, _write(folder / "in.jsonl", some), suffix) for some in inputs
        )
        yield [name, f"{small:.1f}", f"{large:.1f}", f"{large / small:.1f}", f"{peak:.0f}"]


def odd_rows(folder: Path) -> Rows:
    yield ["One row of 100,000 characters", "Times as long as ordinary text of its language"]
    size, extract = 100_000, load_extractor()
    english, chinese = (" ".join(held_out(name).values())[:size] for name in REVIEW_FILES)
    rng = random.Random(0)
    units = ("a", "<a ", "比", "better than ", "X比Y好，")
    rows = {f"`{unit}` repeated": unit * size for unit in units} | {
        "`比` between random characters": "比".join(rng.choices(chinese, k=size)),
        "Random ASCII": "".join(rng.choices(string.printable[:95], k=size)),
        "`<` before random letters": " <".join(rng.choices(string.ascii_lowercase, k=size)),
        "Nothing but short comparisons": "".join(f"G{n} beats X{n}. " for n in range(size)),
    }
    ordinary = {text is english: seconds(extract, [text]) for text in (english, chinese)}
    for name, text in rows.items():
        yield [name, f"{seconds(extract, [text[:size]]) / ordinary[text.isascii()]:.1f}"]


def calls(folder: Path) -> Rows:
    yield ["Call", "Small, s", "Large, s", "Time per item, large to small"]
    pipe = pipeline(
        "quintuple-extraction", model=str(SHIPPED), trust_remote_code=True, device="cpu"
    )
    metric, gold = evaluate.load(str(ROOT / "metrics_coqe")), read_corpus("car", "validation")
    found = load_extractor()([record["text"] for record in gold], split=False)
    # The gate would stop any other at once, which says nothing of how the time grows.
    comparing = [record["text"] for record in found if record["quintuples"]]

    def score(count: int) -> None:
        metric.compute(
            predictions=list(islice(cycle(found), count)),
            references=list(islice(cycle(gold), count)),
        )

    def forward(count: int) -> None:
        with torch.no_grad():
            pipe.model(**pipe.tokenizer([_SENTENCE] * count, return_tensors="pt"))

    cases = {
        "Pipeline, 1 and 200 sentences that compare": (
            lambda count: pipe(comparing[:count]),
            1,
            200,
        ),
        "Model, 1 and 256 sentences": (forward, 1, 256),
        "Metric, 1,000 and 100,000 records": (score, 1000, 100_000),
    }
    for name, (function, few, many) in cases.items():
        small, large = min(seconds(function, few) for _ in range(3)), seconds(function, many)
        yield [name, f"{small:.3f}", f"{large:.1f}", f"{large / many / (small / few):.2f}"]
    yield [
        "`coqe data build`, every corpus",
        "",
        f"{process(COQE, 'data', 'build', cwd=folder)[0]:.1f}",
        "",
    ]


def main(*names: str) -> None:
    sections = {
        section.__name__: section
        for section in (throughput, start_up, scaling, odd_rows, calls, training)
    }
    print(f"{torch.cpu.get_capabilities()['cpu_name']}, {torch.get_num_threads()} threads\n")
    for name in names or sections:
        with tempfile.TemporaryDirectory() as folder:
            header, *rows = sections[name](Path(folder))
        print(table(list(map(str, header)), rows), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
