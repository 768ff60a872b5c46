"""Competing categories for a user who gave none: general ones grown in the corpus, and the corpus's own clusters."""

import warnings
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from sklearn.cluster import KMeans

from bootstrap.learning.categories import FAMILIES, family_of
from bootstrap.learning.growth import Group, anchored, direction, grow_cores
from bootstrap.learning.space import Space
from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.seeds import read_bundled
from bootstrap.vectors import unit_rows
from patterns.corpus import Floats

SEEDS_EACH = 8
CLUSTERS = 30
CLUSTERED_WORDS = 2_000
WORDS_PER_CLUSTER = 60
# Similarities between a competitor and one of the user's categories.
SAME = 0.7
SAME_IF_NEAREST = 0.25
UNRELATED = 0.02
NOVEL = 0.3


def as_groups(seeds: Sequence[Entry], space: Space, family: str) -> list[Group]:
    own = [seed for seed in seeds if family_of(seed.pos) == family and not seed.negative]
    groups = [Group.of(name, list(same), space, *FAMILIES[family]) for name, same in groupby(own, lambda s: s.category)]
    return [group for group in groups if group.points.any()]


def general_competitors(space: Space, family: str, wanted: Sequence[Group]) -> list[Group]:
    """The bundled categories, less those that are one of the user's under another name."""
    general = as_groups(read_bundled("competitors", space.index.language), space, family)
    if not general:
        return []
    directions = grow_cores(space.points, general).directions
    meanings = np.array([_meaning(space, group, family) for group in general])
    keep = np.ones(len(general), bool)
    for group in wanted:
        similarity = directions @ _neighbourhood(space, group, 30)
        keep &= similarity < SAME
        # In one corpus "guerrilla" may share its contexts with "army", so the closest kin is judged by meaning alone.
        kin = int((meanings @ _meaning(space, group, family)).argmax())
        keep[kin] &= similarity[kin] < SAME_IF_NEAREST
    names, words = {group.name.lower() for group in wanted}, {seed.term for group in wanted for seed in group.seeds}
    kept = [seed for group, stays in zip(general, keep, strict=True) if stays for seed in group.seeds]
    return as_groups([s for s in kept if s.term not in words and s.category not in names], space, family)


def discovered_competitors(space: Space, family: str, wanted: Sequence[Group], known: Sequence[Group]) -> list[Group]:
    """Clusters unrelated to the user's categories. A related one may be a part of a broad category, so it stays out."""
    n_clusters = min(CLUSTERS, len(space.words) // WORDS_PER_CLUSTER)
    if n_clusters < 2:
        return []
    counts = space.index.counts[space.words]
    # Rare words would form clusters of their own, with nothing in common but their rarity.
    frequent = np.sort(np.argsort(-counts, kind="stable")[:CLUSTERED_WORDS])
    weights = np.log1p(counts)
    with warnings.catch_warnings(action="ignore"):  # It warns of points that coincide, which is harmless here.
        clusters = KMeans(n_clusters, init="random", n_init=1, max_iter=12, random_state=0)
        centres = unit_rows(clusters.fit(space.points[frequent], sample_weight=weights[frequent]).cluster_centers_)
    near = np.array([_neighbourhood(space, group, size) for group in wanted for size in (30, 400)])
    keep = (centres @ near.T).max(axis=1) < UNRELATED
    for group in known:
        keep &= centres @ _neighbourhood(space, group, 30) < NOVEL

    groups = []
    for cluster in np.flatnonzero(keep):
        rows = frequent[clusters.labels_ == cluster]
        rows = rows[
            np.argsort(-(space.points[rows] @ centres[cluster]) * weights[rows] ** 0.5, kind="stable")[:SEEDS_EACH]
        ]
        words = [space.index.words[word].lower() for word in space.words[rows]]
        if len(words) == SEEDS_EACH:
            name = f"like {words[0]}"
            seeds = [Entry(word, name, None if family == "NOUN" else family) for word in words]
            groups.append(Group.of(name, seeds, space, *FAMILIES[family]))
    return groups


def _meaning(space: Space, group: Group, family: str) -> Floats:
    return direction(space.meaning([seed.term for seed in group.seeds], *FAMILIES[family]))


def _neighbourhood(space: Space, group: Group, size: int) -> Floats:
    nearest = np.argsort(-space.points @ direction(group.points), kind="stable")[:size]
    return anchored(group.points, space.points[nearest])
