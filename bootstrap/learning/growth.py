"""The bootstrapping loop: members pick patterns, patterns and vectors score the words, and the best become members."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from bootstrap.learning.categories import family_of
from bootstrap.learning.space import Space
from bootstrap.lexicon.entry import Entry
from bootstrap.vectors import unit_rows
from patterns.corpus import Floats, Ints, Mask

RECRUITS = (2, 5)  # for each seed, in each round. Further rounds drift.
MOST_RECRUITS = 120  # A category with more seeds than this needs none.
RECRUITED_ABOVE = 1.5  # standard deviations above an ordinary word
SEED_WEIGHT = 2  # of a seed's patterns, where a recruit's have 1
CONTEXT_SHARE = 0.6  # of the context vectors in what the corpus alone says. The patterns have the rest.
JARGON_HANDICAP = 0.5  # A word that the encoders hardly know may stand on the corpus alone, less this.
# Past this, what the corpus says of any word is added to its standing and taken from its rivals': "sick" can praise.
OVERRULING, OVERRULING_WEIGHT = 5.5, 1.5
RIVALRY = 0.5  # how much nearness to another category counts against a word


@dataclass
class Group:
    """A category's seeds, in a space."""

    name: str
    seeds: list[Entry]
    points: Floats
    rows: Ints
    """For each seed, or -1."""
    rivalry: float = RIVALRY

    @classmethod
    def of(cls, name: str, seeds: Sequence[Entry], space: Space) -> "Group":
        points = space.place(seeds)
        placed = np.flatnonzero(points.any(axis=1)).tolist()
        return cls(name, list(seeds), points[placed], np.array([space.row_of(seeds[n]) for n in placed], np.int64))


def as_groups(seeds: Sequence[Entry], space: Space) -> list[Group]:
    """Of the seeds whose kind of word the space has."""
    families = set(map(family_of, np.unique(space.index.tags[space.words])))
    own = [seed for seed in seeds if family_of(seed.pos) in families and not seed.negative]
    groups = [Group.of(name, list(same), space) for name, same in groupby(own, lambda seed: seed.category)]
    return [group for group in groups if len(group.points)]


class Standing(NamedTuple):
    """In standard deviations above an ordinary word. Each array has a row for each category."""

    scores: Floats
    by_corpus: Floats
    """By the patterns and contexts alone."""
    nearest: Ints
    """For each word, the nearest of the categories and then the competitors."""


def direction(points: Floats) -> Floats:
    return unit_rows(points.sum(axis=0))


def standardised(scores: Floats) -> Floats:
    return (scores - np.median(scores, axis=-1, keepdims=True)) / scores.std(axis=-1, keepdims=True).clip(1e-6)


class Field(NamedTuple):
    """What is known of the space's words before any is scored."""

    kinds: Mask
    """For each group: which are of a kind that it learns."""
    taken: Mask
    """Seeds and labelled words, which are not recruited."""
    handicaps: Floats
    jargon: Mask


def grow(
    space: Space,
    groups: Sequence[Group],
    competitors: Sequence[Group],
    field: Field,
    rounds: Sequence[int] = RECRUITS,
) -> Standing:
    kinds, taken, handicaps, jargon = field
    to_competitors = np.array([space.points @ direction(group.points) for group in competitors]).reshape(-1, len(taken))
    general = (np.array([group.rivalry for group in competitors])[:, None] * to_competitors).max(axis=0, initial=0)

    def margins(evidence: Floats, general: Floats | float = 0) -> Floats:
        claims = evidence * kinds
        ranked = np.sort(np.pad(claims, ((1, 0), (0, 0))), axis=0)
        rival = np.where(claims == ranked[-1], ranked[-2], ranked[-1]).clip(0)
        return standardised(evidence - np.maximum(RIVALRY * rival, general))

    def weigh(recruits: Sequence[Ints]) -> Standing:
        pairs = list(zip(groups, recruits, strict=True))
        # Seeds and recruits have half of the direction each, however many they are.
        towards = unit_rows(np.array([direction(g.points) + direction(space.points[own]) for g, own in pairs]))
        nearness = towards @ space.points.T
        by_patterns = standardised(np.array([_by_patterns(space, *pair) for pair in pairs]))
        by_contexts = standardised(unit_rows(towards[:, space.contexts]) @ space.points[:, space.contexts].T)
        by_corpus = margins(CONTEXT_SHARE * by_contexts + (1 - CONTEXT_SHARE) * by_patterns)
        surplus = (by_corpus - OVERRULING).clip(0) * OVERRULING_WEIGHT * kinds
        scores = margins(nearness, general) + 2 * surplus - surplus.max(axis=0)
        scores = np.where(jargon, np.maximum(scores - handicaps, by_corpus - JARGON_HANDICAP), scores - handicaps)
        return Standing(scores, by_corpus, np.vstack([nearness, to_competitors]).argmax(axis=0))

    standing = weigh([np.empty(0, int)] * len(groups))
    for each in rounds:
        scores = np.where(kinds & ~taken, standing.scores, -np.inf)
        pools = (scores == scores.max(axis=0)) & (scores > RECRUITED_ABOVE)
        standing = weigh(
            [_recruits(space, *pair, each) for pair in zip(groups, map(np.flatnonzero, pools), strict=True)]
        )
    return standing


def _recruits(space: Space, group: Group, pool: Ints, each: int) -> Ints:
    """Every seed brings its own nearest words afresh, so a category cannot drift to its densest part."""
    each = min(each, MOST_RECRUITS // len(group.points))
    return pool[np.argsort(-group.points @ space.points[pool].T, axis=1, kind="stable")[:, :each].ravel()]


def _by_patterns(space: Space, group: Group, recruits: Ints) -> Floats:
    """A pattern is worth its association with the members, and a word the worth of its patterns, less its own share."""
    weights = np.bincount(recruits, minlength=len(space.words)).astype(np.float32)
    weights[group.rows[group.rows >= 0]] += SEED_WEIGHT
    return (space.association @ (weights @ space.association) - weights).clip(0)
