"""Where a model's files are, and what they hold."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import modeling_coqe

SHIPPED = Path(modeling_coqe.__file__).parent
MODEL_FILES = ("config.json", "model.safetensors", "tokenizer.json")


def find_model(model: str | Path | None) -> Path:
    """The shipped model, a folder, or a download of `owner/name` from the Hub."""
    folder = SHIPPED if model is None else Path(model)
    if not folder.is_dir():
        folder = _download(str(model))
    if missing := [name for name in MODEL_FILES if not (folder / name).is_file()]:
        raise ValueError(f"{model or folder} is not a coqe model: it lacks {', '.join(missing)}")
    return folder


def _download(name: str) -> Path:
    if name.count("/") != 1 or name.startswith((".", "/", "~")) or Path(name).parent.is_dir():
        raise ValueError(f"there is no model folder {name}")
    from huggingface_hub import snapshot_download

    try:
        # Only data is fetched: code in the repository is never run.
        return Path(snapshot_download(name, allow_patterns=[*MODEL_FILES, "tokenizer_config.json"]))
    except OSError as error:
        raise ValueError(f"{name} is no folder, and the Hub did not give it: {error}") from error


def digest(files: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            total.update(hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()[:32]
