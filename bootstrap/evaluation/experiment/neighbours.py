"""k-NN as TiMBL does it by default: the overlap metric, gain-ratio weights, and a vote at the nearest distance.

Comparing each test row with each training row would take hours, so this searches sets of matching features.
"""

import numpy as np
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score

from patterns.corpus import Floats, Ints, Mask


def gain_ratios(rows: Ints, labels: Mask) -> Floats:
    return np.array([mutual_info_score(labels, column) / (entropy(np.bincount(column)) or 1) for column in rows.T])


def nearest_vote(train: Ints, labels: Mask, test: Ints) -> Mask:
    """A tied vote is no."""
    weights = gain_ratios(train, labels)
    order = [feature for feature in np.argsort(-weights, kind="stable") if weights[feature] > 0]
    columns, distance = np.vstack([train, test]).T.astype(np.int64), np.full(len(test), np.inf)
    votes, answers = np.append(np.where(labels, 1, -1), np.zeros(len(test))), np.zeros(len(test), bool)

    def search(depth: int, rows: Ints, group: Ints, missed: float) -> None:
        """Rows of one group agree on each feature so far, but for those whose weights add up to `missed`."""
        is_known = rows < len(train)
        is_open = ~is_known & (distance[(rows - len(train)).clip(0)] > missed)
        mixed = (np.bincount(group, is_known) > 0) & (np.bincount(group, is_open) > 0)
        keep = mixed[group] & (is_known | is_open)
        rows, group, is_open = rows[keep], group[keep], is_open[keep]
        if len(rows) and depth == len(order):
            distance[rows[is_open] - len(train)] = missed
            answers[rows[is_open] - len(train)] = np.bincount(group, votes[rows])[group[is_open]] > 0
        elif len(rows):
            values = columns[order[depth], rows]
            search(depth + 1, rows, np.unique(group * (values.max() + 1) + values, return_inverse=True)[1], missed)
            search(depth + 1, rows, group, missed + weights[order[depth]])

    search(0, np.arange(len(votes)), np.zeros(len(votes), np.int64), 0.0)
    return answers
