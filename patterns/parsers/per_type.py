"""Work that depends on the word alone, done once for each distinct word."""

from collections.abc import Callable
from typing import Any

import numpy as np

from patterns.corpus import Ints, hash_rows


class PerType:
    """A function of some token attributes, computed only for the combinations that it has not met."""

    def __init__(self, compute: Callable[..., Any]) -> None:
        self.compute = compute
        self.rows: dict[int, int] = {}
        self.results: Any = None

    def __call__(self, *columns: Ints) -> Any:
        rows = self.rows_of(*columns)
        return self.results[rows]

    def rows_of(self, *columns: Ints) -> Ints:
        keys, first, inverse = np.unique(hash_rows(*columns), return_index=True, return_inverse=True)
        known = len(self.rows)
        rows = np.array([self.rows.setdefault(key, len(self.rows)) for key in keys.tolist()])
        if len(self.rows) > known:
            fresh = self.compute(*(column[first[rows >= known]] for column in columns))
            self.results = np.concatenate([self.results, fresh]) if known else fresh
        return rows[inverse]
