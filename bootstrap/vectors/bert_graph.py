"""A BERT or DistilBERT encoder as an ONNX graph in 8-bit integers, written from its weights. It needs no PyTorch.

ONNX Runtime's own quantiser scales a whole batch at once, so a word's vector would depend on its company. This graph
scales each token on its own.
"""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto
from safetensors import safe_open

from patterns.runtime.onnx_graph import RUNTIME, Graph

# DistilBERT's and old checkpoints' names for BERT's weights.
RENAMED = (
    (r"^(distil)?bert\.", ""),
    (r"^transformer\.", "encoder."),
    (r"\.q_lin\.", ".self.query."),
    (r"\.k_lin\.", ".self.key."),
    (r"\.v_lin\.", ".self.value."),
    (r"\.out_lin\.", ".output.dense."),
    (r"\.sa_layer_norm\.", ".attention.output.LayerNorm."),
    (r"\.ffn\.lin1\.", ".intermediate.dense."),
    (r"\.ffn\.lin2\.", ".output.dense."),
    (r"\.output_layer_norm\.", ".output.LayerNorm."),
    (r"\.gamma$", ".weight"),
    (r"\.beta$", ".bias"),
)


def bert_graph(folder: Path) -> bytes:
    """Its input `ids` holds texts of one length. Its outputs are each piece's `middle` and `last` hidden state."""
    config = json.loads((folder / "config.json").read_bytes())
    n_layers, n_heads = (
        config.get(bert) or config[distilled]
        for bert, distilled in (("num_hidden_layers", "n_layers"), ("num_attention_heads", "n_heads"))
    )
    with safe_open(folder / "model.safetensors", "numpy") as stored:
        graph = _Graph(stored)
        states = [graph.embeddings()]
        for number in range(n_layers):
            states.append(graph.layer(states[-1], f"encoder.layer.{number}", n_heads))
    outputs = {"middle": states[n_layers // 2], "last": states[-1]}
    return graph.serialised({"ids": (np.int64, ["texts", "pieces"])}, outputs)


class _Graph(Graph):
    def __init__(self, stored: Any) -> None:
        super().__init__()
        self.stored = stored
        self.names = {_as_in_bert(name): name for name in stored.keys()}  # noqa: SIM118 (It is no dict.)

    def weights(self, name: str) -> Any:
        return self.stored.get_tensor(self.names[name])

    def embeddings(self) -> str:
        table = self.weights("embeddings.word_embeddings.weight").astype(np.float16)
        words = self.apply("Cast", self.apply("Gather", table, "ids"), to=TensorProto.FLOAT)
        positions = self.weights("embeddings.position_embeddings.weight")
        if (segments := "embeddings.token_type_embeddings.weight") in self.names:
            positions = positions + self.weights(segments)[0]
        used = self.apply("Slice", positions, np.zeros(1, np.int64), self.apply("Shape", "ids", start=1))
        return self.normalised(words, used, "embeddings")

    def layer(self, states: str, name: str, n_heads: int) -> str:
        quantised = self.quantised(states)
        parts = [self.dense(quantised, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        attended = self.apply("MultiHeadAttention", *parts, num_heads=n_heads, domain=RUNTIME)
        attended = self.dense(self.quantised(attended), f"{name}.attention.output.dense")
        states = self.normalised(states, attended, f"{name}.attention.output")
        inner = self.apply("Gelu", self.dense(self.quantised(states), f"{name}.intermediate.dense"), domain=RUNTIME)
        return self.normalised(states, self.dense(self.quantised(inner), f"{name}.output.dense"), f"{name}.output")

    def normalised(self, one: str, other: str, name: str) -> str:
        gain, shift = (self.weights(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.apply("LayerNormalization", self.apply("Add", one, other), gain, shift, epsilon=1e-12)

    def quantised(self, states: str) -> tuple[str, str]:
        """Bytes, and each token's scale."""
        largest = self.apply("ReduceMax", self.apply("Abs", states), axes=[-1])
        scale = self.apply("Add", self.apply("Div", largest, np.float32(127)), np.float32(1e-12))
        return self.apply("QuantizeLinear", self.apply("Div", states, scale), np.float32(1), np.uint8(128)), scale

    def dense(self, quantised: tuple[str, str], name: str) -> str:
        product = self.integer_product(quantised[0], self.weights(f"{name}.weight"))
        return self.apply("Add", self.apply("Mul", product, quantised[1]), self.weights(f"{name}.bias"))


def _as_in_bert(name: str) -> str:
    for pattern, replacement in RENAMED:
        name = re.sub(pattern, replacement, name)
    return name
