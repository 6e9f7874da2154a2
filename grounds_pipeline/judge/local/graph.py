"""A DeBERTa-v3 classifier as an ONNX graph, written straight from its safetensors file.

The graph reads one unpadded sequence, so it needs no mask. Word embeddings stay outside it, in a
file that is memory-mapped: they are a third of the weights, and a case touches a few hundred rows.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper


Weights = Callable[[str], NDArray[np.float32]]

# One scale for a whole matrix (stock dynamic int8) reduces DeBERTa-v3 to chance.
_BLOCK = 64


class _Builder:
    def __init__(self, weights: Weights, config: dict[str, Any]) -> None:
        self.weights = weights
        self.heads: int = config["num_attention_heads"]
        self.width: int = config["hidden_size"] // self.heads
        self.epsilon: float = config["layer_norm_eps"]
        self.graph = onnx.GraphProto(name="entailment")

    def constant(self, value: NDArray[Any]) -> str:
        name = f"c{len(self.graph.initializer)}"
        self.graph.initializer.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
        return name

    def integers(self, *values: int) -> str:
        return self.constant(np.array(values, np.int64))

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"n{len(self.graph.node)}"
        self.graph.node.append(helper.make_node(kind, inputs, [name], name, **attributes))
        return name

    def dense(self, x: str, name: str, scale: float = 1.0) -> str:
        matrix = self.weights(f"{name}.weight") * scale
        rows, columns = matrix.shape
        blocks = matrix.reshape(rows, columns // _BLOCK, _BLOCK)
        steps = np.maximum(np.abs(blocks).max(axis=2, keepdims=True), 1e-12) / 127
        product = self.op(
            "MatMulNBits",
            x,
            self.constant((np.rint(blocks / steps) + 128).astype(np.uint8)),
            self.constant(steps.reshape(rows, -1).astype(np.float32)),
            domain="com.microsoft",
            K=columns,
            N=rows,
            bits=8,
            block_size=_BLOCK,
            accuracy_level=4,
        )
        return self.op("Add", product, self.constant(self.weights(f"{name}.bias") * scale))

    def exact_dense(self, x: str, name: str, scale: float = 1.0) -> str:
        product = self.op("MatMul", x, self.constant(self.weights(f"{name}.weight").T * scale))
        return self.op("Add", product, self.constant(self.weights(f"{name}.bias") * scale))

    def norm(self, x: str, name: str) -> str:
        gain, bias = (self.constant(self.weights(f"{name}.{part}")) for part in ("weight", "bias"))
        return self.op("LayerNormalization", x, gain, bias, epsilon=self.epsilon)

    def by_head(self, x: str) -> str:
        split = self.op("Reshape", x, self.integers(-1, self.heads, self.width))
        return self.op("Transpose", split, perm=[1, 0, 2])

    def first_row(self, x: str, axis: int = 0) -> str:
        return self.op("Slice", x, self.integers(0), self.integers(1), self.integers(axis))

    def position_scores(
        self, x: str, positions: NDArray[np.float32], name: str, index: str, scale: float
    ) -> str:
        """Each token against each relative position that a sequence of this length can have."""
        table = positions @ self.weights(f"{name}.weight").T + self.weights(f"{name}.bias")
        stored = (table * scale).reshape(-1, self.heads, self.width).transpose(1, 2, 0)
        used = self.op("Slice", self.constant(stored), "first", "last", self.integers(2))
        return self.op("GatherElements", self.op("MatMul", x, used), index, axis=2)


def build_graph(
    weights: Weights, config: dict[str, Any], *, exact: bool = False
) -> onnx.ModelProto:
    """Inputs: `embedded` tokens and the `position_inputs`. With `exact`, weights stay fp32."""
    b = _Builder(weights, config)
    dense = b.exact_dense if exact else b.dense
    positions = _positions(weights, b.epsilon)
    scale = float((3 * b.width) ** -0.5)
    every_head = b.integers(b.heads, 1, 1)
    outward = b.op("Expand", "distances", every_head)
    inward = b.op("Expand", b.op("Transpose", "distances", perm=[1, 0]), every_head)
    x = b.norm("embedded", "deberta.embeddings.LayerNorm")
    for number in range(config["num_hidden_layers"]):
        layer = f"deberta.encoder.layer.{number}"
        query, key, value = (f"{layer}.attention.self.{n}_proj" for n in ("query", "key", "value"))
        keys, values = b.by_head(dense(x, key)), b.by_head(dense(x, value))
        if number == config["num_hidden_layers"] - 1:
            # The classifier reads only the first token.
            x, outward, inward = b.first_row(x), b.first_row(outward, 1), b.first_row(inward, 2)
        queries = b.by_head(dense(x, query, scale))
        scores = b.op(
            "Sum",
            b.op("MatMul", queries, b.op("Transpose", keys, perm=[0, 2, 1])),
            b.position_scores(queries, positions, key, outward, 1.0),
            b.op(
                "Transpose",
                b.position_scores(keys, positions, query, inward, scale),
                perm=[0, 2, 1],
            ),
        )
        mixed = b.op("Transpose", b.op("MatMul", b.op("Softmax", scores), values), perm=[1, 0, 2])
        merged = b.op("Reshape", mixed, b.integers(-1, b.heads * b.width))
        x = b.op("Add", x, dense(merged, f"{layer}.attention.output.dense"))
        x = b.norm(x, f"{layer}.attention.output.LayerNorm")
        wide = b.op("Gelu", dense(x, f"{layer}.intermediate.dense"), domain="com.microsoft")
        x = b.op("Add", x, dense(wide, f"{layer}.output.dense"))
        x = b.norm(x, f"{layer}.output.LayerNorm")
    pooled = b.op("Gelu", b.exact_dense(x, "pooler.dense"), domain="com.microsoft")
    logits = b.exact_dense(pooled, "classifier")
    b.graph.input.extend(
        [
            helper.make_tensor_value_info(
                "embedded", TensorProto.FLOAT, ["tokens", b.heads * b.width]
            ),
            helper.make_tensor_value_info("distances", TensorProto.INT32, ["tokens", "tokens"]),
            helper.make_tensor_value_info("first", TensorProto.INT64, [1]),
            helper.make_tensor_value_info("last", TensorProto.INT64, [1]),
        ]
    )
    b.graph.output.append(
        helper.make_tensor_value_info(logits, TensorProto.FLOAT, [1, len(config["id2label"])])
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(b.graph, opset_imports=opsets, ir_version=9)


def _positions(weights: Weights, epsilon: float) -> NDArray[np.float32]:
    table = weights("deberta.encoder.rel_embeddings.weight")
    centred = table - table.mean(axis=1, keepdims=True)
    unit = centred / np.sqrt(centred.var(axis=1, keepdims=True) + epsilon)
    gain, bias = (weights(f"deberta.encoder.LayerNorm.{part}") for part in ("weight", "bias"))
    return np.asarray(unit * gain + bias, np.float32)


def position_inputs(tokens: int, config: dict[str, Any]) -> dict[str, NDArray[Any]]:
    """The bucket of each pair's distance: exact when near, logarithmic when far."""
    buckets, longest = config["position_buckets"], config["max_position_embeddings"]
    near = buckets // 2
    offsets = np.arange(1 - tokens, tokens)
    size = np.maximum(np.abs(offsets), near)
    far = np.ceil(np.log(size / near) / np.log((longest - 1) / near) * (near - 1)) + near
    signed = np.where(np.abs(offsets) <= near, offsets, far * np.sign(offsets))
    rows = np.clip(signed + buckets, 0, 2 * buckets - 1).astype(np.int64)
    at = np.arange(tokens)
    return {
        "distances": (rows - rows[0]).astype(np.int32)[at[:, None] - at + tokens - 1],
        "first": rows[:1],
        "last": rows[-1:] + 1,
    }
