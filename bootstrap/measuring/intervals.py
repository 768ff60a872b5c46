"""95% intervals for a group's rates, by resampling its documents: words come in bursts, so they are not independent."""

import numpy as np

from patterns.corpus import Floats

RESAMPLES = 1000
TAILS = (0.025, 0.975)
FEWEST_WITH_MATCHES = 10  # With fewer such documents, many resamples have none, and say nothing of the upper bound.


def ratio_intervals(amounts: Floats, sizes: Floats, are_counts: bool = True) -> tuple[Floats, Floats]:
    """The bounds of each column's sum over the sum of the sizes. A row is a document. They are NaN for just one.

    This is the studentised bootstrap. Plain percentiles are too narrow for the skewed counts of small groups.
    """
    if (n := len(sizes)) < 2 or not sizes.sum():
        return np.full(amounts.shape[1], np.nan), np.full(amounts.shape[1], np.nan)
    ratio = amounts.sum(axis=0) / sizes.sum()
    residuals = amounts - ratio * sizes[:, None]
    error = np.sqrt((residuals**2).sum(axis=0)) / sizes.sum()

    picks = np.random.default_rng(0).integers(0, n, (RESAMPLES, n)) + n * np.arange(RESAMPLES)[:, None]
    times = np.bincount(picks.ravel(), minlength=RESAMPLES * n).reshape(RESAMPLES, n).astype(float)
    size = (times @ sizes).clip(1e-9)[:, None]
    shift = times @ residuals / size
    squares = (
        times @ residuals**2
        - 2 * shift * (times @ (residuals * sizes[:, None]))
        + shift**2 * (times @ sizes**2)[:, None]
    )
    low, high = np.quantile(shift * size / np.sqrt(squares.clip(1e-12)), TAILS[::-1], axis=0)
    low, high = ratio - low * error, ratio - high * error
    if not are_counts:
        return low.clip(-1), high.clip(max=1)
    with_matches = np.count_nonzero(amounts, axis=0)
    if (sparse := with_matches < FEWEST_WITH_MATCHES).any():
        exact = _poisson_bounds(with_matches, amounts, sizes.sum())
        low, high = np.where(sparse, exact[0], low), np.where(sparse, exact[1], high)
    return low.clip(0), high


def _poisson_bounds(with_matches: Floats, amounts: Floats, size: float) -> tuple[Floats, Floats]:
    """A gamma interval for a sum of a few bursts. The upper bound allows for one burst more."""
    from scipy.special import gammaincinv

    total, squares = amounts.sum(axis=0), (amounts**2).sum(axis=0)
    burst = np.where(with_matches, total / with_matches.clip(1), 1)
    low = gammaincinv((total**2 / squares.clip(1e-12)).clip(1e-9), TAILS[0]) * squares / total.clip(1e-12)
    total, squares = total + burst, squares + burst**2
    return low / size, gammaincinv(total**2 / squares, TAILS[1]) * squares / total / size
