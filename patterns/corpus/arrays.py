"""A few array operations, shared by the code that works on a corpus's columns."""

from collections.abc import Iterable, Sequence
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]


def starts_of(lengths: Sequence[int] | Ints) -> Ints:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The ranges from each start, one after the other."""
    shifts = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    return shifts + np.arange(len(shifts))


def hash_rows(*columns: Ints) -> Ints:
    """One 64-bit number for each row, so that rows can be grouped by a plain sort."""
    hashes = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        hashes = (hashes + column.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
        hashes ^= hashes >> np.uint64(29)
    return hashes


def long_hashes(texts: Iterable[str]) -> Ints:
    """64 bits for each text, the same in every process."""
    encoded = (text.encode(errors="replace") for text in texts)
    return np.array([crc32(text) << 32 | crc32(text[::-1]) for text in encoded], np.uint64)


def join(left: Ints, right: Ints) -> tuple[Ints, Ints]:
    """All index pairs (i, j) with left[i] == right[j]."""
    order = np.argsort(right, kind="stable")
    first, stop = np.searchsorted(right[order], left), np.searchsorted(right[order], left, "right")
    return np.repeat(np.arange(len(left)), stop - first), order[ranges(first, stop - first)]


def first_child(head: Ints, eligible: Mask) -> Ints:
    """For each token, its leftmost dependent among the eligible tokens, or -1."""
    children = np.flatnonzero(eligible)
    children = children[head[children] != children]
    first = np.full(len(head), -1)
    first[head[children]] = len(head)
    np.minimum.at(first, head[children], children)
    return first


def has_child(head: Ints, eligible: Mask) -> Mask:
    """For each token, whether any of its dependents is eligible."""
    children, found = np.flatnonzero(eligible), np.zeros(len(head), bool)
    found[head[children[head[children] != children]]] = True
    return found


def climb(head: Ints, passable: Mask) -> Ints:
    """For each token, the first of itself and its ancestors that is not passable, or else its root."""
    target = np.where(passable, head, np.arange(len(head)))
    for _ in range(len(head).bit_length()):
        target, before = target[target], target
        if np.array_equal(target, before):
            break
    return target
