"""Extraction on ONNX Runtime."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from modeling_coqe.tagging import Chain

_MAX_THREADS = 8


class OnnxNetwork:
    """Each thread runs whole batches, which scales better than sharing out small products."""

    batch_tokens = 256
    length_step = 4

    def __init__(self, graphs: Path, threads: int | None = None) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # Shapes vary, so each graph would keep a peak of its own, and a plan for every shape.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        options.log_severity_level = 3
        self._sessions = {
            # The fused layer norm is slower than its parts.
            path.stem: onnxruntime.InferenceSession(
                path, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
            )
            for path in graphs.glob("*.onnx")
        }
        self._inputs = {
            graph: [one.name for one in session.get_inputs()]
            for graph, session in self._sessions.items()
        }
        with np.load(graphs / "chains.npz") as scores:
            self.chains = list(map(Chain, scores["start"], scores["step"], scores["end"]))
        self._threads = threads or min(_usable_cores(), _MAX_THREADS)

    def run(self, graph: str, **inputs: Any) -> Sequence[Any]:
        return self._sessions[graph].run(None, {name: inputs[name] for name in self._inputs[graph]})

    def map(self, function: Callable[[Any], Any], batches: Iterable[Any]) -> Iterable[Any]:
        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(function, batches))


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
