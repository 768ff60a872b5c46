"""The chain of Wiebe and Riloff (2005): rules, patterns learned from their labels, Naive Bayes and self-training."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bootstrap.models.sentences.features import SentenceFeatures, look_up
from patterns.autoslog.relevance import relevance
from patterns.corpus import Floats, Ints

SUBJECTIVE, OBJECTIVE, UNKNOWN = 1, -1, 0
LEAST_FREQUENCY = 5  # This and the next two are the published thresholds on a pattern's F and P.
LEAST_SUBJECTIVE_P = 0.95
MOST_OBJECTIVE_P = 0.15
COUNTED = ("strong", "weak", "pronouns", "modals", "adjectives", "cardinals", "adverbs")
LEVELS = 3  # none, one, and two or more


def rules(seen: SentenceFeatures, subjective_patterns: Floats | int = 0, objective_patterns: Floats | int = 0) -> Ints:
    strong, weak = seen.counts["strong"] + subjective_patterns, seen.counts["weak"]
    strong_nearby = seen.neighbour(strong, -1) + seen.neighbour(strong, 1)
    weak_in_all = seen.neighbour(weak, -1) + weak + seen.neighbour(weak, 1)
    objective = (strong == 0) & (((strong_nearby <= 1) & (weak_in_all <= 2)) | (objective_patterns > 0))
    return np.select([strong >= 2, objective], [SUBJECTIVE, OBJECTIVE], UNKNOWN)


class Patterns(NamedTuple):
    """AutoSlog-TS's subjective and objective patterns, sorted by key."""

    keys: Ints
    frequency: Ints
    p: Floats

    @classmethod
    def learn(cls, seen: SentenceFeatures, labels: Ints) -> Patterns:
        keys, pattern = np.unique(seen.patterns.key, return_inverse=True)
        label = labels[seen.patterns.sentence]
        frequency, p, _ = relevance(
            *(np.bincount(pattern[label == side], minlength=len(keys)) for side in (SUBJECTIVE, OBJECTIVE))
        )
        kept = (frequency >= LEAST_FREQUENCY) & ((p >= LEAST_SUBJECTIVE_P) | (p <= MOST_OBJECTIVE_P))
        return cls(keys[kept], frequency[kept], p[kept])

    @property
    def labels(self) -> Ints:
        return np.where(self.p >= LEAST_SUBJECTIVE_P, SUBJECTIVE, OBJECTIVE)

    def sides(self, seen: SentenceFeatures) -> Floats:
        """For each occurrence of any pattern: subjective, objective or unknown."""
        return look_up(self.keys, self.labels, seen.patterns.key, UNKNOWN)

    def counts(self, seen: SentenceFeatures) -> tuple[Floats, Floats]:
        sides = self.sides(seen)
        return seen.total(seen.patterns, sides == SUBJECTIVE), seen.total(seen.patterns, sides == OBJECTIVE)


@dataclass
class Round:
    """What one set of labelled sentences teaches."""

    patterns: Patterns
    log_prior: float
    log_ratios: Floats
    """Naive Bayes: for each feature and level, log P(level | subjective) - log P(level | objective)."""

    @classmethod
    def learn(cls, seen: SentenceFeatures, labels: Ints, patterns: Patterns) -> Round:
        levels = _levels(seen, patterns)

        def log_likelihoods(side: int) -> Floats:
            own = levels[:, labels == side]
            counts = 1 + np.stack([(own == level).sum(axis=1) for level in range(LEVELS)], axis=1)
            return np.log(counts / counts.sum(axis=1, keepdims=True))

        log_prior = float(np.log((1 + np.sum(labels == SUBJECTIVE)) / (1 + np.sum(labels == OBJECTIVE))))
        return cls(patterns, log_prior, log_likelihoods(SUBJECTIVE) - log_likelihoods(OBJECTIVE))

    def rules(self, seen: SentenceFeatures) -> Ints:
        return rules(seen, *self.patterns.counts(seen))

    def log_odds(self, seen: SentenceFeatures) -> Floats:
        total = np.full(len(seen), self.log_prior)
        for ratios, levels in zip(self.log_ratios, _levels(seen, self.patterns), strict=True):
            total += np.append(ratios, 0)[levels]  # A neighbour that does not exist says nothing.
        return total


def learn_chain(seen: SentenceFeatures) -> tuple[Round, Round]:
    """The first round, from the rules' labels, and the self-trained one."""
    labels = rules(seen)
    first = Round.learn(seen, labels, Patterns.learn(seen, labels))
    labels = most_confident_half(first.log_odds(seen))
    return first, Round.learn(seen, labels, Patterns.learn(seen, labels))


def most_confident_half(log_odds: Floats) -> Ints:
    """A tie goes to the earlier sentence."""
    labels = np.where(log_odds > 0, SUBJECTIVE, OBJECTIVE)
    labels[np.argsort(-abs(log_odds), kind="stable")[len(labels) // 2 :]] = UNKNOWN
    return labels


def _levels(seen: SentenceFeatures, patterns: Patterns) -> Ints:
    """A row for each count in the current, previous and next sentence. -1 is past the edge of the document."""
    counts = [*(seen.counts[name] for name in COUNTED), *patterns.counts(seen)]
    capped = [np.minimum(count, LEVELS - 1).astype(np.int8) for count in counts]
    return np.stack([seen.neighbour(count, offset, -1) for offset in (0, -1, 1) for count in capped])
