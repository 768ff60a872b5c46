"""How AutoSlog-TS scores a pattern."""

from typing import NamedTuple

import numpy as np

from patterns.corpus import Floats, Ints


class Relevance(NamedTuple):
    frequency: Ints
    """F: all occurrences."""
    p: Floats
    """P: the share of them that are relevant."""
    score: Floats
    """P * log2(relevant occurrences)."""


def relevance(relevant: Ints, irrelevant: Ints) -> Relevance:
    """From each pattern's occurrences in the two kinds of text. With no relevant one, P and the score are 0."""
    frequency = relevant + irrelevant
    p = relevant / np.maximum(frequency, 1)
    return Relevance(frequency, p, p * np.log2(np.maximum(relevant, 1)))
