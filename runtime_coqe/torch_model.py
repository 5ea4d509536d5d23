"""A model folder, loaded by this package's own code."""

from pathlib import Path

import torch
from safetensors import SafetensorError
from transformers.utils import logging

from modeling_coqe.modeling_coqe import COQEForQuintupleExtraction


def load_model(folder: Path, device: str = "cpu") -> COQEForQuintupleExtraction:
    if device.startswith("cuda") and not torch.cuda.is_available():
        raise ValueError("PyTorch finds no CUDA GPU here; use the device cpu")
    logging.disable_progress_bar()
    try:
        model, report = COQEForQuintupleExtraction.from_pretrained(folder, output_loading_info=True)
    except SafetensorError as error:
        raise ValueError(f"{folder / 'model.safetensors'} is damaged: {error}") from error
    if report["missing_keys"]:
        raise ValueError(f"{folder / 'model.safetensors'} lacks weights that its config needs")
    return model.to(device)
