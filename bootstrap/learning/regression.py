"""Logistic regression that corrects given odds, so that a few labels refine a model and cannot wreck it."""

from typing import Any

import numpy as np

from patterns.corpus import Floats, Mask


def sigmoid(log_odds: Floats) -> Floats:
    """SciPy has one, but is too slow to import for applying a model."""
    return 1 / (1 + np.exp(-log_odds.clip(-60, 60)))


def fit_correction(start: Floats, features: Any, wanted: Mask, penalty: Floats) -> Floats:
    """The weights to add to the log odds `start`. scikit-learn takes neither those nor a penalty for each weight."""
    from scipy.optimize import minimize
    from scipy.special import expit

    def loss(weights: Floats) -> tuple[float, Floats]:
        log_odds = start + features @ weights.astype(features.dtype)  # Mixed types would copy the whole table.
        value = np.sum(np.logaddexp(0, log_odds) - wanted * log_odds) + penalty @ weights**2 / 2
        return value, (expit(log_odds) - wanted).astype(features.dtype) @ features + penalty * weights

    return minimize(loss, np.zeros(len(penalty)), jac=True, method="L-BFGS-B", options={"ftol": 1e-7}).x
