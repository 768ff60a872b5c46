"""Values and weights for hashed keys: learned through a sparse matrix, applied with NumPy alone."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from bootstrap.models.word_keys import places_of
from patterns.corpus import Floats, Ints, Mask, hash_rows

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Template = tuple[Any, ...]
"""Columns whose values together make one feature of each row."""

SLOT_BITS = 21  # A key's top bits are its slot in the look-up table, which takes 8 MB.


@dataclass
class KeyedValues:
    keys: Ints
    """Sorted."""
    values: Floats
    """A row for each key, then one for all others."""

    @classmethod
    def of(cls, keys: Ints, values: Floats, default: Floats | float = 0.0) -> KeyedValues:
        """Of a repeated key, the first counts."""
        keys, first = np.unique(keys, return_index=True)
        return cls(keys, np.insert(values[first], len(keys), default, axis=0).astype(np.float16))

    def rows(self, keys: Ints) -> Ints:
        """-1, the last row, for a key that is not there."""
        return places_of(self.keys, keys)

    def look_up(self, keys: Ints) -> Floats:
        return self.values[self.rows(keys)].astype(np.float32)


@dataclass
class Linear:
    keys: Ints
    weights: Floats
    """A row for each key, then one of zeros for the features that have none."""
    bias: Floats

    def scores(self, templates: Iterable[Template]) -> Floats:
        weights = self.weights.astype(np.float32)
        return sum((weights.take(rows, axis=0) for rows in _rows(self.keys, templates)), self.bias)

    @classmethod
    def of(cls, keys: Ints, weights: Floats, bias: Floats) -> Linear:
        return cls(keys, np.insert(weights, len(keys), 0, axis=0).astype(np.float16), bias.astype(np.float32))

    @classmethod
    def logistic(
        cls,
        templates: Sequence[Template],
        labels: Mask,
        c: float,
        weights: Floats | None = None,
        tolerance: float = 1e-3,
    ) -> Linear:
        """Its scores are log odds."""
        from sklearn.linear_model import LogisticRegression

        keys = frequent_keys(templates)
        if not len(keys) or labels.all() or not labels.any():
            odds = (labels.sum() + 1) / ((~labels).sum() + 1)
            return cls.of(np.zeros(1, np.uint64), np.zeros(1), np.log([odds]))
        trust = c * (np.ones(len(labels)) if weights is None else weights)  # scikit-learn is renaming its C.
        model = LogisticRegression(max_iter=1000, tol=tolerance).fit(matrix(keys, templates), labels, trust)
        return cls.of(keys, model.coef_[0], model.intercept_)


def frequent_keys(templates: Iterable[Template], among: Mask | slice = slice(None), least: int = 2) -> Ints:
    """The features seen often enough among these rows. Where two would share a slot, the more frequent stays."""
    found = [np.unique(hashes[among], return_counts=True) for hashes in _hashes(templates)]
    keys, counts = map(np.concatenate, zip(*found, strict=True))
    keys = keys[np.argsort(-counts, kind="stable")[: (counts >= least).sum()]]
    return keys[np.unique(_slots(keys), return_index=True)[1]]


def matrix(keys: Ints, templates: Iterable[Template]) -> csr_array:
    from scipy.sparse import csr_array

    columns = np.stack(list(_rows(keys, templates)), axis=1)
    known = columns < len(keys)
    bounds = np.append(0, known.sum(axis=1).cumsum()).astype(np.int32)
    return csr_array((np.ones(bounds[-1], np.float32), columns[known], bounds), shape=(len(columns), len(keys)))


def _hashes(templates: Iterable[Template]) -> Iterable[Ints]:
    for number, columns in enumerate(templates):
        yield hash_rows(np.full(len(columns[0]), number), *columns)


def _slots(keys: Ints) -> Ints:
    return (keys >> np.uint64(64 - SLOT_BITS)).view(np.int64)


def _rows(keys: Ints, templates: Iterable[Template]) -> Iterable[Ints]:
    """A table look-up is several times faster than a binary search."""
    table = np.zeros(1 << SLOT_BITS, np.int32)
    table[_slots(keys)] = np.arange(len(keys))
    for hashes in _hashes(templates):
        rows = table.take(_slots(hashes))
        yield np.where(keys.take(rows) == hashes, rows, np.int32(len(keys)))
