"""The model card, written from what a run measured and from the runs before it."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from modeling_coqe.configuration_coqe import COQEConfig

from .provenance import TrainingRun

Scores = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class Tuning:
    """Where each came from: `dev`, `reviews`, the `recipe`, or `kept` as it was."""

    threshold: str
    calibration: str = "kept"


_CHOSEN = {
    "dev": "was chosen on the dev sentences",
    "reviews": "was chosen on the held-out reviews",
    "recipe": "was set by the recipe",
    "kept": "is the default, or that of the starting model",
}
_COLUMNS = {
    "Sentence accuracy": "sentence_accuracy",
    "Element F1": "exact_element_f1",
    "Quintuple F1, exact": "exact_quintuple_f1",
    "proportional": "proportional_quintuple_f1",
    "binary": "binary_quintuple_f1",
}
_UNRECORDED = """\
### Earlier runs

The weights come from an earlier coqe model, whose time and sources were not recorded. If that was
the shipped model, they include corpora and reviews that state no licence."""
_CARD = """\
---
{metadata}
---

# coqe model `{name}`

Finds comparisons in product reviews, as (subject, object, aspect, opinion, preference). The task
is from Liu, Xia and Yu, *Comparative Opinion Quintuple Extraction from Product Reviews* (2021).
{verdicts}
```python
# pip install transformers torch pytorch-crf opencc regex
from transformers import pipeline

extract = pipeline("quintuple-extraction", model=NAME_OR_FOLDER, trust_remote_code=True)
extract("This kettle is quieter than my old one.")
```

A record's offsets count code points in its `text`. A preference is said of the subject:
{labels}.

## Licence

The code in this repository is under Apache-2.0. No licence is claimed for the weights: they derive
from the encoder and from every source below, so check the terms of each before you use them.

## Training

The `{method}` method, over `{encoder}`, with {layers} layers.
{total}

{runs}

## Dev scores

One run, in percent. {epoch}The threshold ({threshold}) {threshold_origin}.{calibration}{as_corpus}
Text that chose nothing may score lower.

{scores}
"""


def model_card(
    config: COQEConfig, scores: Scores, on_reviews: Mapping[str, float], tuning: Tuning
) -> str:
    """The last of `config.training_runs` is the run that `scores` and `on_reviews` measure."""
    runs = config.training_runs
    labels = zip(config.preferences, config.outcomes, strict=True)
    judges = "the dev sentences" + " and the held-out reviews" * bool(on_reviews)
    return _CARD.format(
        metadata=_metadata(config),
        name=runs[-1]["name"],
        verdicts="It also finds `names`, and gives their `verdicts`.\n" * config.verdicts,
        labels=", ".join(f"`{label}` ({outcome})" for label, outcome in labels),
        method=config.method,
        encoder=_hub_name(config.base_encoder) or Path(config.base_encoder or "").name,
        layers=config.encoder.num_hidden_layers,
        total=_total(runs),
        runs="\n\n".join(map(_section, runs)),
        epoch=f"The epoch was chosen on {judges}.\n" * bool(runs[-1]["epochs"]),
        threshold=config.threshold,
        threshold_origin=_CHOSEN[tuning.threshold],
        calibration=f"\nThe calibration of `score` {_CHOSEN[tuning.calibration]}."
        * bool(config.calibration),
        as_corpus=(
            "\nThe corpora are read with `as_corpus=True`, whose calibration and threshold "
            f"({config.corpus_threshold}) were chosen on them."
        )
        * bool(config.corpus_calibration),
        scores=_score_tables(scores, on_reviews),
    )


def _metadata(config: COQEConfig) -> str:
    fields = {
        "library_name": "transformers",
        "pipeline_tag": "token-classification",  # the nearest of the tasks that the Hub knows
        "language": sorted(
            {one for run in config.training_runs for one in run.get("languages", ())}
        ),
        "base_model": _hub_name(config.base_encoder),
        "license": "unknown",
        "tags": ["coqe", "comparative-opinion-mining"],
    }
    return "\n".join(f"{name}: {json.dumps(value)}" for name, value in fields.items() if value)


def _hub_name(encoder: str | None) -> str | None:
    """The Hub refuses a card whose `base_model` is a folder."""
    is_name = encoder and re.fullmatch(r"(\w[\w.-]*/)?\w[\w.-]*", encoder)
    return encoder if is_name and not Path(encoder or "").exists() else None


def _total(runs: list[TrainingRun]) -> str:
    total = f"Training took {sum(run.get('minutes', 0) for run in runs):.0f} minutes"
    total += " in all, besides the runs of no record" if not all(runs) else " in all"
    return total + "." + " Each run below started from the one before it." * (len(runs) > 1)


def _section(run: TrainingRun) -> str:
    if not run:
        return _UNRECORDED
    rows = ([one["name"], one["size"], one["credit"]] for one in run["sources"])
    return (
        f"### `{run['name']}`\n\n{run['epochs']} epochs with seed {run['seed']}, in "
        f"{run['minutes']:g} minutes on {run['hardware']}.\n\n"
        + _table(["Source", "Size", "Origin"], rows)
    )


def _score_tables(scores: Scores, on_reviews: Mapping[str, float]) -> str:
    rows = (
        [name, *(f"{100 * figures[key]:.1f}" for key in _COLUMNS.values())]
        for name, figures in scores.items()
    )
    tables = [_table(["Data", *_COLUMNS], rows)]
    if on_reviews:
        rows = ([name, f"{100 * figure:.1f}"] for name, figure in on_reviews.items())
        tables.append(_table(["Held-out reviews, model-labelled", "Score"], rows))
    return "\n\n".join(tables)


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines
    )
