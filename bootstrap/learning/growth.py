"""Categories that grow side by side in the word space, each taking only what is nearer to it than to any other."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bootstrap.learning.space import Space
from bootstrap.lexicon.entry import Entry
from bootstrap.vectors import unit_rows
from patterns.corpus import Floats, Ints

CORE_SIZES = (15, 30, 60, 90)
ANCHOR = 0.35  # The seeds' lasting share in a category's direction, which is what keeps it from drifting.


@dataclass
class Group:
    """A category's seeds, in a space."""

    name: str
    seeds: list[Entry]
    points: Floats
    rows: Ints
    """Those seeds that are words of the space."""

    @classmethod
    def of(cls, name: str, seeds: Sequence[Entry], space: Space, *tags: str) -> "Group":
        words = [seed.term for seed in seeds]
        return cls(
            name, list(seeds), space.place(words, *tags), space.rows_of([space.index.look_up(w, *tags) for w in words])
        )


@dataclass
class Cores:
    directions: Floats
    """A unit row for each group."""
    members: list[Ints]
    """For each group, the rows that it is surest of, apart from its seeds."""
    nearest: Ints
    """For each row of the space, the nearest group."""


def direction(points: Floats) -> Floats:
    return unit_rows(points.sum(axis=0, keepdims=True))[0]


def anchored(seeds: Floats, members: Floats) -> Floats:
    return direction(np.array([ANCHOR * direction(seeds), (1 - ANCHOR) * direction(members)]))


def grow_cores(points: Floats, groups: Sequence[Group], excluded: Ints | None = None) -> Cores:
    """Basilisk's diff, with similarity in place of AvgLog. Each round chooses afresh, so an early mistake can leave."""
    directions = np.array([direction(group.points) for group in groups])
    free = np.ones(len(points), bool)
    free[np.concatenate([group.rows for group in groups] + ([] if excluded is None else [excluded]))] = False
    for size in CORE_SIZES:
        similarity = points @ directions.T
        nearest = similarity.argmax(axis=1)
        top = np.sort(np.pad(similarity, ((0, 0), (1, 0))), axis=1)[:, -2:]
        diff = top[:, 1] - top[:, 0]
        members: list[Ints] = []
        for number in range(len(groups)):
            own = np.flatnonzero((nearest == number) & free & (diff > 0))
            members.append(own[np.argsort(-diff[own], kind="stable")[:size]])
        directions = np.array([anchored(g.points, points[own]) for g, own in zip(groups, members, strict=True)])
    return Cores(directions, members, nearest)
