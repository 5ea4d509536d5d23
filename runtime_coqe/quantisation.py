"""Rewriting an ONNX graph to multiply in int8.

ONNX Runtime's dynamic quantisation takes one scale per batch, so a sentence's result would depend
on its batch mates. Here a scale is either fixed, or a token's own.
"""

from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

# Without VNNI, two uint8 × int8 products are added in 16 bits. With 7-bit weights they cannot
# saturate, so every CPU computes the same integers.
_WEIGHT_LIMIT = 63
# Small matrices, such as the output heads, cost little and are sensitive.
_MIN_WEIGHTS = 40_000
# The outputs of a layer norm and of attention keep to one range in any text, so they take a fixed
# scale, which is faster. An activation function's do not.
_STEADY = ("LayerNormalization", "Reshape")
_HEADROOM = 1.3
_CONSTANTS = {
    "int8/last_axis": np.array([-1]),
    "int8/smallest": np.float32(1e-6),
    "int8/step": np.float32(1 / 127),
    "int8/zero": np.uint8(128),
}


def quantise(model: onnx.ModelProto, sample: dict[str, np.ndarray]) -> None:
    """`sample` is a batch of inputs, from which the fixed scales are taken."""
    graph = model.graph
    rewriter = _Rewriter(graph, _fixed_scales(model, sample))
    for node in graph.node:
        rewriter.rewrite(node)
    nodes = list(rewriter.nodes.values())
    used = {name for node in nodes for name in node.input} | {one.name for one in graph.output}
    tensors = [tensor for name, tensor in rewriter.tensors.items() if name in used]
    graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, tensors))
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))


def _fixed_scales(model: onnx.ModelProto, sample: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """For each steady input of a large product, what each of its channels is divided by.

    A few channels are far larger than the rest. As in SmoothQuant (Xiao et al. 2023), the weights
    take over half of that imbalance.
    """
    graph, outputs = model.graph, len(model.graph.output)
    large = _large_matrices(graph)
    rows = {one.input[0] for one in graph.node if one.op_type == "MatMul" and one.input[1] in large}
    names = sorted(rows & {node.output[0] for node in graph.node if node.op_type in _STEADY})
    if not names:
        return {}
    graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    session = onnxruntime.InferenceSession(model.SerializeToString())
    del graph.output[outputs:]
    inputs = {one.name: sample[one.name] for one in graph.input}
    scales = {}
    for name, values in zip(names, session.run(names, inputs), strict=True):
        peaks = np.abs(values).reshape(-1, values.shape[-1]).max(0) + 1e-6
        scales[name] = _HEADROOM * np.sqrt(peaks.clip(np.median(peaks)) * peaks.max())
    return scales


def _large_matrices(graph: onnx.GraphProto) -> set[str]:
    matrices = (tensor for tensor in graph.initializer if len(tensor.dims) == 2)
    return {tensor.name for tensor in matrices if np.prod(tensor.dims) >= _MIN_WEIGHTS}


class _Rewriter:
    """Collects the new graph's tensors, and its nodes by their first output."""

    def __init__(self, graph: onnx.GraphProto, fixed_scales: dict[str, np.ndarray]) -> None:
        self.nodes: dict[str, onnx.NodeProto] = {}
        self.tensors = {tensor.name: tensor for tensor in graph.initializer}
        self._large, self._fixed_scales = _large_matrices(graph), fixed_scales
        self._awaiting_bias: set[str] = set()
        for name, value in _CONSTANTS.items():
            self._tensor(name, value)

    def rewrite(self, node: onnx.NodeProto) -> None:
        inputs, result = list(node.input), node.output[0]
        if node.op_type == "Gather" and inputs[0] in self._large:
            self._half_lookup(*inputs, result=result)
        elif node.op_type == "MatMul" and inputs[1] in self._large:
            self._product(*inputs, result=result)
        elif node.op_type == "Add" and self._is_bias(*inputs):
            product = self.nodes.pop(inputs[1])
            self._node(product.op_type, [*product.input, "", inputs[0]], result, product.domain)
        else:
            self.nodes[result] = node

    def _is_bias(self, bias: str, product: str) -> bool:
        """As PyTorch writes a linear layer, whose bare product has no other use."""
        return product in self._awaiting_bias and bias in self.tensors

    def _half_lookup(self, table: str, ids: str, *, result: str) -> None:
        """Embeddings are most of the memory, and lose nothing that matters in float16."""
        half = self._tensor(f"{table}/half", self._values(table).astype(np.float16))
        rows = self._node("Gather", [half, ids], f"{result}/half")
        self._node("Cast", [rows], result, to=onnx.TensorProto.FLOAT)

    def _product(self, rows: str, matrix: str, *, result: str) -> None:
        if (scales := self._fixed_scales.get(rows)) is not None:
            self._tensor(f"{rows}/inverse", 1 / scales)
            self._int8_product(rows, self._values(matrix) * scales[:, None], result)
            self._awaiting_bias.add(result)
            return
        sizes = self._node("Abs", [rows], f"{rows}/size")
        largest = self._node("ReduceMax", [sizes, "int8/last_axis"], f"{rows}/largest")
        scale = self._node("Add", [largest, "int8/smallest"], f"{rows}/scale")
        self._node("Reciprocal", [scale], f"{rows}/inverse")
        self._int8_product(rows, self._values(matrix), f"{result}/unscaled")
        self._node("Mul", [f"{result}/unscaled", scale], result)

    def _int8_product(self, rows: str, weights: np.ndarray, result: str) -> None:
        unit = self._node("Mul", [rows, f"{rows}/inverse"], f"{rows}/unit")
        scales = np.maximum(np.abs(weights).max(0), 1e-8) / _WEIGHT_LIMIT
        inputs = [
            self._node("QuantizeLinear", [unit, "int8/step", "int8/zero"], f"{rows}/int8"),
            self._tensor(f"{result}/weights", np.round(weights / scales).astype(np.int8)),
            "int8/step",
            self._tensor(f"{result}/weight_scales", scales),
            "int8/zero",
        ]
        self._node("MatMulIntegerToFloat", inputs, result, "com.microsoft")

    def _node(
        self, operator: str, inputs: list[str], output: str, domain: str = "", **attributes: Any
    ) -> str:
        self.nodes[output] = helper.make_node(
            operator, inputs, [output], domain=domain, **attributes
        )
        return output

    def _tensor(self, name: str, values: Any) -> str:
        self.tensors[name] = numpy_helper.from_array(np.asarray(values), name)
        return name

    def _values(self, name: str) -> np.ndarray:
        return numpy_helper.to_array(self.tensors[name])
