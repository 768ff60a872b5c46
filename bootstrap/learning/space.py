"""Words as points, placed by what they mean anywhere and by the patterns that extract them in this corpus."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from bootstrap.learning.categories import FAMILIES, as_written, family_of
from bootstrap.lexicon.entry import ANY_POS, Entry
from bootstrap.vectors import WordVectors, unit_rows
from patterns.autoslog.index import Index
from patterns.corpus import Floats, Ints
from patterns.templates.mentions import OPEN_CLASSES

# The weight of each part of a point. A word's topic alone would rank what is related, such as opposites, too high.
PARTS = {"topic": 0.8, "word": 1.0, "kind": 0.8, "static": 1.0, "contexts": 0.7}
DIMENSIONS, CONTEXT_DIMENSIONS = 256, 128  # of a part. More gain nothing, and cost time.
HALF_TRUST = 5  # With this many contexts, a word's context vector counts half.
SHRINKAGE = 5  # Whitening evens out the directions, but only this far, since the faint ones are noise.
FEWEST_ALIKE = 30  # Words of one tag. The mean of fewer is more theirs than the tag's, so it is trusted less.


class Space:
    def __init__(
        self, index: Index, words: Ints, pretrained: WordVectors | None, parts: Mapping[str, float] = PARTS
    ) -> None:
        self.index, self.words, self.pretrained, self.parts = index, words, pretrained, parts
        self.rows = {word: row for row, word in enumerate(words.tolist())}
        counts = index.extractions[:, words]
        self.association = ppmi(counts[np.diff(counts.indptr) > 1].T.tocsr())
        """Word × pattern."""
        tags = index.tags[words]
        if pretrained:
            raw = self._pretrained([index.words[word] for word in words.tolist()], tags)
        else:
            raw = {"kind": _compress(self.association)}
        with ThreadPoolExecutor(len(raw)) as cores:
            fitted = dict(zip(raw, cores.map(partial(whitened, tags, DIMENSIONS), raw.values()), strict=True))
        self.whitenings = {name: whitening for name, (whitening, _) in fitted.items()}
        blocks = {name: block for name, (_, block) in fitted.items()}
        around = _context_vectors(self.association, [*blocks.values()][-1][:, -CONTEXT_DIMENSIONS:])
        n_contexts = np.diff(self.association.indptr)[:, None].astype(np.float32)
        trust = n_contexts / (n_contexts + HALF_TRUST)
        blocks["contexts"] = whitened(tags, CONTEXT_DIMENSIONS, around)[1] * trust
        self.points = self._joined(blocks)
        self.contexts = slice(-blocks["contexts"].shape[1], None)
        """The columns that come from the corpus alone."""

    def row_of(self, entry: Entry) -> int:
        """-1 if it is no word of the space."""
        tags = OPEN_CLASSES if entry.pos == ANY_POS else [entry.pos] if entry.pos else FAMILIES["NOUN"]
        found = [self.index.number(entry.term, tag) for tag in tags] + [self.index.look_up(entry.term, *tags)]
        return next((self.rows[word] for word in found if word in self.rows), -1)

    def place(self, entries: Sequence[Entry]) -> Floats:
        """Points for any words. One that is outside the space goes by its pretrained vectors, or else is zero."""
        rows = np.array([self.row_of(entry) for entry in entries], int)
        points = self.points[rows] * (rows >= 0)[:, None]
        if self.pretrained and (outside := [entries[n] for n in np.flatnonzero(rows < 0).tolist()]):
            tags = np.array([entry.pos or "NOUN" for entry in outside])
            raw = self._pretrained([as_written(entry, self.index.language) for entry in outside], tags)
            placed = self._joined({name: self.whitenings[name](vectors, tags) for name, vectors in raw.items()})
            points[rows < 0, : placed.shape[1]] = placed
        return points

    def _pretrained(self, words: Sequence[str], tags: NDArray[np.str_]) -> dict[str, Floats]:
        assert self.pretrained
        views: dict[str, Floats] = {}
        for rows in (np.flatnonzero(tags == tag) for tag in np.unique(tags)):
            own = self.pretrained.views([words[n] for n in rows.tolist()], family_of(tags[rows[0]]))
            if len(rows) == len(words):  # The tables are large, and copying them costs more than computing with them.
                return own
            views = views or {name: np.empty((len(words), part.shape[1]), part.dtype) for name, part in own.items()}
            for name, part in own.items():
                views[name][rows] = part
        return views

    def _joined(self, blocks: Mapping[str, Floats]) -> Floats:
        return unit_rows(np.hstack([block * self.parts[name] for name, block in blocks.items()]))


class Whitening(NamedTuple):
    """Each part of speech is centred on its own, so that "cruel" can lie beside "cruelty"."""

    means: dict[str, Floats]
    """For each tag, and under "" for all."""
    axes: Floats

    def __call__(self, vectors: Floats, tags: NDArray[np.str_]) -> Floats:
        return unit_rows(_centred(vectors, tags, self.means) @ self.axes)


def whitened(tags: NDArray[np.str_], dimensions: int, vectors: Floats) -> tuple[Whitening, Floats]:
    """The whitening that fits these vectors, and what it makes of them."""
    means = {"": vectors.mean(axis=0)}
    for tag in np.unique(tags):
        own = vectors if (is_own := tags == tag).all() else vectors[is_own]
        means[tag] = means[""] + min(1, len(own) / FEWEST_ALIKE) * (own.mean(axis=0) - means[""])
    centred = _centred(vectors, tags, means)
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    axes = (axes / np.sqrt(variances.clip(0) + SHRINKAGE * variances.mean() + 1e-12))[:, -dimensions:]
    return Whitening(means, axes), unit_rows(centred @ axes)


def _centred(vectors: Floats, tags: NDArray[np.str_], means: Mapping[str, Floats]) -> Floats:
    names, tag = np.unique(tags, return_inverse=True)
    centres = np.array([means.get(name, means[""]) for name in names])[tag]
    return np.subtract(vectors, centres, out=centres)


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
    everyone = np.hstack([weights @ (by_context @ part) for part in np.array_split(vectors, 4, axis=1)])
    others = everyone - (weights * weights).sum(axis=1)[:, None] * vectors
    return unit_rows(np.where(np.linalg.norm(others, axis=1, keepdims=True) > 1e-4, others, 0)).astype(np.float32)


def _compress(association: csr_array) -> Floats:
    from sklearn.utils.extmath import randomized_svd

    if not min(association.shape):
        return np.zeros((association.shape[0], 1), np.float32)
    left, strengths, _ = randomized_svd(association, CONTEXT_DIMENSIONS, n_iter=3, random_state=0)
    return unit_rows(left * np.sqrt(strengths))
