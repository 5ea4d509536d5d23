"""`python -m runtime_coqe.export MODEL FOLDER` writes a model's methods as int8 graphs."""

import io
import random
import sys
import warnings
from dataclasses import astuple
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from tokenizers import Tokenizer
from tqdm import tqdm

from modeling_coqe.batching import case_array, opinion_markers, token_arrays, word_arrays
from modeling_coqe.configuration_coqe import COQEConfig
from modeling_coqe.modeling_coqe import COQEForQuintupleExtraction
from modeling_coqe.tokenizing import ReviewTokenizer, Window

from .quantisation import quantise
from .torch_model import load_model

_OPSET = 20
_SAMPLE_ROWS, _SAMPLE_TOKENS = 37, 32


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
    windows = _sample_windows(model.config, Tokenizer.from_file(str(folder / "tokenizer.json")))
    for method, inputs in tqdm(_sample_inputs(model, windows).items(), "Exporting", leave=False):
        owner = _GateAlone(model) if method == "gate_logits" else model
        graph = _trace(_Method(owner, method, list(inputs)).eval(), inputs)
        quantise(graph, {name: tensor.numpy() for name, tensor in inputs.items()})
        onnx.save(graph, destination / f"{method}.onnx")
    start, step, end = zip(*map(astuple, model.tagger.chains()), strict=True)
    np.savez(destination / "chains.npz", start=start, step=step, end=end)


def _sample_windows(config: COQEConfig, tokenizer: Tokenizer) -> list[Window]:
    """Common words, punctuation and any others at random, which suits a model of any language."""
    rng, length = random.Random(0), min(config.max_tokens, _SAMPLE_TOKENS) - 1
    ids = rng.choices(range(tokenizer.get_vocab_size()), k=_SAMPLE_ROWS * length)
    common = config.common_words.split() + list(",.?!'-()，") * 8
    words = (rng.choice([tokenizer.decode([one]), rng.choice(common)]) for one in ids)
    tokenize = ReviewTokenizer(tokenizer, config.lowercase, length)
    return tokenize(" ".join(words), split=False).windows[:_SAMPLE_ROWS]


def _sample_inputs(
    model: COQEForQuintupleExtraction, windows: list[Window]
) -> dict[str, dict[str, torch.Tensor]]:
    # Tracing records one path, so the sample has padding, and no two axes of one size.
    step = max(len(window.ids) for window in windows) + 1
    tokens = _tensors(token_arrays(windows, step))
    words = _tensors(word_arrays(windows))
    mask, word_tokens = tokens["attention_mask"], words["word_tokens"]
    if model.config.verdicts:
        tokens |= _tensors(case_array(windows, step))
        tokens["cases"][::2] = 0  # as for quintuples
    *_, states, word_states = model.tag(**tokens, word_tokens=word_tokens)
    link = {"states": states}
    if model.config.method == "anchored":
        markers = opinion_markers([(one, (len(one.pieces) // 2,) * 2) for one in windows], step)
        link |= {"markers": torch.from_numpy(markers), "attention_mask": mask, **words}
    graphs = {"gate_logits": tokens, "tag": tokens | {"word_tokens": word_tokens}, "link": link}
    if model.config.verdicts:
        graphs["judge"] = {"words": word_states, "word_mask": words["word_mask"]}
    return graphs


def _tensors(arrays: dict[str, np.ndarray]) -> dict[str, torch.Tensor]:
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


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
