"""Rebuild the docs' tables from the predictions in results/: `python -m benchmarks.tables`."""

import math
import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from app_coqe.files.tables import read_table
from app_coqe.scorecard import make_scorecard
from datasets_coqe.corpus import CORPORA, read_corpus
from metrics_coqe.scoring import MATCHINGS, score
from modeling_coqe.records import Record
from modeling_coqe.tagging import ELEMENTS

from .common import ROOT, percent, table

PAGES = (ROOT / "docs" / "results.md", ROOT / "docs" / "paper.md")
PAPER = tomllib.loads(Path(__file__).with_name("paper_figures.toml").read_text())
_STAGES = ["Sentence", "Subject", "Object", "Aspect", "Opinion", "Elements", "Quintuple"]

Figures = Callable[[str, str], Sequence[float]]

_gold = cache(partial(read_corpus, split="test"))


@cache
def _predictions(recipe: str, corpus: str, suffix: str = ".jsonl") -> list[Record]:
    return [row for _, row in read_table(ROOT / "results" / recipe / f"{corpus}{suffix}")]


@cache
def _scores(recipe: str, corpus: str, suffix: str = ".jsonl") -> dict[str, float]:
    return score(_predictions(recipe, corpus, suffix), _gold(corpus))


def _stages(matching: str, recipe: str, corpus: str) -> list[float]:
    """As in the paper, elements are stage 1's, before the filter drops any."""
    final, first = _scores(recipe, corpus), _scores(recipe, corpus, ".unfiltered.jsonl.gz")
    elements = (first[f"{matching}_{unit}_f1"] for unit in (*ELEMENTS, "element"))
    return [final["sentence_accuracy"], *elements, final[f"{matching}_quintuple_f1"]]


def _filter(recipe: str, corpus: str) -> list[float]:
    files = (".unfiltered.jsonl.gz", ".jsonl")
    before, after = (
        sum(len(one["quintuples"]) for one in _predictions(recipe, corpus, file)) for file in files
    )
    return [
        *(_scores(recipe, corpus, file)["exact_quintuple_f1"] for file in files),
        after / before,
    ]


def _losses(recipe: str, corpus: str) -> list[float]:
    sentence, *_, elements, quintuple = _stages("exact", recipe, corpus)
    return [sentence, elements, quintuple]


_PAPER_TABLES: dict[str, tuple[list[str], Figures]] = {
    "3": (_STAGES, partial(_stages, "exact")),
    "A1": (_STAGES, partial(_stages, "proportional")),
    "A2": (_STAGES, partial(_stages, "binary")),
    "5": (["Sentence", "Elements", "Quintuple"], _losses),
    "6": (["No filter", "Filter", "Keep rate"], _filter),
    "7": (["Quintuple"], lambda recipe, corpus: _stages("exact", recipe, corpus)[-1:]),
    **{f"9_{matching}": (_STAGES, partial(_stages, matching)) for matching in MATCHINGS},
}


def _paper_rows(number: str, figures: Figures) -> Iterator[list[str]]:
    for corpus, systems in PAPER[number].items():
        for recipe, theirs in systems.items():
            ours = map(percent, figures(recipe, corpus))
            cells = (
                "" if math.isnan(b) else f"{a} ({b:.2f})" for a, b in zip(ours, theirs, strict=True)
            )
            yield [corpus, f"`{recipe}`", *cells]


def _result_rows() -> Iterator[list[str]]:
    for corpus in CORPORA:
        for recipe in ("best", "shipped", "anchored-bert"):
            predictions = _predictions(recipe, corpus)
            card = make_scorecard(predictions, _gold(corpus), loose=False, errors=False)
            cells = (
                "{} [{}, {}]".format(*map(percent, (card["scores"][key], *card["intervals"][key])))
                for key in (f"{matching}_quintuple_f1" for matching in MATCHINGS)
            )
            others = (
                percent(card["scores"][key]) for key in ("exact_element_f1", "sentence_accuracy")
            )
            yield [corpus, f"`{recipe}`", *cells, *others]


def _build(name: str) -> str:
    if name == "results":
        columns = [*map(str.capitalize, MATCHINGS), "Element F1", "Sentence accuracy"]
        return table(["Corpus", "Recipe", *columns], _result_rows())
    columns, figures = _PAPER_TABLES[name]
    return table(["Corpus", "Recipe", *columns], _paper_rows(name, figures))


def rebuilt(page: Path) -> str:
    """The page, with a fresh table after each `<!-- table NAME -->`."""
    marked = re.compile(r"(<!-- table (\w+) -->\n)(?:\|.*\n)*")
    return marked.sub(lambda match: match[1] + _build(match[2]), page.read_text("utf-8"))


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(rebuilt(page), "utf-8")
        print(f"Rebuilt {page.relative_to(ROOT)}")
