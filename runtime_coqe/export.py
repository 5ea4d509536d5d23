"""`python -m runtime_coqe.export MODEL FOLDER` writes a model's methods as int8 graphs."""

import io
import sys
import warnings
from dataclasses import astuple
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from tqdm import tqdm

from modeling_coqe.modeling_coqe import COQEForQuintupleExtraction

from .quantisation import quantise
from .torch_model import load_model

_OPSET = 20


class _Method(torch.nn.Module):
    def __init__(self, model: torch.nn.Module, method: str, names: list[str]) -> None:
        super().__init__()
        self.model, self.method, self.names = model, method, names

    def forward(self, *inputs: torch.Tensor) -> Any:
        return getattr(self.model, self.method)(**dict(zip(self.names, inputs, strict=True)))


class _GateAlone(torch.nn.Module):
    """With its own narrow table of words, the gate needs no copy of the encoder's."""

    def __init__(self, model: COQEForQuintupleExtraction) -> None:
        super().__init__()
        table = model.gate.narrow(model.get_input_embeddings().weight)
        self.gate, self.words = model.gate, torch.nn.Embedding.from_pretrained(table)

    def gate_logits(self, input_ids: torch.Tensor, **rest: torch.Tensor) -> torch.Tensor:
        return self.gate(self.words(input_ids), **rest)[0]


@torch.no_grad()
def export(folder: Path, destination: Path) -> None:
    model = load_model(folder)
    # Fused attention traces into more operations than the plain one.
    model.encoder.set_attn_implementation("eager")
    destination.mkdir()
    for method, inputs in tqdm(_example_inputs(model).items(), "Exporting", leave=False):
        owner = _GateAlone(model) if method == "gate_logits" else model
        graph = _trace(_Method(owner, method, list(inputs)).eval(), inputs)
        quantise(graph)
        onnx.save(graph, destination / f"{method}.onnx")
    start, step, end = zip(*map(astuple, model.tagger.chains()), strict=True)
    np.savez(destination / "chains.npz", start=start, step=step, end=end)


def _example_inputs(model: COQEForQuintupleExtraction) -> dict[str, dict[str, torch.Tensor]]:
    # Tracing records one path, so the example has padding, and no two axes of one size.
    mask = (torch.arange(11) < torch.tensor([[11], [9]])).long()
    words = torch.arange(1, 8).repeat(2, 1)
    tokens = {"input_ids": torch.full_like(mask, 5), "attention_mask": mask}
    *_, states, word_states = model.tag(**tokens, word_tokens=words)
    link = {"states": states}
    if model.config.method == "anchored":
        link |= {
            "markers": mask.clone(),
            "attention_mask": mask,
            "word_tokens": words,
            "word_mask": words.sign(),
        }
    judge = {}
    if model.config.verdicts:
        tokens["cases"] = mask.clone()
        judge["judge"] = {"words": word_states, "word_mask": words.sign()}
    return {"gate_logits": tokens, "tag": tokens | {"word_tokens": words}, "link": link, **judge}


def _trace(method: _Method, inputs: dict[str, torch.Tensor]) -> onnx.ModelProto:
    """Tracing takes a seventh of the time of `torch.export`, and a user is waiting."""
    axes = {name: {0: "rows", 1: f"{name}_length"} for name in inputs}
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            method,
            tuple(inputs.values()),
            buffer,
            input_names=list(inputs),
            dynamic_axes=axes,
            opset_version=_OPSET,
            dynamo=False,
        )
    return onnx.load_from_string(buffer.getvalue())


if __name__ == "__main__":
    try:
        export(*map(Path, sys.argv[1:]))
    except (ValueError, OSError, RuntimeError, KeyboardInterrupt) as error:
        sys.exit(str(error))
