"""From seeds and an index to ranked candidates."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from threadpoolctl import threadpool_limits

from bootstrap.learning.categories import FAMILIES, Category, match_seeds
from bootstrap.learning.default import DefaultLearner
from bootstrap.learning.evidence import Found, describe
from bootstrap.learning.published import run_published
from bootstrap.learning.results import Learned, Settings
from bootstrap.lexicon.entry import Entry, Key
from bootstrap.vectors import WordVectors
from patterns.autoslog.index import Index
from patterns.parsers import Parser
from patterns.runtime.errors import LexbootError

RARE_SEED = 3  # A seed that occurs less often has too few patterns to teach much.


class Learner:
    """It keeps what depends on the corpus alone, so that learning again from new labels is quick."""

    def __init__(self, index: Index, vectors: WordVectors | None, parser: Parser | None = None) -> None:
        self.index, self.vectors, self.parser = index, vectors, parser

    @cached_property
    def default(self) -> DefaultLearner:
        return DefaultLearner(self.index, self.vectors, parser=self.parser)

    def learn(
        self,
        seeds: Sequence[Entry],
        settings: Settings,
        labels: Mapping[Key, str] | None = None,
        competitors: Sequence[Entry] | None = None,
    ) -> Learned:
        categories = match_seeds(self.index, seeds, labels or {}, settings.phrases)
        learned = self._about_seeds(categories)
        if settings.algorithm:
            for family in FAMILIES:
                parts = [category.of_family(family, self.index) for category in categories]
                if own := [part for part in parts if part.positives and part.tags]:
                    self._published(own, settings, learned)
        else:
            with threadpool_limits(1, "blas"):  # so that rounding does not depend on the number of cores
                self.default.learn([c for c in categories if c.positives], settings, competitors, learned)

        places = {name: place for place, name in enumerate(dict.fromkeys(seed.category for seed in seeds))}
        reviewed = {(c.name, self.index.words[w], self.index.pos[w]) for c in categories for w in c.labels}
        if settings.algorithm:
            learned.candidates.sort(key=lambda c: (places[c.category], c.cycle))
        else:
            learned.candidates.sort(
                key=lambda c: (places[c.category], (c.category, c.term, c.pos) not in reviewed, -c.weight)
            )
        return learned

    def _about_seeds(self, categories: Sequence[Category]) -> Learned:
        index, learned = self.index, Learned()
        for category in categories:
            learned.seed_words += [Entry(index.words[w], category.name, index.pos[w]) for w in category.seeds]
            learned.seed_words += category.absent
            learned.missing += [seed.term for seed in category.absent]
            learned.rare += [index.words[word] for word in category.seeds if index.counts[word] < RARE_SEED]
            if not category.positives:
                learned.stopped[category.name] = "none of its seeds is in the corpus"
        if not any(category.seeds for category in categories):
            raise NoSeedsError(
                f"None of the seeds occurs in the corpus ({', '.join(learned.missing[:5])}). Choose words from "
                "`bootstrap seeds PATH`, and mark those that are not nouns, as in happy/ADJ."
            )
        return learned

    def _published(self, categories: Sequence[Category], settings: Settings, learned: Learned) -> None:
        algorithm = settings.algorithm or ""
        growth = run_published(
            self.index, categories, algorithm, settings.cycles, settings.scoring, settings.min_count or 1
        )
        for number, category in enumerate(categories):
            found = [
                Found(a.word, a.score, a.cycle + 1, {algorithm: a.cycle + 1}, a.patterns)
                for a in growth.additions
                if a.category == number
            ]
            learned.candidates += describe(self.index, category, found)
            learned.stopped[category.name] = (
                f"used up: no pattern extracts a new word after {growth.exhausted[number]} cycles"
                if number in growth.exhausted
                else f"finished {settings.cycles} cycles"
            )


class NoSeedsError(LexbootError):
    pass
