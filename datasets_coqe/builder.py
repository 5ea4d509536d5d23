"""The `datasets` loading script, and the folder of Parquet files that it is run into.

`datasets` does not run scripts by name, so `load_dataset("coqe", "car")` reads that folder.
"""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import datasets
from huggingface_hub import metadata_load

from .bi import read_bi
from .corpus import CORPORA, SPLITS, corpus_file, read_corpus
from .download import is_published
from .features import BI_FEATURES, GOLD_FEATURES
from .records import Record

CARD = Path(__file__).with_name("card.md")
TITLE = "pretty_name: COQE"
BI = "bi"


class COQE(datasets.GeneratorBasedBuilder):
    BUILDER_CONFIGS = [datasets.BuilderConfig(name=name) for name in (*CORPORA, BI)]

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(
            features=BI_FEATURES if self.config.name == BI else GOLD_FEATURES
        )

    def _split_generators(self, dl_manager: datasets.DownloadManager) -> list:
        # Read here: `datasets` would hide the message of an error raised while generating.
        return [datasets.SplitGenerator(split, {"records": self._read(split)}) for split in SPLITS]

    def _generate_examples(self, records: list[Record]) -> Iterator[tuple[int, Record]]:
        yield from enumerate(records)

    def _read(self, split: str) -> list[Record]:
        if self.config.name == BI:
            return read_bi(split, self.config.data_dir)
        return read_corpus(self.config.name, split, self.config.data_dir)


def build(output: Path, data_dir: str | Path | None = None) -> list[str]:
    """Write the configurations and return their names. Only an earlier build is replaced."""
    if output.exists() and any(output.iterdir()) and not is_built(output):
        raise FileExistsError(f"{output} holds something other than this dataset: use --output")
    stale = set(built_files(output)) if is_built(output) else set()
    with tempfile.TemporaryDirectory() as scratch:
        staged = Path(scratch, "staged")
        configs = [_build_config(name, data_dir, staged, scratch) for name in _names(data_dir)]
        header = f"---\n{TITLE}\nlicense: unknown\nlanguage: [en, zh]\n"
        card = f"{header}configs: {json.dumps(configs)}\n---\n\n{CARD.read_text('utf-8')}"
        (staged / "README.md").write_text(card, encoding="utf-8")
        shutil.copytree(staged, output, dirs_exist_ok=True)
    for path in stale - set(built_files(output)):
        path.unlink(missing_ok=True)
    return [config["config_name"] for config in configs]


def is_built(folder: Path) -> bool:
    card = folder / "README.md"
    return card.is_file() and card.read_bytes().splitlines()[:2] == [b"---", TITLE.encode()]


def built_files(folder: Path) -> list[Path]:
    """The card, and the Parquet files that it lists."""
    configs = (metadata_load(folder / "README.md") or {}).get("configs", [])
    paths = [file["path"] for config in configs for file in config["data_files"]]
    return [folder / path for path in ["README.md", *paths]]


def _names(data_dir: str | Path | None) -> list[str]:
    """The labels of `bi` are offsets into Car and Ele, and mean nothing in an edited copy."""
    files = (corpus_file(name, split, data_dir) for name in ("car", "ele") for split in SPLITS)
    return [*CORPORA, BI] if all(map(is_published, files)) else [*CORPORA]


def _build_config(name: str, data_dir: str | Path | None, folder: Path, cache: str) -> Record:
    builder = COQE(config_name=name, data_dir=data_dir and str(data_dir), cache_dir=cache)
    builder.download_and_prepare()
    files = []
    for split, rows in builder.as_dataset(in_memory=True).items():
        path = folder / name / f"{split}.parquet"
        path.parent.mkdir(parents=True, exist_ok=True)
        rows.to_parquet(path)
        # `datasets` caches by file name, so changed content needs a changed name.
        digest = hashlib.sha256(path.read_bytes()).hexdigest()[:12]
        path = path.rename(path.with_stem(f"{split}-{digest}"))
        files.append({"split": str(split), "path": path.relative_to(folder).as_posix()})
    return {"config_name": name, "data_files": files}
