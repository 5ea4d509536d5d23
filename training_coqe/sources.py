"""A recipe's training and dev records."""

from dataclasses import dataclass, replace
from pathlib import Path

from datasets_coqe.corpus import CORPORA, read_corpus
from datasets_coqe.vcom import read_vcom
from modeling_coqe.records import Record
from modeling_coqe.words import WORD

from .distillation import read_labelled
from .recipe import Recipe, Source
from .written import read_written


@dataclass(frozen=True)
class Pool:
    """Records from one source, and how often an epoch shows each kind."""

    name: str
    credit: str
    records: list[Record]
    comparative: float = 1.0
    other: float = 1.0


@dataclass(frozen=True)
class Data:
    train: list[Pool]
    dev: dict[str, list[Record]]


def load_data(recipe: Recipe, data_dir: Path | None = None) -> Data:
    loaded = [_load(source, data_dir) for source in recipe.data]
    pools, dev = [pool for pool, _ in loaded], {pool.name: dev for pool, dev in loaded if dev}
    if not dev:
        raise ValueError(f"recipe {recipe.name} needs a corpus with a dev split")
    if recipe.keep_repeated or not any(source.corpus for source in recipe.data):
        return Data(pools, dev)
    held_out = {
        _fingerprint(record)
        for name in CORPORA
        for split in ("validation", "test")
        for record in read_corpus(name, split, data_dir)
    }
    kept = []
    for source, pool in zip(recipe.data, pools, strict=True):
        prints = list(map(_fingerprint, pool.records))
        records = [
            record
            for record, mark in zip(pool.records, prints, strict=True)
            if mark not in held_out
        ]
        kept.append(replace(pool, records=records))
        if source.reviews:  # of two labellings of a sentence, the one listed first counts
            held_out.update(prints)
    return Data(kept, dev)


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
        name, credit = Path(source.written).stem, "written and labelled by a language model"
        train = read_written(source.written)
    elif source.reviews and source.labels:
        name = Path(source.labels).parent.name + "/" + Path(source.reviews).stem
        credit = "public reviews that state no licence; model-labelled"
        train = read_labelled(source.reviews, source.labels)
    else:
        raise ValueError(f"{source.reviews} needs its `labels`")
    return Pool(name, credit, train, source.comparative, source.other), dev


def _fingerprint(record: Record) -> str:
    return "".join(filter(str.isalnum, WORD.findall(record["text"].lower())))
