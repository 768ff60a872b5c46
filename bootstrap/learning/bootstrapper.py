"""What the bootstrapping algorithms share: growing lexicons over a pattern × word matrix."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from patterns.corpus import Floats, Ints, Mask, ranges

WORDS_PER_CYCLE = 5
FREE = -1  # the owner of a word that is in no lexicon
DIGITS = 9  # Scores that agree to this many decimals are a tie.


class Addition(NamedTuple):
    word: int
    category: int
    cycle: int
    score: float
    patterns: Ints
    """The chosen patterns that extracted it."""


class Proposal(NamedTuple):
    """One category's candidates in one cycle."""

    words: Ints
    scores: Floats
    patterns: Ints


@dataclass
class Growth:
    additions: list[Addition] = field(default_factory=list)
    exhausted: dict[int, int] = field(default_factory=dict)
    """The categories that ran out of candidates, with the number of cycles that they lasted."""


def rlogf(members: Ints, size: Ints) -> Floats:
    """RlogF = F/N * log2(F), for patterns that extract N distinct words, of which F (at least 1) are members."""
    return (members / size * np.log2(members)).round(DIGITS)


def best_first(items: Ints, scores: Floats, limit: int) -> Ints:
    """Positions of the best scores. A tie goes to the lower item, which is the one that the corpus has first."""
    close = (
        np.flatnonzero(scores >= np.partition(scores, -limit)[-limit])
        if len(scores) > limit
        else np.arange(len(scores))
    )
    return close[np.lexsort((items[close], -scores[close]))[:limit]]


class Adjacency:
    """The rows of a sparse matrix, read without the overhead of SciPy's indexing."""

    def __init__(self, matrix: csr_array) -> None:
        self.starts, self.columns = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int64)
        self.sizes = np.diff(self.starts)

    def row(self, number: int) -> Ints:
        return self.columns[self.starts[number] : self.starts[number + 1]]

    def rows(self, numbers: Ints) -> Ints:
        """The rows end to end. `sizes[numbers]` are their lengths."""
        return self.columns[ranges(self.starts[numbers], self.sizes[numbers])]


class Bootstrapper:
    """Each word belongs to at most one category, and stays there."""

    def __init__(self, matrix: csr_array, seeds: Sequence[Sequence[int]], allowed: Mask | None = None) -> None:
        """`allowed` says, for each category and word, whether the category may learn it."""
        self.words_of, self.patterns_of = Adjacency(matrix), Adjacency(matrix.T.tocsr())
        self.size = self.words_of.sizes
        """N: for each pattern, the distinct words that it extracts."""
        self.members = np.zeros((len(seeds), matrix.shape[0]), np.int32)
        """F: for each category and pattern, those that are in the lexicon."""
        self.free = self.size.copy()
        """Those that are in no lexicon."""
        self.fired = [np.empty(0, np.int64) for _ in seeds]
        """For each category, the patterns with F > 0."""
        self.owner = np.full(matrix.shape[1], FREE)
        self.growth = Growth()
        self.allowed = np.ones((len(seeds), matrix.shape[1]), bool) if allowed is None else allowed
        for category, words in enumerate(seeds):
            self.add(category, np.array(words, np.int64))

    def eligible(self, category: int, words: Ints) -> Mask:
        return (self.owner[words] == FREE) & self.allowed[category, words]

    def add(self, category: int, words: Ints) -> None:
        self.owner[words] = category
        patterns, gains = np.unique(self.patterns_of.rows(words), return_counts=True)
        self.free[patterns] -= gains
        before = self.members[category, patterns]
        self.members[category, patterns] += gains
        self.fired[category] = np.concatenate([self.fired[category], patterns[before == 0]])
        self.members_changed(category, patterns, before)

    def members_changed(self, category: int, patterns: Ints, before: Ints) -> None:
        """For algorithms that keep scores up to date."""

    def productive(self, category: int) -> Ints:
        """The patterns that extract a member, leaving out those whose words are all in a lexicon already."""
        self.fired[category] = self.fired[category][self.free[self.fired[category]] > 0]
        return self.fired[category]

    def propose(self, category: int, cycle: int) -> Proposal:
        raise NotImplementedError

    def grow(self, cycles: int) -> Growth:
        for cycle in range(cycles):
            alive = [category for category in range(len(self.members)) if category not in self.growth.exhausted]
            proposals = {category: self.propose(category, cycle) for category in alive}
            self.growth.exhausted |= {c: cycle for c, proposal in proposals.items() if not len(proposal.words)}
            if len(self.growth.exhausted) == len(self.members):
                break
            self._settle(proposals, cycle)
        return self.growth

    def _settle(self, proposals: dict[int, Proposal], cycle: int) -> None:
        """Each category takes its best words. A clash goes to the higher score, then to the earlier category."""
        claims: list[tuple[float, int, int]] = []
        for category, (words, scores, _) in proposals.items():
            best = best_first(words, scores, WORDS_PER_CYCLE * len(proposals))
            claims += zip((-scores[best]).tolist(), words[best].tolist(), [category] * len(best), strict=True)
        won: dict[int, list[tuple[int, float]]] = {category: [] for category in proposals}
        taken = set()
        for score, word, category in sorted(claims):
            if word not in taken and len(won[category]) < WORDS_PER_CYCLE:
                taken.add(word)
                won[category].append((word, -score))
        chosen = np.zeros(len(self.size), bool)
        for category, scored in won.items():
            chosen[proposals[category].patterns] = True
            for word, score in scored:
                patterns = self.patterns_of.row(word)
                self.growth.additions.append(Addition(word, category, cycle, score, patterns[chosen[patterns]]))
            chosen[proposals[category].patterns] = False
            self.add(category, np.array([word for word, _ in scored], np.int64))
