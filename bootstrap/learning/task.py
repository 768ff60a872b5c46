"""What to learn, and from what text."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from threadpoolctl import threadpool_limits

from bootstrap.learning.categories import seed_terms
from bootstrap.learning.learner import Learner, NoSeedsError
from bootstrap.learning.results import Learned, Settings
from bootstrap.lexicon.entry import ANY_POS, Entry, Key, dictionary_entry
from bootstrap.lexicon.matching import TermMatcher
from bootstrap.lexicon.seeds import read_bundled
from bootstrap.vectors import WordVectors
from patterns.autoslog.index import Index
from patterns.autoslog.source import TextSource
from patterns.languages import Language


@dataclass
class Task:
    source: TextSource
    seeds: list[Entry]
    vectors: WordVectors | None
    settings: Settings = field(default_factory=Settings)
    competitors: list[Entry] | None = None
    """The user's own competing categories. None has the default learner find some."""
    added_lists: list[str] = field(default_factory=list)
    """Bundled seed lists that training has added. Each is learned apart from the others, by the default learner."""

    @cached_property
    def index(self) -> Index:
        return self.source.index(seed_terms(self.seeds), self.settings.phrases and bool(self.settings.algorithm))

    @cached_property
    def learner(self) -> Learner:
        return Learner(self.index, self.vectors, self.source.pipeline.parser)

    @cached_property
    def dictionary(self) -> list[Entry]:
        """Those seeds that came from a dictionary, as it has them. They stay in the lexicon, beside their lemmas."""
        return [dictionary_entry(seed) for seed in self.seeds if seed.pos == ANY_POS and not seed.negative]

    @cached_property
    def absent_entries(self) -> list[str]:
        """By spelling, since the index has neither closed classes nor every phrase."""
        matcher, pipeline = TermMatcher(self.dictionary), self.source.pipeline
        documents = () if self.source.extractions else self.source.documents()
        seen = set[int]().union(*pipeline.map_unparsed(partial(_entries_in, matcher, pipeline.language), documents))
        return list(dict.fromkeys(entry.term for number, entry in enumerate(self.dictionary) if number not in seen))

    def bundled(self, *names: str) -> list[Entry]:
        return [seed for name in names for seed in read_bundled(name, self.source.pipeline.language)]

    def clue_category(self, name: str) -> str:
        """A bundled category steps aside for one of the user's that has its name."""
        taken = {seed.category.lower() for seed in self.seeds}
        while name in taken:
            name += "-clues"
        return name

    def clue_seeds(self, *names: str) -> list[Entry]:
        return [replace(seed, category=self.clue_category(seed.category)) for seed in self.bundled(*names)]

    def learn(self, labels: Mapping[Key, str], competitors: Sequence[Entry] | None = None) -> Learned:
        """`competitors` stand in if the task has none of its own."""
        rivals = competitors if self.competitors is None else self.competitors
        if self.added_lists:
            self.learner.default  # noqa: B018 (It may fetch a model, which only this thread should do.)
        with threadpool_limits(1, "blas"), ThreadPoolExecutor(1) as other_core:
            clues = [other_core.submit(self._learn_clues, name, labels) for name in self.added_lists[:1]]
            learned = self.learner.learn(self.seeds, self.settings, labels, rivals)
            later = [self._learn_clues(name, labels) for name in self.added_lists[1:]]
            extras = [*(future.result() for future in clues), *later]
        if self.dictionary:
            learned.seed_words += self.dictionary
            learned.missing += self.absent_entries
            learned.rare, learned.astray = [], []  # Among hundreds of entries, these are no fault.
        learned.clue_categories |= {seed.category for seed in self.clue_seeds(*self.added_lists)}
        for extra in extras:
            learned.candidates += extra.candidates
            learned.seed_words += extra.seed_words
            learned.stopped |= extra.stopped
            learned.affinity |= extra.affinity
            learned.nearest |= extra.nearest
            learned.points |= extra.points
        return learned

    def _learn_clues(self, name: str, labels: Mapping[Key, str]) -> Learned:
        try:
            return self.learner.learn(self.clue_seeds(name), Settings(), labels)
        except NoSeedsError:
            return Learned()  # The user did not choose these seeds, and training says what a small corpus lacks.


def _entries_in(matcher: TermMatcher, language: Language, texts: list[str]) -> set[int]:
    return set(matcher.find(matcher.splitter(language)(texts)).entry.tolist())
