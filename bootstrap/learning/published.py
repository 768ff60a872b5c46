"""The published algorithms, run on an index as their papers describe."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from bootstrap.learning.basilisk import Basilisk
from bootstrap.learning.bootstrapper import Growth
from bootstrap.learning.categories import Category
from bootstrap.learning.metaboot import MetaBootstrapping
from patterns.autoslog.index import Index
from patterns.corpus import Ints


def run_published(
    index: Index, categories: Sequence[Category], algorithm: str, cycles: int, scoring: str, min_count: int
) -> Growth:
    """For categories of one family. Words and patterns are numbered as in the index."""
    allowed = np.array([category.kinds(index) for category in categories]) & (index.counts >= min_count)
    seeds, taken = [], set()
    for row, category in zip(allowed, categories, strict=True):
        row[category.negatives] = False
        seeds.append([word for word in category.positives if word not in taken])
        taken.update(seeds[-1])
    words = np.union1d(np.flatnonzero(allowed.any(axis=0)), list(taken)).astype(np.int64)
    matrix, patterns = _informative(index, words, nouns=bool(categories[0].tags & {"NOUN", "PROPN"}))
    local = [np.searchsorted(words, own).tolist() for own in seeds]
    if algorithm == "basilisk":
        growth = Basilisk(matrix, local, allowed[:, words], scoring).grow(cycles)
    else:
        growth = MetaBootstrapping(matrix, local, allowed[:, words]).grow(cycles)
    growth.additions = [a._replace(word=int(words[a.word]), patterns=patterns[a.patterns]) for a in growth.additions]
    return growth


def _informative(index: Index, words: Ints, nouns: bool) -> tuple[csr_array, Ints]:
    matrix = index.extractions[:, words]
    patterns = np.flatnonzero((np.diff(matrix.indptr) > 0) & (index.is_autoslog | (not nouns)))
    return matrix[patterns], patterns
