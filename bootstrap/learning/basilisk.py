"""Basilisk (Thelen and Riloff 2002)."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from bootstrap.learning.bootstrapper import DIGITS, Bootstrapper, Proposal, best_first, rlogf
from patterns.corpus import Floats, Ints, Mask

FIRST_POOL = 20
UNIT = 2**40  # Sums of logarithms are kept as integers, so that the order of the additions cannot decide a tie.


class Basilisk(Bootstrapper):
    def __init__(
        self, matrix: csr_array, seeds: Sequence[Sequence[int]], allowed: Mask | None = None, scoring: str = "diff"
    ) -> None:
        self.uses_diff = scoring == "diff" and len(seeds) > 1
        self.log_sums = np.zeros((len(seeds), matrix.shape[1]), np.int64)
        self.log_of_next = (np.log2(np.arange(matrix.shape[1] + 1) + 1) * UNIT).round().astype(np.int64)
        super().__init__(matrix, seeds, allowed)

    def members_changed(self, category: int, patterns: Ints, before: Ints) -> None:
        change = self.log_of_next[self.members[category, patterns]] - self.log_of_next[before]
        np.add.at(self.log_sums[category], self.words_of.rows(patterns), np.repeat(change, self.size[patterns]))

    def propose(self, category: int, cycle: int) -> Proposal:
        patterns = self.productive(category)
        scores = rlogf(self.members[category, patterns], self.size[patterns])
        pool = patterns[best_first(patterns, scores, FIRST_POOL + cycle)]
        extracted = np.zeros(len(self.owner), bool)
        extracted[self.words_of.rows(pool)] = True
        words = np.flatnonzero(extracted)
        words = words[self.eligible(category, words)]
        score = self.diff(words, category) if self.uses_diff else self.avglog(words, category)
        return Proposal(words, score.round(DIGITS), pool)

    def avglog(self, words: Ints, category: int) -> Floats:
        """AvgLog = the mean of log2(F + 1) over all patterns that extract the word."""
        return self.log_sums[category, words] / (self.patterns_of.sizes[words] * UNIT)

    def diff(self, words: Ints, category: int) -> Floats:
        """diff = AvgLog in this category, less the best AvgLog in any other."""
        sums = self.log_sums.take(words, axis=1)
        sums[category] = 0
        return self.avglog(words, category) - sums.max(axis=0) / (self.patterns_of.sizes[words] * UNIT)
