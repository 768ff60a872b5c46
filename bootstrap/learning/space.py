"""Words as points, placed both by what they mean anywhere and by their contexts in this corpus."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array

from bootstrap.vectors import WordVectors, unit_rows
from patterns.autoslog.index import Index
from patterns.corpus import Floats, Ints

DIMENSIONS = 320
CONTEXT_DIMENSIONS = 128
CONTEXT_WEIGHT = 0.8
HALF_TRUST = 5  # With this many contexts, a word's context vector counts half.
SHRINKAGE = 5  # Whitening evens out the directions, but only this far, since the faint ones are noise.


class Space:
    def __init__(self, index: Index, words: Ints, pretrained: WordVectors | None, contexts: bool = True) -> None:
        self.index, self.words, self.pretrained = index, words, pretrained
        self.rows = {word: row for row, word in enumerate(words.tolist())}
        counts = index.extractions[:, words]
        association = ppmi(counts[np.diff(counts.indptr) > 1].T.tocsr())
        own = pretrained([index.words[word] for word in words]) if pretrained else _compress(association)
        self.centre = own.mean(axis=0)
        features = own = own - self.centre
        if contexts:
            around = _context_vectors(association, own)
            n_contexts = np.diff(association.indptr)[:, None].astype(np.float32)
            features = np.hstack(
                [own, (around - around.mean(axis=0)) * CONTEXT_WEIGHT * n_contexts / (n_contexts + HALF_TRUST)]
            )
        variances, axes = np.linalg.eigh(features.T @ features / len(words))
        self.whitening = (axes / np.sqrt(variances.clip(0) + SHRINKAGE * variances.mean() + 1e-12))[:, -DIMENSIONS:]
        self.points = unit_rows(features @ self.whitening)

    def place(self, words: Sequence[str], *tags: str) -> Floats:
        """Points for any words. One that is outside the space goes by its pretrained vector, or else is left out."""
        rows = [self.rows.get(self.index.look_up(word, *tags)) for word in words]
        points = np.zeros((len(words), self.points.shape[1]), np.float32)
        inside = np.array([row is not None for row in rows], bool)
        points[inside] = self.points[[row for row in rows if row is not None]]
        if self.pretrained and not inside.all():
            points[~inside] = self._pretrained([word for word, row in zip(words, rows, strict=True) if row is None])
        return points

    def meaning(self, words: Sequence[str], *tags: str) -> Floats:
        """Points that leave this corpus out of account, if there are pretrained vectors to go by."""
        return self._pretrained(words) if self.pretrained else self.place(words, *tags)

    def _pretrained(self, words: Sequence[str]) -> Floats:
        assert self.pretrained
        return unit_rows((self.pretrained(words) - self.centre) @ self.whitening[: len(self.centre)])

    def rows_of(self, words: Sequence[int | None]) -> Ints:
        return np.array([self.rows[word] for word in words if word in self.rows], np.int64)


def ppmi(counts: csr_array) -> csr_array:
    """Positive pointwise mutual information of word × context counts, with unit rows."""
    pairs = counts.astype(np.float32).log1p().tocoo()
    by_word, by_context = pairs.sum(axis=1), pairs.sum(axis=0) ** 0.75
    information = np.log(pairs.data * by_context.sum() / (by_word[pairs.row] * by_context[pairs.col])).clip(0)
    matrix = csr_array((information, (pairs.row, pairs.col)), shape=counts.shape)
    return (diags_array(np.sqrt((matrix * matrix).sum(axis=1)).clip(1e-6) ** -1) @ matrix).tocsr()


def _context_vectors(association: csr_array, vectors: Floats) -> Floats:
    """For each word, the mean vector of the other words that stand in its contexts."""
    weights = (association @ diags_array(association.sum(axis=0).clip(1e-6) ** -0.5)).tocsr()
    by_context = weights.T.tocsr()
    # A few columns at a time, since there are many more contexts than words.
    everyone = np.hstack([weights @ (by_context @ part) for part in np.array_split(vectors, 8, axis=1)])
    others = everyone - (weights * weights).sum(axis=1)[:, None] * vectors
    return unit_rows(np.where(np.linalg.norm(others, axis=1, keepdims=True) > 1e-4, others, 0)).astype(np.float32)


def _compress(association: csr_array) -> Floats:
    from sklearn.utils.extmath import randomized_svd

    if not min(association.shape):
        return np.zeros((association.shape[0], 1), np.float32)
    left, strengths, _ = randomized_svd(association, CONTEXT_DIMENSIONS, n_iter=3, random_state=0)
    return unit_rows(left * np.sqrt(strengths))
