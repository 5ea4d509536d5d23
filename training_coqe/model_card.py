"""The model card, written from what a run measured."""

from collections.abc import Mapping

from modeling_coqe.configuration_coqe import COQEConfig

from .recipe import Recipe
from .sources import Data

Scores = Mapping[str, Mapping[str, float]]

_COLUMNS = {
    "Sentence accuracy": "sentence_accuracy",
    "Element F1": "exact_element_f1",
    "Quintuple F1, exact": "exact_quintuple_f1",
    "proportional": "proportional_quintuple_f1",
    "binary": "binary_quintuple_f1",
}
_CARD = """\
---
library_name: transformers
license: apache-2.0
tags: [coqe, comparative-opinion-mining]
---

# coqe model `{name}`

Finds comparisons in product reviews, as (subject, object, aspect, opinion, preference). The task
is from Liu, Xia and Yu, *Comparative Opinion Quintuple Extraction from Product Reviews* (2021).

```python
# pip install transformers torch pytorch-crf opencc regex
from transformers import pipeline
from modeling_coqe.configuration_coqe import COQEConfig

extract = pipeline("quintuple-extraction", model=NAME_OR_FOLDER, trust_remote_code=True)
extract("This kettle is quieter than my old one.")
```

A record's offsets count code points in its `text`. A preference is said of the subject:
{labels}.

## Training

The `{method}` method, over {origin}, with {layers} layers.
It trained for {epochs} epochs with seed {seed}, in {minutes:.0f} minutes on {hardware}.

| Source | Sentences | Origin |
|---|---|---|
{sources}

The Apache-2.0 licence covers the code. Check the terms of these sources before relying on it for
the weights.

## Dev scores

One run, in percent. The epoch, the calibration and the threshold ({threshold}) were chosen on
these same sentences, so new text will score lower.

| Data | {columns} |
|---|---|---|---|---|---|
{scores}
"""


def model_card(
    recipe: Recipe, config: COQEConfig, data: Data, scores: Scores, seconds: float, hardware: str
) -> str:
    sources = (f"| {pool.name} | {len(pool.records):,} | {pool.credit} |" for pool in data.train)
    rows = (
        f"| {name} | " + " | ".join(f"{100 * figures[key]:.1f}" for key in _COLUMNS.values()) + " |"
        for name, figures in scores.items()
    )
    labels = zip(config.preferences, config.outcomes, strict=True)
    return _CARD.format(
        name=recipe.name,
        labels=", ".join(f"`{label}` ({outcome})" for label, outcome in labels),
        method=config.method,
        origin=f"`{config.base_encoder}`"
        + ", continued from an earlier coqe model" * bool(recipe.start_from),
        layers=config.encoder.num_hidden_layers,
        epochs=recipe.epochs,
        seed=recipe.seed,
        minutes=seconds / 60,
        hardware=hardware,
        sources="\n".join(sources),
        threshold=config.threshold,
        columns=" | ".join(_COLUMNS),
        scores="\n".join(rows),
    )
