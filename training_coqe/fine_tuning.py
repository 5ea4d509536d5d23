"""A recipe and a data split for users' own labelled reviews."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from modeling_coqe.configuration_coqe import COQEConfig
from modeling_coqe.records import Record
from modeling_coqe.sentences import split_sentences
from modeling_coqe.settings import PREFERENCES
from modeling_coqe.tagging import ELEMENTS

from .recipe import Recipe
from .sources import Data, Pool

_DEV_SHARE = 0.2
_MIN_COMPARATIVE_REVIEWS = 5


def split_by_review(records: Sequence[Record], seed: int) -> tuple[list[Record], list[Record]]:
    """Training and dev records. Sentences of one review, and copies of one text, stay together."""
    reviews: dict[Any, list[Record]] = {}
    owners: dict[str, Any] = {}
    for record in records:
        review = (record.get("source"), record["row"]) if "row" in record else record["text"]
        reviews.setdefault(owners.setdefault(record["text"], review), []).append(record)
    shuffled = random.Random(seed).sample(list(reviews.values()), len(reviews))
    comparative = [group for group in shuffled if any(record["quintuples"] for record in group)]
    others = [group for group in shuffled if not any(record["quintuples"] for record in group)]
    if len(comparative) < _MIN_COMPARATIVE_REVIEWS:
        raise ValueError(
            f"only {len(comparative)} reviews hold a comparison; label at least "
            f"{_MIN_COMPARATIVE_REVIEWS}, and 50 or more for a gain"
        )
    train: list[Record] = []
    dev: list[Record] = []
    for groups in (comparative, others):
        for index, group in enumerate(groups):
            (dev if index < round(_DEV_SHARE * len(groups)) else train).extend(group)
    return train, dev


def user_data(name: str, train: Sequence[Record], dev: Sequence[Record]) -> Data:
    dev_sentences = [sentence for record in dev for sentence in sentence_records(record)]
    held_out = {sentence["text"] for sentence in dev_sentences}
    sentences = [
        one for record in train for one in sentence_records(record) if one["text"] not in held_out
    ]
    for part, records in (("training", sentences), ("dev", dev_sentences)):
        if not any(record["quintuples"] for record in records):
            raise ValueError(f"the {part} data holds no comparison of its own")
    return Data(
        [Pool(name, "supplied by whoever trained this model", sentences)], {name: dev_sentences}
    )


def sentence_records(record: Record) -> Iterator[Record]:
    """One record per sentence. Sentences that share a quintuple stay joined."""
    extents = [_extent(quintuple) for quintuple in record["quintuples"]]
    stretches: list[list[int]] = []
    for start, end in sorted(split_sentences(record["text"]) + extents):
        if stretches and start < stretches[-1][1]:
            stretches[-1][1] = max(end, stretches[-1][1])
        else:
            stretches.append([start, end])
    for start, end in stretches:
        inside = (
            one
            for one, extent in zip(record["quintuples"], extents, strict=True)
            if start <= extent[0] < end
        )
        quintuples = [_shifted(quintuple, -start) for quintuple in inside]
        yield {
            "text": record["text"][start:end],
            "comparative": bool(quintuples),
            "quintuples": quintuples,
        }


def _extent(quintuple: Record) -> tuple[int, int]:
    spans = [quintuple[name] for name in ELEMENTS if quintuple[name]]
    return min(span["start"] for span in spans), max(span["end"] for span in spans)


def _shifted(quintuple: Record, by: int) -> Record:
    return quintuple | {
        name: {"start": span["start"] + by, "end": span["end"] + by}
        for name in ELEMENTS
        if (span := quintuple[name])
    }


def known_outcomes(
    start_from: str | None, given: Mapping[str, str], records: Sequence[Record]
) -> dict[str, str]:
    """What each label means, from the starting model, then the data, then the user's word."""
    config = COQEConfig.from_pretrained(start_from) if start_from else COQEConfig()
    quintuples = (quintuple for record in records for quintuple in record["quintuples"])
    stated = {one["preference"]: one["outcome"] for one in quintuples if "outcome" in one}
    return (
        PREFERENCES
        | dict(zip(config.preferences, config.outcomes, strict=True))
        | stated
        | dict(given)
    )


def user_recipe(
    name: str, data: Data, outcomes: Mapping[str, str], encoder: str | None, start_from: str | None
) -> Recipe:
    records = [record for group in (data.train[0].records, *data.dev.values()) for record in group]
    used = {quintuple["preference"] for record in records for quintuple in record["quintuples"]}
    labels = COQEConfig.from_pretrained(start_from).preferences if start_from else list(PREFERENCES)
    if not used <= set(labels):
        labels = [label for label in outcomes if label in used]
    model: dict[str, Any] = {
        "preferences": labels,
        "outcomes": [outcomes[label] for label in labels],
    }
    comparative = sum(record["comparative"] for record in data.train[0].records)
    # Whole reviews are mostly other sentences, and showing them all would only cost time.
    others = len(data.train[0].records) - comparative
    data.train[0] = replace(data.train[0], other=min(1.0, 2 * comparative / max(1, others)))
    batch_size = 8 if comparative < 500 else 16
    shared: dict[str, Any] = {"model": model, "swap_names": 0.3, "batch_size": batch_size}
    if start_from:
        # The fewer the sentences, the lower the rate that adapts without erasing what is known.
        rate = min(max(5e-7 * comparative, 2e-5), 6e-5)
        return Recipe(
            name,
            start_from=start_from,
            epochs=6,
            learning_rate=rate,
            head_learning_rate=5 * rate,
            **shared,
        )
    model["element_loss_weights"] = [0.3, 0.3, 0.3, 1.0]
    epochs = max(10, math.ceil(200 * batch_size / comparative))
    return Recipe(name, encoder=encoder, epochs=min(epochs, 40), learning_rate=8e-5, **shared)
