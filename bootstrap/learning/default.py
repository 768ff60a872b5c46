"""Our own learner, for the categories of one family of words. docs/methods.md gives the reason for each step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bootstrap.learning.bootstrapper import WORDS_PER_CYCLE
from bootstrap.learning.categories import FAMILIES, Category
from bootstrap.learning.competitors import as_groups, discovered_competitors, general_competitors
from bootstrap.learning.evidence import Found, describe
from bootstrap.learning.growth import Cores, Group, direction, grow_cores
from bootstrap.learning.published import run_published
from bootstrap.learning.ranking import chance_of_belonging, rank
from bootstrap.learning.results import Learned, Settings
from bootstrap.learning.space import Space
from bootstrap.learning.strength import suggest_strength
from bootstrap.learning.vocabulary import dictionary, presentable
from bootstrap.lexicon.entry import Entry
from bootstrap.vectors import WordVectors
from patterns.autoslog.index import Index
from patterns.corpus import Floats, Mask
from patterns.parsers import Parser

SMALL_VOCABULARY = 4_000  # With fewer recurring words than this, those seen once are needed too.
LARGEST_VOCABULARY = 30_000
VOTING_CYCLES = 30
VOTING_COUNT = 3
VOTE = 0.3
USED_UP = 0.15  # Words less likely than this to belong would only pad the list.
STRAY_SEED = 0.2

Votes = dict[int, dict[str, int]]


@dataclass(frozen=True)
class Recipe:
    """The learner's parts, which benchmarks/lexicons.py takes out one at a time."""

    contexts: bool = True
    clean_vocabulary: bool = True
    general_competitors: bool = True
    discovered_competitors: bool = True
    voters: tuple[str, ...] = ("basilisk", "metaboot")
    widen: bool = True


@dataclass
class Ranking:
    space: Space
    group: Group
    chances: Floats
    votes: Votes


