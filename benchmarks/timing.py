"""Timing calls and processes, and the two yardsticks: the paper's encoder, and bare arithmetic."""

import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from transformers import AutoModel, AutoTokenizer

from modeling_coqe.extraction import Extractor
from modeling_coqe.modeling_coqe import COQEForQuintupleExtraction
from modeling_coqe.sentences import split_sentences
from runtime_coqe.onnx_network import onnxruntime  # with its telemetry off

BASELINES = {"English": "google-bert/bert-base-uncased", "Chinese": "google-bert/bert-base-chinese"}
_SAMPLED_BATCHES = 12
_MEASURE = Path(__file__).with_name("measure_process.py")


def seconds(function: Callable[..., Any], *arguments: Any, **options: Any) -> float:
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def process(*command: str | Path, **options: Any) -> tuple[float, float]:
    """Seconds and, on Linux, peak megabytes, the command's own children included."""
    output = subprocess.check_output([sys.executable, "-P", _MEASURE, *command], **options)
    elapsed, peak = map(float, output.split())
    return elapsed, peak / 2**20


@torch.no_grad()
def baseline_seconds(language: str, reviews: Iterable[str]) -> float:
    """The bare float32 encoder in sorted batches of 32. A sample of them is scaled up by tokens."""
    tokenizer = AutoTokenizer.from_pretrained(BASELINES[language])
    encoder = AutoModel.from_pretrained(BASELINES[language], dtype=torch.float32)
    sentences = [text[start:end] for text in reviews for start, end in split_sentences(text)]
    rows = sorted(tokenizer(sentences, truncation=True)["input_ids"], key=len)
    batches = [
        tokenizer.pad({"input_ids": rows[i : i + 32]}, return_tensors="pt")
        for i in range(0, len(rows), 32)
    ]
    sample = random.Random(0).sample(batches, _SAMPLED_BATCHES)
    encoder(**sample[0])
    elapsed = sum(seconds(encoder, **batch) for batch in sample)
    return (
        elapsed
        * sum(b["input_ids"].numel() for b in batches)
        / sum(b["input_ids"].numel() for b in sample)
    )


def int8_rate() -> float:
    """Multiplications a second, on every core, for a product of the model's largest shape."""
    weights = numpy_helper.from_array(np.ones((384, 1536), np.int8), "weights")
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["rows", "weights"], ["result"])],
        "product",
        [helper.make_tensor_value_info("rows", onnx.TensorProto.UINT8, None)],
        [helper.make_tensor_value_info("result", onnx.TensorProto.INT32, None)],
        [weights],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
    session, rows = (
        onnxruntime.InferenceSession(model.SerializeToString()),
        np.ones((1024, 384), np.uint8),
    )
    return rows.size * 1536 / min(seconds(session.run, None, {"rows": rows}) for _ in range(200))


class CountedNetwork:
    """Stands in for an extractor's `network.run`, and notes each call's tokens and time."""

    def __init__(self, extractor: Extractor) -> None:
        self._run = extractor.read.network.run
        extractor.read.network.run = self
        self.calls: list[tuple[str, int, float]] = []

    def __call__(self, graph: str, **inputs: Any) -> Sequence[Any]:
        start = time.thread_time()
        outputs = self._run(graph, **inputs)
        tokens = int(inputs["word_mask" if graph == "judge" else "attention_mask"].sum())
        self.calls.append((graph, tokens, time.thread_time() - start))
        return outputs

    def multiplications(self, model: COQEForQuintupleExtraction) -> int:
        encoder = model.config.encoder
        layer = encoder.hidden_size * (4 * encoder.hidden_size + 2 * encoder.intermediate_size)
        per_token = {
            "gate_logits": sum(weight.numel() for weight in model.gate.convolutions.parameters()),
            "tag": layer * encoder.num_hidden_layers,
            "judge": 0,
            "link": layer * model.config.anchor_layers,
        }
        return sum(per_token[graph] * tokens for graph, tokens, _ in self.calls)
