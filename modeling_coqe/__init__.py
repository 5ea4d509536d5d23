"""The model: a Hub repository and a Python package in one folder.

Names load on first use, so that text handling and decoding import without torch.
"""

import importlib
from pathlib import Path
from typing import Any

FOLDER = str(Path(__file__).parent)
"""The shipped model, for `from_pretrained` and `pipeline`, wherever this is installed."""

_MODULES = {
    "COQEConfig": "configuration_coqe",
    "COQEForQuintupleExtraction": "modeling_coqe",
    "QuintupleExtractionPipeline": "pipeline_coqe",
}
__all__ = ["FOLDER", *_MODULES]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f".{_MODULES[name]}", __name__), name)
