"""A trained classical system, read from its folder."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from modeling_coqe.decoding import Reading, cartesian_candidates
from modeling_coqe.extraction import Extractor
from modeling_coqe.settings import Settings
from modeling_coqe.tokenizing import Window, WordSpan
from runtime_coqe.folders import MODEL_FILES, digest

from .element_crf import ElementCRF, Features
from .lexical import rich_features, standard_features, word_vectors
from .sequential_rules import patterns

SYSTEMS = ("csr-crf", "joint-crf")
CRF_FILE = "elements.crfsuite"
RULES_FILE = "rules.json"


def crf_features(system: str, words: Sequence[str], keywords: frozenset[str]) -> Features:
    return standard_features(words) if system == "csr-crf" else rich_features(words, keywords)


class StageOne:
    def __init__(self, system: str, folder: Path) -> None:
        stored = json.loads((folder / RULES_FILE).read_bytes())
        self.system, self.keywords, self.bias = (
            system,
            frozenset(stored["keywords"]),
            stored["bias"],
        )
        self.weights = {tuple(pattern): weight for pattern, weight in stored["rules"]}
        self.crf = ElementCRF(folder / CRF_FILE)

    def __call__(self, words: Sequence[str]) -> list[list[WordSpan]] | None:
        """The spans of each element, or None if the sentence is not comparative."""
        if self.system == "csr-crf":
            matched = sorted({pattern for _, pattern in patterns(words, self.keywords)})
            if self.bias + sum(self.weights.get(pattern, 0) for pattern in matched) <= 0:
                return None
        spans = self.crf(crf_features(self.system, words, self.keywords))
        return spans if self.system == "csr-crf" or any(spans) else None


class ClassicalReader:
    def __init__(self, system: str, folder: Path) -> None:
        self.stage_one = StageOne(system, folder)
        self.classifiers = load_file(folder / "model.safetensors")

    def __call__(self, windows: Sequence[Window]) -> list[Reading]:
        return [self._read(window.words) for window in windows]

    def _read(self, words: list[str]) -> Reading:
        if (spans := self.stage_one(words)) is None:
            return None
        votes = np.einsum("wef,lef->wel", word_vectors(words), self.classifiers["weight"])
        return list(cartesian_candidates(spans, votes, self.classifiers["bias"]))


def load_classical(folder: Path) -> Extractor[ClassicalReader]:
    config = json.loads((folder / "config.json").read_bytes())
    return Extractor(
        ClassicalReader(config["classical"], folder),
        Tokenizer.from_file(str(folder / "tokenizer.json")),
        Settings.from_config(config),
        digest(folder / name for name in (*MODEL_FILES, CRF_FILE, RULES_FILE)),
    )
