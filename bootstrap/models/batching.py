"""Batches for the networks, in which every sentence costs as much as the batch's longest."""

import numpy as np

from patterns.corpus import Ints


def by_length(lengths: Ints, size: int, random: np.random.Generator | None = None, jitter: float = 0.0) -> list[Ints]:
    """Sentences of like length go together. With `random`, lengths blur by the share `jitter` and batches are mixed."""
    order = np.argsort(lengths * (random.uniform(1 - jitter, 1 + jitter, len(lengths)) if random else 1), kind="stable")
    found: list[Ints] = [order[first : first + size] for first in range(0, len(order), size)]
    return [found[n] for n in random.permutation(len(found))] if random else found
