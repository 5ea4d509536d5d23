"""The part of a model's config that extraction needs, readable without transformers."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

FORMAT_VERSION = 2
PREFERENCES = {"worse": "loss", "equal": "tie", "better": "win", "different": "other"}
OPEN_EXITS = dict.fromkeys(["gate_threshold", "verdict_gate_threshold"])
UNUSED_GATE = OPEN_EXITS | {"context_threshold": None}
OUTCOMES = ("win", "loss", "tie", "other")


@dataclass(frozen=True)
class Settings:
    """COQEConfig describes each field."""

    method: str
    preferences: Sequence[str]
    outcomes: Sequence[str]
    lowercase: bool
    common_words: str
    max_tokens: int
    max_span_words: int
    threshold: float
    gate_threshold: float | None
    calibration: Sequence[float] | None
    verdicts: bool = False
    verdict_threshold: float = 0.0
    verdict_gate_threshold: float | None = None
    context_threshold: float | None = None
    corpus_calibration: Sequence[float] | None = None
    corpus_threshold: float = 0.0
    as_corpus: bool = False

    @classmethod
    def from_config(cls, config: Mapping[str, Any], as_corpus: bool = False) -> "Settings":
        """`as_corpus` changes nothing for a model that learnt only one set of conventions."""
        check_format(config)
        own = cls(**{one.name: config[one.name] for one in fields(cls) if one.name in config})
        if not (as_corpus and own.corpus_calibration):
            return own
        return replace(
            own, as_corpus=True, calibration=own.corpus_calibration, threshold=own.corpus_threshold
        )

    def score(self, evidence: Sequence[float]) -> float:
        if self.calibration is None:
            return math.exp(sum(evidence))
        *weights, bias = self.calibration
        return 1 / (1 + math.exp(-float(log_odds(np.array(evidence)) @ weights) - bias))


def log_odds(log_probabilities: np.ndarray) -> np.ndarray:
    probabilities = np.exp(log_probabilities).clip(1e-4, 1 - 1e-4)
    return np.log(probabilities / (1 - probabilities))


def check_format(config: Mapping[str, Any]) -> None:
    if config.get("model_type") != "coqe":
        raise ValueError(
            f"this is a {config.get('model_type')!r} model, not a coqe model; "
            "train one over it with `coqe train --encoder`"
        )
    if config["format_version"] > FORMAT_VERSION:
        raise ValueError(
            f"the model has format {config['format_version']}, and this coqe reads up to "
            f"{FORMAT_VERSION}; upgrade coqe"
        )
