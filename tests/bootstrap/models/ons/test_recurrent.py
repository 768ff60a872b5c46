import numpy as np
import pytest

from bootstrap.models.ons.recurrent import Recurrent

LENGTHS = np.array([2, 5, 1, 5])


@pytest.fixture
def layer():
    random = np.random.default_rng(0)
    return Recurrent(*(3 * array.astype(float) for array in vars(Recurrent.untrained(4, random)).values()))


def test_two_steps_by_hand():
    """With zero weights each gate is a half, and the candidate is the tanh of the input."""
    from_input = np.zeros((2, 1, 4))
    from_input[:, :, 3] = 1
    layer = Recurrent(from_input, np.zeros((2, 1, 4)), np.zeros((2, 1, 4)))
    outputs, _ = layer.run(np.arctanh([[0.8], [0.4]]), np.array([2]))
    cells = [[0.8 / 2, 0.4 / 4 + 0.8 / 2], [0.8 / 4 + 0.4 / 2, 0.4 / 2]]
    assert outputs == pytest.approx(np.tanh(cells) / 2)


def test_a_sentence_is_read_as_if_alone(layer):
    inputs = np.random.default_rng(1).normal(size=(LENGTHS.sum(), 4))
    alone = [layer.run(part, np.array([len(part)]))[0] for part in np.split(inputs, LENGTHS.cumsum()[:-1])]
    assert layer.run(inputs, LENGTHS)[0] == pytest.approx(np.vstack(alone))


def test_gradients_match_finite_differences(layer):
    inputs, d_outputs = np.random.default_rng(1).normal(size=(2, LENGTHS.sum(), 4))
    outputs, backward = layer.run(inputs, LENGTHS)
    d_inputs, d_weights = backward(d_outputs)
    for array, gradient in zip([inputs, *vars(layer).values()], [d_inputs, *vars(d_weights).values()], strict=True):
        for place in np.ndindex(array.shape):
            array[place] += 1e-7
            change = ((layer.run(inputs, LENGTHS)[0] - outputs) * d_outputs).sum()
            array[place] -= 1e-7
            assert change / 1e-7 == pytest.approx(gradient[place], abs=1e-5)
