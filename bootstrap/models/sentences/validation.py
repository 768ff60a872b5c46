"""Cross-validation: how much to trust the labels, and whether they help at all."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from sklearn.metrics import f1_score

from bootstrap.learning.regression import fit_correction
from patterns.corpus import Floats, Ints, Mask
from patterns.runtime.progress import log

FOLDS = 5
BELIEVED = 0.2  # Log odds between the classes, or 55 to 45. Chosen on held-out parts of CheckThat's training files.


def validated_weights(
    prior: Floats, table: Any, wanted: Mask, document: Ints, penalties: Sequence[Floats]
) -> Floats | None:
    """What to add to the `prior` weights, with the threshold in the first, the bias. None if the labels do harm.

    The weights are drawn towards the prior or, where the labels mean something else by "subjective", towards 0.
    """
    start, choices = table @ prior, list(product((1, 0), penalties))
    groups = np.unique(document, return_inverse=True)[1] if len(set(document)) >= FOLDS else np.arange(len(wanted))
    fold = np.random.default_rng(0).permutation(groups.max() + 1)[groups] % FOLDS
    held_out = np.outer([kept for kept, _ in choices], start)
    for test in (fold == number for number in np.unique(fold)):
        train, rest = table[~test], table[test]
        for own, (kept, penalty) in zip(held_out, choices, strict=True):
            own[test] += rest @ fit_correction(kept * start[~test], train, wanted[~test], penalty)
    best = int(np.argmin((np.logaddexp(0, held_out) - wanted * held_out).sum(axis=1)))

    def macro_f(log_odds: Floats) -> float:
        return float(f1_score(wanted, log_odds > 0, average="macro", zero_division=0))

    # Beyond a little, the labels' share of subjective sentences is often an accident of their sampling.
    imbalance = np.log(((~wanted).sum() + 1) / (wanted.sum() + 1))
    shift = imbalance - imbalance.clip(-BELIEVED, BELIEVED)
    score = macro_f(held_out[best] + shift)
    estimate = f"Cross-validation on {len(wanted):,} labelled sentences gives a macro F of {score:.2f}"
    if score < macro_f(start):
        log.warning(f"{estimate}, under the {macro_f(start):.2f} without labels. They are left unused: give more.")
        return None
    log.info(f"{estimate}, against {macro_f(start):.2f} without labels.")
    kept, penalty = choices[best]
    weights = fit_correction(kept * start, table, wanted, penalty) - (1 - kept) * prior
    weights[0] += shift
    return weights
