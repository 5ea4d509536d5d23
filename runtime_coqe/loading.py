"""The one call that gives a ready extractor."""

import re
from pathlib import Path
from typing import Literal

from tokenizers import Tokenizer

from modeling_coqe.extraction import Extractor
from modeling_coqe.settings import OPEN_EXITS, Settings
from modeling_coqe.stages import Network, Stages

from .cache import cached_graphs
from .folders import MODEL_FILES, digest, find_model, read_config


def load_extractor(
    model: str | Path | None = None,
    device: str = "cpu",
    threads: int | None = None,
    backend: Literal["onnx", "torch"] = "onnx",
    gate: bool = True,
    as_corpus: bool = False,
) -> Extractor[Stages]:
    """A function from a list of reviews to a list of records.

    `model` is a folder or a Hub's `owner/name[@revision]`, and None is the shipped model. On a CPU
    it runs in int8 on ONNX Runtime, and on `cuda` in half precision on PyTorch. `backend="torch"`
    is float32 on either. With `gate=False`, every sentence goes through the encoder.
    `as_corpus=True` follows the conventions of the COQE corpora.
    """
    if not re.fullmatch(r"cpu|cuda(:\d+)?", device):
        raise ValueError(f"the device must be cpu, cuda or cuda:N, not {device!r}")
    if backend not in ("onnx", "torch"):
        raise ValueError(f"the backend must be onnx or torch, not {backend!r}")
    folder = find_model(model)
    config = read_config(folder)
    try:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    except Exception as error:  # tokenizers raises nothing narrower
        raise ValueError(f"the tokenizer in {folder} is damaged: {error}") from error
    settings = Settings.from_config(config if gate else config | OPEN_EXITS, as_corpus)
    fingerprint = digest(folder / name for name in MODEL_FILES)
    network: Network
    if device == "cpu" and backend == "onnx":
        from .onnx_network import OnnxNetwork

        network = OnnxNetwork(cached_graphs(folder, fingerprint), threads)
    else:
        from modeling_coqe.torch_network import TorchNetwork

        from .torch_model import load_model

        network = TorchNetwork(load_model(folder, device), half=backend != "torch")
    return Extractor(Stages(network, settings), tokenizer, settings, fingerprint)
