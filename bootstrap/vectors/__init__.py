"""Pretrained encoders. Whatever needs word vectors is handed a `WordVectors`, or None to do without."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from patterns.corpus import Floats


class WordVectors(Protocol):
    def __call__(self, words: Sequence[str]) -> Floats:
        """A unit row for each word, which tells what it is about."""

    def views(self, words: Sequence[str], family: str) -> dict[str, Floats]:
        """Every kind of unit row that it has for these nouns, adjectives, verbs or adverbs. The last tells most."""

    def everyday_words(self) -> list[str]:
        """Those that any text may hold, which a model should know beyond its own corpus."""


def unit_rows(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
