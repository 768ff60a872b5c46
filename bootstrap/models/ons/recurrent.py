"""A bidirectional LSTM in NumPy. Thinc's, the one at hand without PyTorch, fails a numerical check of its gradient."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from patterns.corpus import Floats, Ints, ranges, starts_of


@dataclass
class Recurrent:
    """Each array holds the forward direction, then the backward. Its columns are three gates and the candidate."""

    from_input: Floats
    from_state: Floats
    bias: Floats

    @classmethod
    def untrained(cls, width: int, random: np.random.Generator) -> Recurrent:
        """It gives as many columns as it takes, half from each direction."""
        shapes = [(2, rows, 2 * width) for rows in (width, width // 2, 1)]
        return cls(*(random.uniform(-1, 1, shape).astype(np.float32) / width**0.5 for shape in shapes))

    def run(self, inputs: Floats, lengths: Ints) -> tuple[Floats, Callable[[Floats], tuple[Floats, Recurrent]]]:
        """A row for each token of the sentences, and a function from its gradient to the inputs' and the weights'."""
        tokens, earlier, steps = _packed(lengths)
        packed, units = inputs[tokens], self.from_state.shape[1]
        gates = packed @ self.from_input + self.bias
        admit, keep, emit, candidate = np.split(gates, 4, axis=2)
        # The last row stays zero, and comes before each sentence.
        cells, states = np.zeros((2, 2, len(inputs) + 1, units), gates.dtype)
        for now in steps:
            np.tanh(gates[:, now] + states[:, earlier[now]] @ self.from_state, out=gates[:, now])
            gates[:, now, : 3 * units] = (gates[:, now, : 3 * units] + 1) / 2
            cells[:, now] = keep[:, now] * cells[:, earlier[now]] + admit[:, now] * candidate[:, now]
            states[:, now] = emit[:, now] * np.tanh(cells[:, now])
        places = np.argsort(tokens)

        def backward(d_outputs: Floats) -> tuple[Floats, Recurrent]:
            d_cells, d_states = np.zeros((2, *states.shape), states.dtype)
            d_states[:, :-1] = d_outputs[tokens[0], :units], d_outputs[tokens[1], units:]
            squashed = np.tanh(cells[:, :-1])
            state_by_cell = emit * (1 - squashed**2)
            slopes = [2 * gate * (1 - gate) for gate in (admit, keep, emit)] + [1 - candidate**2]
            factors = (candidate, cells[:, earlier], squashed, admit)
            d_gates = np.concatenate([slope * factor for slope, factor in zip(slopes, factors, strict=True)], axis=2)
            for now in reversed(steps):
                d_cell = d_cells[:, now] + d_states[:, now] * state_by_cell[:, now]
                d_gates[:, now] *= np.concatenate([d_cell, d_cell, d_states[:, now], d_cell], axis=2)
                d_cells[:, earlier[now]] = d_cell * keep[:, now]
                d_states[:, earlier[now]] += d_gates[:, now] @ self.from_state.mT
            d_packed = d_gates @ self.from_input.mT
            d_weights = Recurrent(packed.mT @ d_gates, states[:, earlier].mT @ d_gates, d_gates.sum(1, keepdims=True))
            return d_packed[0, places[0]] + d_packed[1, places[1]], d_weights

        return np.hstack([states[0, places[0]], states[1, places[1]]]), backward


def _packed(lengths: Ints) -> tuple[Ints, Ints, list[slice]]:
    """Rows in which all sentences move together: each direction's tokens, the row before each, and each step's rows."""
    longest_first = np.argsort(-lengths, kind="stable")
    going = np.bincount(lengths)[:0:-1].cumsum()[::-1]
    step, rank = np.repeat(np.arange(len(going)), going), ranges(np.zeros_like(going), going)
    bounds, starts, sentence = starts_of(going), starts_of(lengths), longest_first[rank]
    tokens = np.array([starts[sentence] + step, starts[sentence + 1] - 1 - step])
    return tokens, np.where(step > 0, bounds[step - 1] + rank, -1), list(map(slice, bounds[:-1], bounds[1:]))
