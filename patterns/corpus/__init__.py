"""Documents, and their Universal Dependencies parse as columns."""

from patterns.corpus.arrays import (
    Floats,
    Ints,
    Mask,
    climb,
    first_child,
    has_child,
    hash_rows,
    join,
    long_hashes,
    ranges,
    starts_of,
)
from patterns.corpus.columns import Corpus, Document, Token

__all__ = [
    "Corpus",
    "Document",
    "Floats",
    "Ints",
    "Mask",
    "Token",
    "climb",
    "first_child",
    "has_child",
    "hash_rows",
    "join",
    "long_hashes",
    "ranges",
    "starts_of",
]
