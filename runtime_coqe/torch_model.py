"""A model folder, loaded by this package's own code."""

from pathlib import Path

import torch
from safetensors import SafetensorError
from transformers.utils import logging

from modeling_coqe.modeling_coqe import COQEForQuintupleExtraction


def load_model(folder: Path, device: str = "cpu") -> COQEForQuintupleExtraction:
    """In float32, whatever the dtype that it was saved in."""
    if device.startswith("cuda"):
        _check_gpu(torch.device(device).index or 0)
    logging.disable_progress_bar()
    try:
        model, report = COQEForQuintupleExtraction.from_pretrained(
            folder, dtype=torch.float32, output_loading_info=True
        )
    except SafetensorError as error:
        raise ValueError(f"{folder / 'model.safetensors'} is damaged: {error}") from error
    if report["missing_keys"]:
        raise ValueError(f"{folder / 'model.safetensors'} lacks weights that its config needs")
    return model.to(device)


def _check_gpu(index: int) -> None:
    if not torch.cuda.is_available():
        raise ValueError("PyTorch finds no CUDA GPU here; use the device cpu")
    if index >= (count := torch.cuda.device_count()):
        raise ValueError(f"there is no cuda:{index}; the last GPU here is cuda:{count - 1}")
