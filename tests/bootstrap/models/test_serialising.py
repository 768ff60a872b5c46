from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pytest

from bootstrap.lexicon.entry import Entry
from bootstrap.models.serialising import FORMAT, load_model, save_model
from patterns.corpus import Floats
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import load_arrays, save_arrays


class Layer(NamedTuple):
    weights: Floats
    scale: float


@dataclass
class Stack:
    first: Layer
    second: Layer | None


@dataclass
class Nested:
    stack: Stack
    spare: Layer | None
    entries: list[Entry]
    names: dict[int, str]
    scratch: str = field(default="", metadata={"stored": False})


MODEL = Nested(
    Stack(Layer(np.eye(2, dtype=np.float32), 0.5), None),
    Layer(np.arange(3.0), 2.0),
    [Entry("bad faith", "subjective", "NOUN", strength="strong"), Entry("naïve", "subjective")],
    {2**63: "<subj> said"},
    "not stored",
)


def test_a_nested_model_comes_back_whole(tmp_path):
    save_model(path := tmp_path / "model.npz", MODEL)
    loaded = load_model(path, Nested)
    for ours, original in ((loaded.stack.first, MODEL.stack.first), (loaded.spare, MODEL.spare)):
        np.testing.assert_array_equal(ours.weights, original.weights, strict=True)
        assert ours.scale == original.scale
    assert (loaded.stack.second, loaded.entries, loaded.names, loaded.scratch) == (None, MODEL.entries, MODEL.names, "")


def test_a_newer_format_is_refused(tmp_path):
    save_model(path := tmp_path / "model.npz", MODEL)
    save_arrays(path, load_arrays(path) | {"format": FORMAT + 1})
    with pytest.raises(LexbootError, match=rf"has format {FORMAT + 1}.*Upgrade"):
        load_model(path, Nested)
