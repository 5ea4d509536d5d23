"""Training a classical system. Stages 2 and 3 are the neural systems' own."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from metrics_coqe.scoring import score
from modeling_coqe.cartesian import QuadrupleClassifier
from modeling_coqe.records import Record
from modeling_coqe.settings import FORMAT_VERSION, PREFERENCES, Settings
from modeling_coqe.tagging import ELEMENTS
from modeling_coqe.tokenizing import ReviewTokenizer
from modeling_coqe.words import WORD, normalise
from training_coqe.features import Example, make_examples
from training_coqe.pairing import Quadruples, fit_classifiers, quadruples
from training_coqe.recipe import Recipe
from training_coqe.run import Outcome
from training_coqe.sources import Data

from .element_crf import train_crf
from .lexical import VECTOR_SIZE, word_vectors
from .sequential_rules import find_keywords, mine_rules, patterns
from .system import CRF_FILE, RULES_FILE, SYSTEMS, StageOne, crf_features, load_classical

_SETTINGS = Settings(
    method="cartesian",
    preferences=list(PREFERENCES),
    outcomes=list(PREFERENCES.values()),
    lowercase=True,
    common_words="",
    max_tokens=512,
    max_span_words=512,
    threshold=0.5,
    gate_threshold=None,
    calibration=None,
)


def train_classical(recipe: Recipe, data: Data, output: Path) -> Outcome:
    if (system := recipe.classical) not in SYSTEMS:
        raise ValueError(f"classical must be one of {', '.join(SYSTEMS)}")
    torch.manual_seed(recipe.seed)
    records = [record for pool in data.train for record in pool.records]
    tokenizer = _word_tokenizer(records)
    tokenize = ReviewTokenizer(tokenizer, _SETTINGS.lowercase, _SETTINGS.max_tokens)
    train, dev = (make_examples(some, tokenize) for some in (records, sum(data.dev.values(), [])))
    output.mkdir(parents=True, exist_ok=True)
    _train_stage_one(system, train, output)
    stage_one, classifier = (
        StageOne(system, output),
        QuadrupleClassifier(VECTOR_SIZE, len(PREFERENCES)),
    )
    dev_gold = sum(len(example.quintuples) for example in dev)
    fit_classifiers(
        classifier, _candidates(stage_one, train), _candidates(stage_one, dev), dev_gold
    )
    weight, bias = classifier.per_element()
    save_file({"weight": weight, "bias": bias}, output / "model.safetensors")
    tokenizer.save(str(output / "tokenizer.json"))
    config = {"model_type": "coqe", "format_version": FORMAT_VERSION, "classical": system}
    (output / "config.json").write_text(json.dumps(config | asdict(_SETTINGS), indent=2))
    extract = load_classical(output)
    return Outcome(
        None,
        {
            name: score(extract([r["text"] for r in gold], split=False), gold)
            for name, gold in data.dev.items()
        },
    )


def _train_stage_one(system: str, examples: list[Example], output: Path) -> None:
    sentences, labels = (
        [one.window.words for one in examples],
        [one.comparative for one in examples],
    )
    keywords = find_keywords(sentences, labels)
    svm = (
        _train_svm(sentences, labels, keywords) if system == "csr-crf" else {"rules": [], "bias": 0}
    )
    (output / RULES_FILE).write_text(
        json.dumps({"keywords": sorted(keywords), **svm}, ensure_ascii=False), "utf-8"
    )
    train_crf(
        (
            (
                crf_features(system, words, keywords),
                [example.spans(i) for i in range(len(ELEMENTS))],
            )
            for words, example in zip(sentences, examples, strict=True)
            if example.comparative or system == "joint-crf"
        ),
        output / CRF_FILE,
    )


def _train_svm(sentences: list[list[str]], labels: list[bool], keywords: frozenset[str]) -> dict:
    from sklearn.preprocessing import MultiLabelBinarizer
    from sklearn.svm import LinearSVC

    rules = mine_rules(sentences, labels, keywords)
    columns = {rule: column for column, rule in enumerate(rules)}
    matched = [
        {columns[p] for _, p in patterns(words, keywords) if p in columns} for words in sentences
    ]
    features = MultiLabelBinarizer(classes=range(len(rules)), sparse_output=True).fit_transform(
        matched
    )
    svm = LinearSVC(C=0.03, random_state=0).fit(features, labels)
    return {
        "rules": list(zip(rules, svm.coef_[0].tolist(), strict=True)),
        "bias": float(svm.intercept_[0]),
    }


def _candidates(stage_one: StageOne, examples: Iterable[Example]) -> list[Quadruples]:
    found = (
        quadruples(
            example,
            spans,
            torch.from_numpy(word_vectors(example.window.words)),
            _SETTINGS.preferences,
        )
        for example in examples
        if (spans := stage_one(example.window.words))
    )
    return list(filter(None, found))


def _word_tokenizer(records: Sequence[Record]) -> Tokenizer:
    """One token per word. It only measures windows, and tells when a text is all unknown words."""
    words = sorted(
        {normalise(word, True) for record in records for word in WORD.findall(record["text"])}
    )
    ids = {word: number for number, word in enumerate(["[UNK]", "[CLS]", "[SEP]", *words])}
    tokenizer = Tokenizer(models.WordLevel(ids, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    return tokenizer
