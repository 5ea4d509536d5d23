"""Any system's model, ready to extract."""

from typing import Any

from modeling_coqe.extraction import Extractor
from runtime_coqe import load_extractor
from runtime_coqe.folders import find_model, read_config


def load_model(model: str | None, **options: Any) -> Extractor:
    """`options` are those of `load_extractor`. A classical system has no use for them."""
    folder = find_model(model)
    if read_config(folder).get("classical"):
        from baselines_coqe.system import load_classical

        return load_classical(folder)
    return load_extractor(folder, **options)
