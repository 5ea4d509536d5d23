"""Where a model's files are, and what they hold."""

import hashlib
import json
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import modeling_coqe

SHIPPED = Path(modeling_coqe.FOLDER)
MODEL_FILES = ("config.json", "model.safetensors", "tokenizer.json")
_HUB_NAME = re.compile(r"(?P<repo>\w[\w.-]*/[\w.-]+)(?:@(?P<revision>.+))?")


def find_model(model: str | Path | None) -> Path:
    """The shipped model, a folder, or a download of `owner/name[@revision]` from the Hub."""
    folder = SHIPPED if model is None else Path(model)
    if not folder.is_dir():
        folder = _download(str(model))
    if missing := [name for name in MODEL_FILES if not (folder / name).is_file()]:
        raise ValueError(f"{model or folder} is not a coqe model: it lacks {', '.join(missing)}")
    return folder


def read_config(folder: Path) -> dict[str, Any]:
    try:
        config = json.loads((folder / "config.json").read_bytes())
    except ValueError as error:
        raise ValueError(f"the config in {folder} is damaged: {error}") from error
    if not isinstance(config, dict):
        raise ValueError(f"the config in {folder} is damaged: it is no JSON object")
    return config


def _download(name: str) -> Path:
    if not (parts := _HUB_NAME.fullmatch(name)):
        raise ValueError(f"there is no model folder {name}")
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import HFValidationError
    from huggingface_hub.utils import httpx

    if Path(parts["repo"]).parent.is_dir():  # it may be a mistyped folder
        print(f"There is no folder {name}, so it is taken as a Hub name.", file=sys.stderr)
    # Only data is fetched: code in the repository is never run.
    wanted = [*MODEL_FILES, "tokenizer_config.json", "README.md"]
    try:
        return Path(
            snapshot_download(parts["repo"], revision=parts["revision"], allow_patterns=wanted)
        )
    except (OSError, HFValidationError) as error:
        raise ValueError(f"{name} is no folder, and the Hub did not give it: {error}") from error
    except httpx.HTTPError as error:
        raise ValueError(f"the download of {name} broke off; try again ({error})") from error


def digest(files: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            total.update(hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()[:32]
