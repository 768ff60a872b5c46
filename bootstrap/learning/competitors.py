"""Competing categories for a user who gave none."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from bootstrap.learning.categories import family_of
from bootstrap.learning.growth import Group, direction
from bootstrap.learning.space import Space
from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.seeds import read_bundled

# A competitor is a part of the user's category if this share of the seeds lie so many standard deviations its way.
SHARED_SEEDS, WITHIN = 0.4, 2.5
POLES = ("good things", "bad things")
CLEARLY = 1.5  # standard deviations toward a pole


def as_groups(seeds: Sequence[Entry], space: Space) -> list[Group]:
    """Of the seeds whose kind of word the space has."""
    families = set(map(family_of, np.unique(space.index.tags[space.words])))
    own = [seed for seed in seeds if family_of(seed.pos) in families and not seed.negative]
    groups = [Group.of(name, list(same), space) for name, same in groupby(own, lambda seed: seed.category)]
    return [group for group in groups if len(group.points)]


def general_competitors(space: Space, wanted: Sequence[Group]) -> list[Group]:
    """The bundled categories, less those that overlap one of the user's."""
    names, words = {group.name.lower() for group in wanted}, {seed.term for group in wanted for seed in group.seeds}
    names |= set(POLES) if any(is_two_sided(space, group) for group in wanted) else set()
    bundled = read_bundled("competitors", space.index.language)

    def overlaps(general: Group) -> bool:
        towards = direction(general.points)
        everyone = space.points @ towards
        bar = np.median(everyone) + WITHIN * everyone.std()
        return any(np.mean(group.points @ towards > bar) >= SHARED_SEEDS for group in wanted)

    general = as_groups([seed for seed in bundled if seed.term not in words and seed.category not in names], space)
    return [group for group in general if not overlaps(group)]


def is_two_sided(space: Space, group: Group) -> bool:
    """Whether its seeds are both good and bad things, as those of feelings and morals are."""
    poles = as_groups([s for s in read_bundled("competitors", space.index.language) if s.category in POLES], space)
    if len(poles) < len(POLES):
        return False
    axis = direction(poles[0].points) - direction(poles[1].points)
    leaning = group.points @ axis / max((space.points @ axis).std(), 1e-6)
    return bool(min(leaning.max(), -leaning.min()) > CLEARLY)
