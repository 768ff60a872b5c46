"""From a word's standing to the chance that a reviewer accepts it: by the seeds alone, and then by the labels."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, eye_array, hstack

from bootstrap.learning.growth import Group
from bootstrap.learning.regression import fit_correction
from bootstrap.learning.space import Space
from bootstrap.lexicon.entry import Entry
from bootstrap.vectors import unit_rows
from patterns.corpus import Floats, Mask

# The log odds at no standing, for each unit of it, and for each unit of the seeds' own, as fitted over many categories.
# The further its seeds stand out, the narrower a category is, and the higher its bar.
BASE, SLOPE, NARROWNESS = 0.4, 1.15, 0.65
ORDINARY, STEEPER = 1, 3  # However broad a category, a word under 1 has shown nothing, so its odds fall fast.
LONE_SEED = 4  # a usual height, for a seed that has no other to be judged by
# How little the labels may move the base, the slope, each direction of the space and each stem: inverse variances.
PENALTIES = (1, 10, 0.35, 0.5)
STEM = 5  # Letters. A verdict on "decline" tells of "declining" too.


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


def with_labels(space: Space, log_odds: Floats, judged: Sequence[Entry], before: Floats, accepted: Mask) -> Floats:
    """`before` has the judged words' own log odds. Each moves its neighbours, the more so if it was a surprise."""
    stems = {stem: number for number, stem in enumerate(dict.fromkeys(entry.term[:STEM].lower() for entry in judged))}
    own_stem = [stems[entry.term[:STEM].lower()] for entry in judged]
    centre, points = before.mean(), space.place(judged)
    dense = np.column_stack([np.ones(len(points)), before - centre, points])
    features = hstack([csr_array(dense), eye_array(len(stems), format="csr")[own_stem]], "csr")
    penalty = np.repeat(PENALTIES, [1, 1, points.shape[1], len(stems)])
    (base, slope), directions, by_stem = np.split(
        fit_correction(before, features, accepted, penalty), [2, dense.shape[1]]
    )
    stem = [stems.get(space.index.words[word][:STEM].lower(), -1) for word in space.words.tolist()]
    return (
        log_odds
        + base
        + slope * (log_odds - centre)
        + space.points @ directions.astype(np.float32)
        + np.append(by_stem, 0)[stem]
    )