class DefaultLearner:
    def __init__(
        self, index: Index, vectors: WordVectors | None, recipe: Recipe | None = None, parser: Parser | None = None
    ) -> None:
        self.index, self.vectors, self.recipe = index, vectors, recipe or Recipe()
        self.parser = parser or Parser(language_code=index.language.code)
        self._spaces: dict[tuple[bytes, int | None], Space] = {}

    def learn(
        self, categories: Sequence[Category], settings: Settings, competitors: Sequence[Entry] | None, learned: Learned
    ) -> None:
        """Add to `learned`. Competitors are found if none are given."""
        # Names would distort the space of a category that has none, so each kind of category has its own.
        by_space: dict[Space | None, list[int]] = {}
        for number, category in enumerate(categories):
            by_space.setdefault(self._space(category, settings), []).append(number)
        for number in by_space.pop(None, ()):
            learned.stopped[categories[number].name] = "the corpus has too few words of its kind"
        rankings: dict[int, Ranking] = {}
        for space, numbers in by_space.items():
            assert space
            rankings |= self._rank(space, categories, numbers, settings, competitors, learned)

        chances = np.zeros((len(categories), len(self.index.words)))
        for number, ranking in rankings.items():
            chances[number, ranking.space.words] = ranking.chances
        owner = chances.argmax(axis=0)
        known = (self.index.words[word].lower() for category in categories for word in category.positives)
        owner[[same for word in known for same in self.index.spellings[word]]] = -1  # as a name or as a noun
        for number, ranking in sorted(rankings.items()):
            self._list(categories[number], ranking, owner == number, settings.cycles, learned)
            name = categories[number].name
            learned.affinity[name] = learned.affinity.get(name, 0) + chances[number]

    def _rank(
        self,
        space: Space,
        categories: Sequence[Category],
        numbers: Sequence[int],
        settings: Settings,
        competitors: Sequence[Entry] | None,
        learned: Learned,
    ) -> dict[int, Ranking]:
        family = categories[0].family
        wanted = [self._group(category, space) for category in categories]
        if competitors is None:
            rivals = self._competitors(space, family, wanted)
        else:
            rivals = as_groups(competitors, space, family)
        listed = {seed.category for seed in learned.competitors}
        learned.competitors += [seed for group in rivals if group.name not in listed for seed in group.seeds]

        groups = [*wanted, *rivals]
        cores = grow_cores(space.points, groups, space.rows_of([w for c in categories for w in c.negatives]))
        votes = self._votes(categories, numbers, rivals, space, settings)
        rankings = {}
        for number in numbers:
            category = categories[number]
            against = space.place([self.index.words[word] for word in category.negatives], *FAMILIES[family])
            scores, seed_height = rank(space.points, groups, cores, number, against, self.recipe.widen)
            for word, voters in votes[number].items():
                scores[space.rows_of([word])] += VOTE * len(voters)
            chances = chance_of_belonging(scores, seed_height)
            for rival in () if competitors is None else rivals:
                chances[rival.rows] = 0  # The user has said that these belong elsewhere.
            rankings[number] = Ranking(space, wanted[number], chances, votes[number])
            learned.nearest.setdefault(category.name, {}).update(
                zip(space.words.tolist(), (groups[nearest].name for nearest in cores.nearest.tolist()), strict=True)
            )
            if not category.labels:  # Once there are labels, they say more than any one seed does.
                learned.warnings += _stray_seeds(category, space, cores, number)
        return rankings

    def _list(self, category: Category, ranking: Ranking, owned: Mask, cycles: int, learned: Learned) -> None:
        space, chances, limit = ranking.space, ranking.chances, WORDS_PER_CYCLE * cycles
        judged = np.isin(space.words, [word for word in category.labels if word not in category.seeds])
        offered = owned[space.words] & ~np.isin(space.words, category.negatives) & ~judged & (chances >= USED_UP)
        order = np.argsort(-chances, kind="stable")
        learned.stopped[category.name] = (
            f"finished {cycles} cycles"
            if np.count_nonzero(offered) >= limit
            else f"used up: no further word has a score of {USED_UP} or more"
        )
        # Reviewed words come first, so that the reviewer goes on from where the labels end.
        rows = np.concatenate([order[judged[order]], order[offered[order]][:limit]])

        strengths = suggest_strength(space, category.family, ranking.group, rows, chances[rows])
        found = []
        for place, (word, chance) in enumerate(zip(space.words[rows].tolist(), chances[rows].tolist(), strict=True)):
            cycle = place // WORDS_PER_CYCLE + 1
            found_by = {"vectors": cycle} | ranking.votes.get(word, {})
            found.append(Found(word, chance, cycle, found_by, None, strengths[place]))
        seeds = space.place([self.index.words[word] for word in category.seeds], *FAMILIES[category.family])
        points = np.vstack([seeds, space.points[rows]])
        points[len(seeds) :][np.isin(space.words[rows], category.negatives)] = 0  # A rejected word brings in none.
        learned.candidates += describe(self.index, category, found, points)

    def _space(self, category: Category, settings: Settings) -> Space | None:
        kinds = category.kinds(self.index)
        key = (np.packbits(kinds).tobytes(), settings.min_count)
        if key not in self._spaces:
            counts = self.index.counts
            usable = kinds & (counts >= (settings.min_count or 1))
            if self.recipe.clean_vocabulary:
                usable = presentable(self.index, usable, dictionary(self.parser) if self.vectors else None)
            if settings.min_count is None and np.count_nonzero(usable & (counts > 1)) >= SMALL_VOCABULARY:
                usable &= counts > 1
            words = np.flatnonzero(usable)
            words = np.sort(words[np.argsort(-counts[words], kind="stable")[:LARGEST_VOCABULARY]])
            if len(words) < 3:
                return None
            self._spaces[key] = Space(self.index, words, self.vectors, self.recipe.contexts)
        return self._spaces[key]

    def _group(self, category: Category, space: Space) -> Group:
        seeds = [Entry(self.index.words[word].lower(), category.name) for word in category.positives]
        return Group.of(category.name, seeds + category.absent, space, *FAMILIES[category.family])

    def _competitors(self, space: Space, family: str, wanted: Sequence[Group]) -> list[Group]:
        rivals = general_competitors(space, family, wanted) if self.recipe.general_competitors else []
        if self.recipe.discovered_competitors:
            rivals += discovered_competitors(space, family, wanted, rivals)
        return rivals

    def _votes(
        self,
        categories: Sequence[Category],
        numbers: Sequence[int],
        rivals: Sequence[Group],
        space: Space,
        settings: Settings,
    ) -> dict[int, Votes]:
        """For the categories with these numbers: which published algorithms find each word early on, and when."""
        own = [categories[number] for number in numbers]
        competing = [c for c in categories if c not in own]
        competing += [replace(own[0], seeds=space.words[g.rows].tolist(), negative=[], labels={}) for g in rivals]
        votes: dict[int, Votes] = {number: {} for number in numbers}
        for algorithm in self.recipe.voters:
            # Meta-Bootstrapping has no diff, so competitors would cost time and change little.
            players = [*own, *(competing if algorithm == "basilisk" else ())]
            cycles = min(VOTING_CYCLES, settings.cycles)
            growth = run_published(self.index, players, algorithm, cycles, settings.scoring, VOTING_COUNT)
            for word, player, cycle, _, _ in growth.additions:
                if player < len(own):
                    votes[numbers[player]].setdefault(word, {})[algorithm] = cycle + 1
        return votes


def _stray_seeds(category: Category, space: Space, cores: Cores, number: int) -> list[str]:
    words = [space.index.words[word] for word in category.seeds]
    if len(words) < 4:
        return []
    fit = space.place(words, *FAMILIES[category.family]) @ direction(space.points[cores.members[number]])
    return [
        f"The seed {word!r} pulls away from the other {category.name} seeds in this corpus. Consider dropping it."
        for word, own in zip(words, fit, strict=True)
        if own and own < STRAY_SEED * np.median(fit)
    ]
