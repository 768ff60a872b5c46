"""Why a word of the corpus is in no category, found by going through the learner's conditions in its order."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bootstrap.learning.categories import FAMILIES, Category, match_seeds
from bootstrap.learning.results import Learned
from bootstrap.learning.vocabulary import set_terms
from bootstrap.runs.run import Run

KINDS = {"NOUN": "common noun", "PROPN": "name", "ADJ": "adjective", "VERB": "verb", "ADV": "adverb"}
SEEDS_SHOWN = 4
NEAR = 0.05  # the least score of a word that is near a category


class Reason(NamedTuple):
    category: str
    """The one that came nearest to taking it."""
    verdict: str
    reason: str


class NotLearned:
    def __init__(self, run: Run) -> None:
        self.run, self.index, self.settings = run, run.index, run.task.settings
        seeds = [*run.task.seeds, *run.task.clue_seeds(*run.task.added_lists)]
        self.categories = match_seeds(self.index, seeds, run.labels(), self.settings.phrases)

    @cached_property
    def learned(self) -> Learned:
        """Learned again, since a run's folder keeps nothing about the words that it left out."""
        return self.run.learn(self.run.labels())

    def of(self, word: int, listed_in: Collection[str] = ()) -> list[Reason]:
        """For each category that the word is near, apart from those that have it. Failing all, the one best reason."""
        index, pos = self.index, self.index.pos[word]
        terms = False if self.settings.algorithm else set_terms(index)
        fitting = [c for c in self.categories if c.kinds(index, terms)[word] and c.name.lower() not in listed_in]
        if listed_in:
            return [] if self.settings.algorithm or not fitting else self._by_score(word, fitting, or_best=False)
        if not fitting:
            kind = "term" if index.is_phrase[word] and pos != "PROPN" else KINDS[pos]
            reason = f"No category learns {kind}s. A seed such as {index.words[word]}/{pos} would change that."
            return [Reason("", "part of speech", reason)]
        if all(word in category.negative for category in fitting):
            return [Reason(fitting[0].name, "rejected", "It is a negative seed.")]
        if index.counts[word] < (self.settings.min_count or 1):
            return [Reason("", "rare", f"It is too rare for --min-count {self.settings.min_count}.")]
        for candidate in self.learned.candidates:
            if (candidate.term, candidate.pos) == (index.words[word], pos):
                return [Reason(candidate.category, "pending", "It is not in the sheet, but a resume would add it.")]
        fitting = [category for category in fitting if word not in category.negative]
        return [self._by_patterns(word, fitting)] if self.settings.algorithm else self._by_score(word, fitting)

    def _by_patterns(self, word: int, categories: list[Category]) -> Reason:
        index = self.index
        patterns = index.extractions[:, [word]].nonzero()[0]
        patterns = patterns[index.is_autoslog[patterns] | (index.pos[word] not in FAMILIES["NOUN"])]
        shared = {}
        for category in categories:
            added = [index.number(c.term, c.pos) for c in self.learned.candidates if c.category == category.name]
            members = index.extractions[patterns][:, [*category.positives, *added]]
            shared[category.name] = np.count_nonzero(np.diff(members.indptr))
        name = max(shared, key=shared.__getitem__)
        if not shared[name]:
            return Reason("", "no pattern", "No pattern that extracts it also extracts a word of a category.")
        reason = f"{shared[name]:,} of its {len(patterns):,} patterns extract {name} words too, but it was never among "
        return Reason(name, "below the cut", reason + "the best five of a cycle.")

    def _by_score(self, word: int, categories: list[Category], or_best: bool = True) -> list[Reason]:
        scores = {c.name: own[word] for c in categories if (own := self.learned.affinity.get(c.name)) is not None}
        best_first = sorted((name for name in scores if scores[name]), key=scores.__getitem__, reverse=True)
        if not best_first and or_best:
            if self.index.counts[word] == 1 and self.settings.min_count is None:
                return [Reason("", "rare", "It is too rare to be scored. Try --min-count 1, or make it a seed.")]
            reason = "It was not scored: it is too rare, or looks like a fragment, a misspelling or a tagging error."
            return [Reason("", "rare", reason)]
        near = [name for name in best_first if scores[name] >= NEAR] or best_first[:or_best]
        return [self._in_category(word, name) for name in near]

    def _in_category(self, word: int, name: str) -> Reason:
        scores, listed = self.learned.affinity[name], self.learned.candidates
        cut = [c.weight for c in listed if c.category == name]
        reason = f"It scored {scores[word]:.3f}, which ranks {(scores > scores[word]).sum() + 1:,} of "
        reason += f"{np.count_nonzero(scores):,}" + (f"; the list ends at {cut[-1]:.3f}." if cut else ".")
        key = self.index.words[word], self.index.pos[word]
        if owner := next((c.category for c in listed if (c.term, c.pos) == key and c.category != name), None):
            return Reason(name, "competitor", f"It went to {owner}, which it is likelier to belong to. {reason}")
        if rival := self._nearest_rival(word, name):
            return Reason(name, "competitor", f"It is nearer to the competing category {rival}. {reason}")
        return Reason(name, "below the cut", f"It is below the cut. {reason}")

    def _nearest_rival(self, word: int, category: str) -> str | None:
        name = self.learned.nearest[category].get(word)
        examples = [seed.term for seed in self.learned.competitors if seed.category == name]
        return f"“{name}” ({', '.join(examples[:SEEDS_SHOWN])})" if examples else None
