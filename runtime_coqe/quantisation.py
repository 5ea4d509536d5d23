"""Rewriting an ONNX graph to multiply in int8.

ONNX Runtime's dynamic quantisation takes one scale per batch, so a sentence's result would depend
on its batch mates. Here every token gets its own scale.
"""

import numpy as np
import onnx
from onnx import helper, numpy_helper

# Without VNNI, two uint8 × int8 products are added in 16 bits. With 7-bit weights they cannot
# saturate, so every CPU computes the same integers.
_WEIGHT_LIMIT = 63
# Small matrices, such as the output heads, cost little and are sensitive.
_MIN_WEIGHTS = 40_000
_CONSTANTS = {
    "int8/last_axis": np.array([-1]),
    "int8/smallest": np.float32(1e-6),
    "int8/step": np.float32(1 / 127),
    "int8/zero": np.uint8(128),
}


def quantise(model: onnx.ModelProto) -> None:
    graph = model.graph
    weights = {tensor.name: tensor for tensor in graph.initializer}
    added, nodes = dict(_CONSTANTS), []
    quantised: set[str] = set()
    for node in graph.node:
        matrix = (
            weights.get(node.input[node.op_type == "MatMul"])
            if node.op_type in ("MatMul", "Gather")
            else None
        )
        if matrix is None or len(matrix.dims) != 2 or np.prod(matrix.dims) < _MIN_WEIGHTS:
            nodes.append(node)
        elif node.op_type == "Gather":
            added[f"{matrix.name}/half"] = numpy_helper.to_array(matrix).astype(np.float16)
            nodes += _half_lookup(node)
        else:
            added |= _int8_weights(matrix)
            nodes += [] if node.input[0] in quantised else _int8_rows(node.input[0])
            nodes += _int8_product(node)
            quantised.add(node.input[0])
    used = {name for node in nodes for name in node.input} | {one.name for one in graph.output}
    tensors = [
        *weights.values(),
        *(numpy_helper.from_array(np.asarray(a), name) for name, a in added.items()),
    ]
    graph.CopyFrom(
        helper.make_graph(
            nodes, graph.name, graph.input, graph.output, [t for t in tensors if t.name in used]
        )
    )
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))


def _int8_weights(matrix: onnx.TensorProto) -> dict[str, np.ndarray]:
    values = numpy_helper.to_array(matrix)
    scales = np.maximum(np.abs(values).max(0), 1e-8) / _WEIGHT_LIMIT
    return {
        f"{matrix.name}/int8": np.round(values / scales).astype(np.int8),
        f"{matrix.name}/scale": scales,
    }


def _int8_rows(name: str) -> list[onnx.NodeProto]:
    return [
        helper.make_node("Abs", [name], [f"{name}/size"]),
        helper.make_node("ReduceMax", [f"{name}/size", "int8/last_axis"], [f"{name}/largest"]),
        helper.make_node("Add", [f"{name}/largest", "int8/smallest"], [f"{name}/scale"]),
        helper.make_node("Reciprocal", [f"{name}/scale"], [f"{name}/inverse"]),
        helper.make_node("Mul", [name, f"{name}/inverse"], [f"{name}/unit"]),
        helper.make_node(
            "QuantizeLinear", [f"{name}/unit", "int8/step", "int8/zero"], [f"{name}/int8"]
        ),
    ]


def _int8_product(node: onnx.NodeProto) -> list[onnx.NodeProto]:
    (rows, matrix), (result,) = node.input, node.output
    inputs = [f"{rows}/int8", f"{matrix}/int8", "int8/step", f"{matrix}/scale", "int8/zero"]
    return [
        helper.make_node(
            "MatMulIntegerToFloat", inputs, [f"{result}/unit"], domain="com.microsoft"
        ),
        helper.make_node("Mul", [f"{result}/unit", f"{rows}/scale"], [result]),
    ]


def _half_lookup(node: onnx.NodeProto) -> list[onnx.NodeProto]:
    """Embeddings are most of the memory, and lose nothing that matters in float16."""
    (table, ids), (result,) = node.input, node.output
    return [
        helper.make_node("Gather", [f"{table}/half", ids], [f"{result}/half"]),
        helper.make_node("Cast", [f"{result}/half"], [result], to=onnx.TensorProto.FLOAT),
    ]
