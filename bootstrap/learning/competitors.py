"""General categories that compete with kinds of thing, so that "army" is not taken for a person."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bootstrap.learning.categories import family_of
from bootstrap.learning.growth import Group, as_groups, direction
from bootstrap.learning.space import Space
from bootstrap.lexicon.seeds import read_bundled

# A competitor is the user's category under another name if this share of its seeds lie so many deviations its way.
SHARED_SEEDS, WITHIN = 0.7, 2.5
GENERAL_RIVALRY = 0.35  # They are less sure rivals than the user's own.


def general_competitors(space: Space, wanted: Sequence[Group]) -> list[Group]:
    """None unless every seed is a noun. A theme such as authority takes in people, events and qualities alike."""
    seeds = [seed for group in wanted for seed in group.seeds]
    if any(family_of(seed.pos) != "NOUN" for seed in seeds):
        return []
    names, words = {group.name.lower() for group in wanted}, {seed.term for seed in seeds}

    def overlaps(general: Group) -> bool:
        towards = direction(general.points)
        everyone = space.points @ towards
        bar = np.median(everyone) + WITHIN * everyone.std()
        return any(np.mean(group.points @ towards > bar) >= SHARED_SEEDS for group in wanted)

    bundled = [s for s in read_bundled("competitors", space.index.language) if s.term not in words]
    general = as_groups([seed for seed in bundled if seed.category not in names], space)
    return [replace(group, rivalry=GENERAL_RIVALRY) for group in general if not overlaps(group)]
