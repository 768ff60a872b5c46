"""A spaCy model's networks as ONNX graphs in 8-bit integers, written from its weights.

Every channel has a fixed range, found by running the graph in floats on a sample. So a token's result never depends on
the batch that it fell in.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from patterns.corpus import Floats
from patterns.runtime.onnx_graph import Graph
from patterns.runtime.onnx_runtime import open_session

MARGIN = 1.15  # Real text reaches a little further than the sample does.
Ranges = Mapping[str, tuple[Floats, Floats]]
"""For each value that is rounded: every channel's centre and step."""


def parser_graphs(nlp: Any, classifiers: Mapping[str, Any], sample: Floats) -> dict[str, bytes]:
    """`tokens` goes from embedded words to each classifier's choice and the parser's `vectors`.

    It uses up a row at either end for each of its layers. `moves` scores parser states from those vectors.
    `product` multiplies rows by output × input weights, in floats.
    """
    floats = _Graph(None)
    floats.tokens(nlp, classifiers)
    inputs = {"embedded": (np.float32, ["tokens", sample.shape[1]])}
    values = open_session(floats.serialised(inputs, floats.rounded)).run(None, {"embedded": sample})
    ranges = {
        name: ((own.max(axis=0) + own.min(axis=0)) / 2, MARGIN * np.ptp(own, axis=0).clip(1e-6) / 254)
        for name, own in zip(floats.rounded, values, strict=True)
    }
    tokens, moves, product = _Graph(ranges), _Graph(ranges), Graph()
    states = {"vectors": (np.uint8, ["tokens", "width"]), "context": (np.int32, ["states", "features"])}
    factors = {name: (np.float32, [name, "width"]) for name in ("rows", "weights")}
    return {
        "product": product.serialised(factors, {"result": product.apply("Gemm", *factors, transB=1)}),
        "tokens": tokens.serialised(inputs, tokens.tokens(nlp, classifiers)),
        "moves": moves.serialised(states, {"scores": moves.moves(nlp.get_pipe("parser").model)}),
    }


def _layer(model: Any, name: str) -> Any:
    return next(node for node in model.walk() if node.name == name)


class _Graph(Graph):
    def __init__(self, ranges: Ranges | None) -> None:
        """With no ranges, it computes in floats."""
        super().__init__()
        self.ranges, self.rounded = ranges, dict[str, str]()

    def tokens(self, nlp: Any, classifiers: Mapping[str, Any]) -> dict[str, str]:
        states = "embedded"
        for number, residual in enumerate(nlp.get_pipe("tok2vec").model.get_ref("encode").layers[0].layers):
            maxout, norm = _layer(residual, "maxout"), _layer(residual, "layernorm")
            quantised = self.quantised(states, name := f"layer{number}")
            window = self.apply(
                "Concat", *(self.rows(quantised, *own) for own in ((0, -2), (1, -1), (2, 2**31))), axis=1
            )
            weights, bias = maxout.get_param("W"), maxout.get_param("b")
            pieces = [self.dense(window, name, weights[:, n], bias[:, n]) for n in range(weights.shape[1])]
            parts = self.apply("Max", *pieces), norm.get_param("G"), norm.get_param("b")
            states = self.apply("Add", self.apply("LayerNormalization", *parts, epsilon=1e-8), self.rows(states, 1, -1))

        quantised, outputs = self.quantised(states, "encoded"), {}
        for name, pipe in classifiers.items():
            output = pipe.model.get_ref("softmax")
            outputs[name] = self.dense(quantised, "encoded", output.get_param("W"), output.get_param("b"))
        narrowing = _layer(nlp.get_pipe("parser").model.get_ref("tok2vec"), "linear")
        vectors = self.apply("Gemm", states, narrowing.get_param("W"), narrowing.get_param("b"), transB=1)
        return outputs | {"vectors": self.quantised(vectors, "vectors")}

    def moves(self, parser: Any) -> str:
        """The last row of the vectors stands for an absent token, and must be all 128."""
        assert self.ranges
        lower, upper = parser.get_ref("lower"), parser.get_ref("upper")
        weights, centre = lower.get_param("W"), self.ranges["vectors"][0]  # as (feature, output, piece, input)
        _, width, n_pieces, _ = weights.shape
        gathered = self.apply("Flatten", self.apply("Gather", "vectors", "context"))
        absent = self.apply("Cast", self.apply("Less", "context", np.int32(0)), to=1)
        padding = lower.get_param("pad")[0] - weights @ centre
        pieces = []
        for piece in range(n_pieces):
            own = weights[:, :, piece].transpose(1, 0, 2).reshape(width, -1)
            present = self.dense(gathered, "vectors", own, lower.get_param("b")[:, piece])
            pieces.append(self.apply("Gemm", absent, np.ascontiguousarray(padding[:, :, piece]), present))
        return self.apply("Gemm", self.apply("Max", *pieces), upper.get_param("W"), upper.get_param("b"), transB=1)

    def rows(self, values: str, first: int, stop: int) -> str:
        return self.apply("Slice", values, np.array([first]), np.array([stop]))

    def quantised(self, values: str, name: str) -> str:
        self.rounded[name] = values
        if not self.ranges:
            return values
        centre, step = self.ranges[name]
        scaled = self.apply("Mul", self.apply("Sub", values, centre), 1 / step)
        return self.apply("QuantizeLinear", scaled, np.float32(1), np.uint8(128))

    def dense(self, quantised: str, name: str, weights: Floats, bias: Floats) -> str:
        """The input is one or several of the named value, side by side."""
        if not self.ranges:
            return self.apply("Gemm", quantised, weights, bias, transB=1)
        centre, step = (np.resize(own, weights.shape[1]) for own in self.ranges[name])
        return self.integer_product(quantised, weights * step, bias + weights @ centre)
