"""A recipe: what to train, on what, and how. docs/training.md describes the TOML form."""

import os
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

_IN_WHEEL = Path(__file__).resolve().with_name("recipes")
RECIPES = _IN_WHEEL if _IN_WHEEL.is_dir() else _IN_WHEEL.parents[1] / "recipes"


@dataclass(frozen=True)
class Source:
    """Training sentences: a COQE `corpus`, a `vcom` folder, a `written` file, or the `labels`
    of `reviews`. The last two may hold passages with verdicts instead."""

    corpus: str | None = None
    vcom: str | None = None
    written: str | None = None
    reviews: str | None = None
    labels: str | None = None
    comparative: float = 1.0
    """How often an epoch shows each comparative sentence."""
    other: float = 1.0
    """How often an epoch shows each other sentence."""
    as_corpus: float = 0.0
    """How often a sentence is shown with the flag that asks for the corpora's conventions."""


@dataclass(frozen=True)
class Recipe:
    name: str
    classical: str | None = None
    encoder: str | None = None
    start_from: str | None = None
    lstm: int | None = None
    layers: int | None = None
    feed_forward: int | None = None
    vocabulary: int | None = None
    vocabulary_reviews: tuple[str, ...] = ()
    model: dict[str, Any] = field(default_factory=dict)
    data: tuple[Source, ...] = ()
    keep_repeated: bool = False
    seed: int = 0
    epochs: int = 10
    batch_size: int = 16
    learning_rate: float = 5e-5
    head_learning_rate: float = 1e-3
    constant_rate: bool = False
    weight_decay: float = 0.01
    dropout: float = 0.1
    attention_dropout: float = 0.0
    train_embeddings: bool = False
    frozen_layers: int = 0
    swap_names: float = 0.0
    swap_names_in_passages: float = 0.0
    exits: bool = True
    half_precision_file: bool = False

    def __post_init__(self) -> None:
        if sum(map(bool, (self.classical, self.encoder, self.start_from))) != 1:
            raise ValueError("give one of encoder, start_from and classical")
        if self.epochs < (0 if self.start_from else 1) or self.batch_size < 1:
            raise ValueError("epochs and batch_size must be at least 1")


def load_recipe(name: str | Path, corpus: str | None = None) -> Recipe:
    """`name` is a TOML file, or the name of one in recipes/."""
    path = Path(name) if Path(name).is_file() else RECIPES / f"{name}.toml"
    if not path.is_file():
        known = ", ".join(sorted(file.stem for file in RECIPES.glob("*.toml")))
        raise ValueError(f"there is no recipe {str(name)!r}; give a TOML file, or one of: {known}")
    try:
        fields = tomllib.loads(path.read_text("utf-8"))
        if corpus or "corpus" in fields:
            fields = _for_corpus(fields, corpus)
        sources = tuple(_source(entry, path.parent) for entry in fields.pop("data", []))
        reviews = tuple(_locate(file, path.parent) for file in fields.pop("vocabulary_reviews", []))
        return Recipe(
            f"{path.stem}-{corpus}" if corpus else path.stem,
            data=sources,
            vocabulary_reviews=reviews,
            **fields,
        )
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path}: {str(error).replace('.__init__()', '')}") from error


def _for_corpus(fields: dict[str, Any], corpus: str | None) -> dict[str, Any]:
    """The paper trains one model per corpus, so its recipes have a table for each."""
    tables = fields.pop("corpus", {})
    if corpus not in tables:
        raise ValueError(
            f"choose --corpus from {', '.join(tables)}" if tables else "it takes no --corpus"
        )
    return fields | {"data": [{"corpus": corpus}]} | tables[corpus]


def _source(entry: dict[str, Any], folder: Path) -> Source:
    files = {"vcom", "written", "reviews", "labels"} & entry.keys()
    if len(entry.keys() & {"corpus", "vcom", "written", "reviews"}) != 1:
        raise ValueError("each [[data]] needs one of corpus, vcom, written and reviews")
    if folder == _IN_WHEEL and files & {"written", "labels"}:
        raise ValueError("this recipe needs the project's labels/ folder; run it from a clone")
    entry.update({key: _locate(entry[key], folder) for key in files})
    return Source(**entry)


def _locate(file: str, folder: Path) -> str:
    expanded = os.path.expandvars(file)
    if expanded.startswith("$"):
        raise ValueError(f"set the environment variable in {file}")
    return str((folder / expanded).resolve())
