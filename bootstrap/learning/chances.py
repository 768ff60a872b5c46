"""From a word's standing to the chance that a reviewer accepts it: by the seeds alone, and then by the labels."""

import numpy as np

from bootstrap.learning.growth import Group
from bootstrap.learning.regression import fit_correction
from bootstrap.learning.space import Space
from bootstrap.vectors import unit_rows
from patterns.corpus import Floats, Mask

# The log odds at no standing, for each unit of it, and for each unit of the seeds' own, as fitted over many categories.
# The further its seeds stand out, the narrower a category is, and the higher its bar.
BASE, SLOPE, NARROWNESS = 0.4, 1.15, 0.65
ORDINARY, STEEPER = 1, 3  # However broad a category, a word under 1 has shown nothing, so its odds fall fast.
LONE_SEED = 4  # a usual height, for a seed that has no other to be judged by
# How little the labels may move the base, the slope and each direction of the space: the inverse of a prior's variance.
BASE_PENALTY, SLOPE_PENALTY, DIRECTION_PENALTY = 1, 10, 0.3


def seed_height(space: Space, group: Group) -> float:
    """How far a typical seed stands above an ordinary word, when it is judged by the other seeds."""
    if len(group.points) < 2:
        return LONE_SEED
    total = group.points.sum(axis=0)
    everyone = space.points @ unit_rows(total)
    own = (group.points * unit_rows(total - group.points)).sum(axis=1)
    return float((np.median(own) - np.median(everyone)) / max(everyone.std(), 1e-6))


def prior_log_odds(scores: Floats, height: float) -> Floats:
    return BASE + SLOPE * scores - NARROWNESS * height - STEEPER * (ORDINARY - scores).clip(0)


def with_labels(space: Space, log_odds: Floats, points: Floats, own_log_odds: Floats, accepted: Mask) -> Floats:
    """The last three describe the labelled words. Each moves its neighbours, the more so if it was a surprise."""
    centre = own_log_odds.mean()
    features = np.column_stack([np.ones(len(points)), own_log_odds - centre, points])
    penalty = np.repeat([BASE_PENALTY, SLOPE_PENALTY, DIRECTION_PENALTY], [1, 1, points.shape[1]])
    weights = fit_correction(own_log_odds, features, accepted, penalty)
    return log_odds + weights[0] + weights[1] * (log_odds - centre) + space.points @ weights[2:].astype(np.float32)
