"""Which learned words are alike."""

from collections.abc import Sequence

import numpy as np

from bootstrap.learning.results import Learned
from bootstrap.learning.space import ppmi
from bootstrap.lexicon.entry import Key
from patterns.autoslog.index import Index
from patterns.corpus import Floats


def similarities(keys: Sequence[Key], learned: Learned, index: Index) -> Floats:
    """Cosines in the default learner's space or, for a published algorithm, between the words' patterns."""
    if known := [learned.points[key] for key in keys if key in learned.points]:
        points = np.array([learned.points.get(key, 0 * known[0]) for key in keys])
        return points @ points.T
    words = [index.number(key.term, key.pos) for key in keys]
    found = np.array([word is not None for word in words])
    association = ppmi(index.extractions[:, [word or 0 for word in words]].T.tocsr())
    return (association @ association.T).toarray() * np.outer(found, found)
