"""Meta-Bootstrapping (Riloff and Jones 1999). `Bootstrapper.grow` is its outer loop."""

import numpy as np

from bootstrap.learning.bootstrapper import DIGITS, FREE, WORDS_PER_CYCLE, Bootstrapper, Proposal, rlogf
from patterns.corpus import Floats, Ints

USUAL_PATTERNS = 10
STOP_BELOW = 0.7
GO_ON_ABOVE = 1.8
MOST_PATTERNS = 20  # Ours. On a large corpus scores never fall to 1.8, and the loop would swallow every noun.


class MetaBootstrapping(Bootstrapper):
    def propose(self, category: int, cycle: int) -> Proposal:
        """A word's reliability is the sum of 1 + 0.01 * score over the chosen patterns that extract it."""
        patterns, scores = self.mutual_bootstrapping(category)
        votes = np.repeat(1 + 0.01 * scores, self.size[patterns])
        reliability = np.bincount(self.words_of.rows(patterns), votes, len(self.owner)).astype(float)
        words = np.flatnonzero(reliability)
        words = words[self.eligible(category, words)]
        return Proposal(words, reliability[words].round(DIGITS), patterns)

    def mutual_bootstrapping(self, category: int) -> tuple[Ints, Floats]:
        """The inner loop: take the best pattern that has something new, believe all that it extracts, and rescore."""
        members, free, is_new = self.members[category].astype(np.int64), self.free.copy(), self.owner == FREE
        score = np.full(len(self.size), -1.0)
        changed = self.productive(category)
        chosen: dict[int, float] = {}
        n_found = 0
        while len(chosen) < MOST_PATTERNS and len(changed):
            score[changed] = np.where(free[changed] > 0, rlogf(members[changed], self.size[changed]), -1)
            best = int(score.argmax())
            poor = score[best] <= GO_ON_ABOVE if len(chosen) >= USUAL_PATTERNS else score[best] < STOP_BELOW
            # Rare seeds give no pattern 0.7, so we stop for a poor score only once the cycle has words to choose from.
            if score[best] < 0 or (poor and n_found >= WORDS_PER_CYCLE):
                break
            chosen[best] = score[best]
            words = self.words_of.row(best)
            words = words[is_new[words]]
            is_new[words] = False
            n_found += int(self.eligible(category, words).sum())
            changed = self.patterns_of.rows(words)
            np.add.at(members, changed, 1)
            np.subtract.at(free, changed, 1)
        return np.array(list(chosen), np.int64), np.array(list(chosen.values()))
