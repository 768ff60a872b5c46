"""The seeds' opposites by a prefix. They share the seeds' contexts, but "certainty" is no kind of uncertainty."""

import numpy as np

from bootstrap.learning.competitors import is_two_sided
from bootstrap.learning.growth import Group
from bootstrap.learning.space import Space
from patterns.corpus import Mask


def opposites(space: Space, group: Group) -> Mask:
    """None in a two-sided category: obedience and disobedience are both matters of authority."""
    index = space.index
    if is_two_sided(space, group):
        return np.zeros(len(space.words), bool)
    spellings = {
        other
        for seed in group.seeds
        for prefix in index.language.negating_prefixes
        for other in (prefix + seed.term, seed.term.removeprefix(prefix))
        if other != seed.term
    }
    return np.isin(space.words, [word for other in spellings for word in index.spellings.get(other, ())])
