"""A recipe's training and dev records."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from datasets_coqe.corpus import CORPORA, read_corpus
from datasets_coqe.vcom import read_vcom
from modeling_coqe.records import Record
from modeling_coqe.words import WORD

from .recipe import Recipe, Source
from .review_labels import (
    is_held_out,
    paired_files,
    passage_record,
    read_labelled,
    read_reviews,
    read_rows,
)
from .written import read_written


@dataclass(frozen=True)
class Pool:
    """Records from one source, and how often an epoch shows each kind."""

    name: str
    credit: str
    records: list[Record]
    comparative: float = 1.0
    other: float = 1.0
    as_corpus: float = 0.0


@dataclass(frozen=True)
class Data:
    train: list[Pool]
    dev: dict[str, list[Record]]
    passages: list[Pool] = field(default_factory=list)
    """These teach names and verdicts."""
    dev_passages: list[Record] = field(default_factory=list)
    dev_reviews: list[Record] = field(default_factory=list)
    """Labelled sentences of held-out reviews."""
    unlabelled: list[str] = field(default_factory=list)
    """Whole reviews, on which the gate learns what the model would answer."""


def load_data(recipe: Recipe, data_dir: Path | None = None) -> Data:
    data = Data([], {})
    uses_corpus = any(source.corpus for source in recipe.data)
    held_out = _corpus_prints(data_dir) if uses_corpus and not recipe.keep_repeated else set()
    review_files: set[Path] = set()
    labelled: set[str] = set()
    for source in recipe.data:
        pool, dev = _load(source, data_dir)
        pool = _without(pool, held_out)
        if any("verdicts" in record for record in pool.records):
            data.passages.append(pool)
            data.dev_passages.extend(dev)
        elif source.reviews:  # of two labellings of a sentence, the one listed first counts
            data.train.append(_without(pool, labelled))
            labelled.update(_fingerprint(record["text"]) for record in pool.records)
            data.dev_reviews.extend(dev)
        else:
            data.train.append(pool)
            data.dev.update({pool.name: dev} if dev else {})
        if source.reviews and source.labels:
            review_files.update(file for file, _ in paired_files(source.reviews, source.labels))
    if not data.dev:
        raise ValueError(f"recipe {recipe.name} needs a corpus with a dev split")
    for file in sorted(review_files):
        reviews = read_reviews(file).items()
        data.unlabelled.extend(text for number, text in reviews if not is_held_out(number))
    return data


def _corpus_prints(data_dir: Path | None) -> set[str]:
    return {
        _fingerprint(record["text"])
        for name in CORPORA
        for split in ("validation", "test")
        for record in read_corpus(name, split, data_dir)
    }


def _without(pool: Pool, prints: set[str]) -> Pool:
    kept = [one for one in pool.records if not prints or _fingerprint(one["text"]) not in prints]
    return replace(pool, records=kept)


def _load(source: Source, data_dir: Path | None) -> tuple[Pool, list[Record]]:
    dev: list[Record] = []
    if source.corpus:
        name = source.corpus
        credit = "COQE corpus, labelled by Liu, Xia and Yu (2021); it states no licence"
        train, dev = (read_corpus(name, split, data_dir) for split in ("train", "validation"))
    elif source.vcom:
        name, credit = "vcom", "the VLSP 2023 ComOM corpus; it states no licence"
        train, dev = (read_vcom(source.vcom, split) for split in ("train", "validation"))
    elif source.written:
        name, credit = (
            f"written/{Path(source.written).stem}",
            "written and labelled by a language model",
        )
        is_passages = source.written.endswith(".jsonl")
        train = (
            list(map(passage_record, read_rows(source.written)))
            if is_passages
            else read_written(source.written)
        )
    elif source.reviews and source.labels:
        name = Path(source.labels).name
        credit = "public reviews that state no licence; model-labelled"
        train, dev = read_labelled(source.reviews, source.labels)
    else:
        raise ValueError(f"{source.reviews} needs its `labels`")
    return Pool(name, credit, train, source.comparative, source.other, source.as_corpus), dev


def _fingerprint(text: str) -> str:
    return "".join(filter(str.isalnum, WORD.findall(text.lower())))
