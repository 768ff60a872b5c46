"""Writing an ONNX graph node by node."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from onnx import helper, numpy_helper

RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's fused operators
LARGEST_WEIGHT = 63  # Seven bits: with eight, sums overflow on processors that have only AVX2.


class Graph:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def apply(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """An input is an earlier result's name, or an array."""
        names = [given if isinstance(given, str) else self.constant(given) for given in inputs]
        self.nodes.append(helper.make_node(operator, names, [result := f"value{len(self.nodes)}"], **attributes))
        return result

    def constant(self, array: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(array), name := f"constant{len(self.constants)}"))
        return name

    def integer_product(self, quantised: str, weights: Any, *bias: Any) -> str:
        """Bytes whose zero is 128, times output × input weights, which are rounded with a scale for each output."""
        scales = abs(weights).max(axis=1).clip(1e-12) / LARGEST_WEIGHT
        integers = np.rint(weights / scales[:, None]).astype(np.int8).T
        operands = (quantised, integers, np.float32(1), scales, np.uint8(128), *["", *bias][: 2 * len(bias)])
        return self.apply("MatMulIntegerToFloat", *operands, domain=RUNTIME)

    def serialised(self, inputs: Mapping[str, tuple[Any, Sequence[Any]]], outputs: Mapping[str, str]) -> bytes:
        """Each input has its NumPy type and its shape, and each output is a result under a new name."""
        whole = helper.make_graph(
            [*self.nodes, *(helper.make_node("Identity", [result], [name]) for name, result in outputs.items())],
            "graph",
            [
                helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), shape)
                for name, (kind, shape) in inputs.items()
            ],
            [helper.make_empty_tensor_value_info(name) for name in outputs],
            self.constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME, 1)]
        return bytes(helper.make_model(whole, opset_imports=opsets, ir_version=8).SerializeToString())
