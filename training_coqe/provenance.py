"""What a model's weights were trained on, carried from each model to those that start from it."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TypedDict

from transformers.utils import cached_file

from modeling_coqe.configuration_coqe import COQEConfig

from .recipe import Recipe
from .sources import Data


class Origin(TypedDict):
    name: str
    size: str
    credit: str


class TrainingRun(TypedDict, total=False):
    """An entry of the config's `training_runs`. An empty one stands for runs of no record."""

    name: str
    epochs: int
    seed: int
    minutes: float
    hardware: str
    languages: list[str]
    sources: list[Origin]


_CORPUS_LANGUAGES = {"camera": "en", "car": "zh", "ele": "zh", "vcom": "vi"}
_TELLTALES = {"en": re.compile(r"(?i)\b(?:the|than|this)\b"), "zh": re.compile("[这這吗没还很]")}
_MIN_TELLTALE_SHARE = 0.05
_CARD_RUN = re.compile(
    r"# coqe model `(?P<name>.*?)`.*?It trained for (?P<epochs>\d+) epochs with seed "
    r"(?P<seed>\d+), in (?P<minutes>\d+) minutes on (?P<hardware>[^\n]+)\.\n",
    re.DOTALL,
)
_CARD_SOURCE = re.compile(r"^\| (.+) \| ([\d,]+) \| ([^|\n]+) \|$", re.MULTILINE)


def this_run(recipe: Recipe, data: Data, seconds: float, hardware: str) -> TrainingRun:
    pools = data.train + data.passages
    sources = [
        Origin(name=pool.name, size=f"{len(pool.records):,} {unit}", credit=pool.credit)
        for unit, some in (("sentences", data.train), ("passages", data.passages))
        for pool in some
    ]
    texts = [record["text"] for pool in pools for record in pool.records]
    return TrainingRun(
        name=recipe.name,
        epochs=recipe.epochs,
        seed=recipe.seed,
        minutes=round(seconds / 60, 1),
        hardware=hardware,
        languages=sorted(_of_corpora(sources) | _of_texts(texts)),
        sources=sources,
    )


def earlier_runs(config: COQEConfig, start_from: str | None) -> list[TrainingRun]:
    """Those in the starting model's config or, as in format 1, on its card."""
    if not start_from:
        return []
    if config.training_runs:
        return list(config.training_runs)
    card = cached_file(start_from, "README.md", _raise_exceptions_for_missing_entries=False)
    return _runs_on_card(Path(card).read_text("utf-8", "replace") if card else "")


def _runs_on_card(card: str) -> list[TrainingRun]:
    if not (stated := _CARD_RUN.search(card)):
        return [TrainingRun()]
    sources = [
        Origin(name=name, size=f"{size} sentences", credit=credit)
        for name, size, credit in _CARD_SOURCE.findall(card)
    ]
    run = TrainingRun(
        name=stated["name"],
        epochs=int(stated["epochs"]),
        seed=int(stated["seed"]),
        minutes=int(stated["minutes"]),
        hardware=stated["hardware"],
        languages=sorted(_of_corpora(sources)),
        sources=sources,
    )
    return [TrainingRun(), run] if "continued from an earlier coqe model" in card else [run]


def _of_corpora(sources: Iterable[Origin]) -> set[str]:
    names = (one["name"] for one in sources if "corpus" in one["credit"])  # not a user's car.csv
    return {_CORPUS_LANGUAGES[name] for name in names if name in _CORPUS_LANGUAGES}


def _of_texts(texts: list[str]) -> set[str]:
    """English and Chinese are told by their commonest words, and no other language is."""
    return {
        language
        for language, telltale in _TELLTALES.items()
        if sum(bool(telltale.search(text)) for text in texts) > _MIN_TELLTALE_SHARE * len(texts)
    }
