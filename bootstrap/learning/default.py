"""Our own learner. docs/methods.md gives the reason for each step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bootstrap.learning import growth
from bootstrap.learning.bootstrapper import WORDS_PER_CYCLE
from bootstrap.learning.categories import Category, family_of
from bootstrap.learning.chances import prior_log_odds, seed_height, with_labels
from bootstrap.learning.competitors import general_competitors
from bootstrap.learning.evidence import Found, describe
from bootstrap.learning.growth import Field, Group, as_groups, direction, grow
from bootstrap.learning.opposites import Poles
from bootstrap.learning.regression import sigmoid
from bootstrap.learning.results import Learned, Settings
from bootstrap.learning.space import PARTS, Space
from bootstrap.learning.strength import suggest_strength
from bootstrap.learning.vocabulary import dictionary, handicaps, presentable, set_terms, unlisted, without_rarities
from bootstrap.lexicon.entry import Entry
from bootstrap.vectors import WordVectors
from patterns.autoslog.index import Index
from patterns.corpus import Floats, Ints, Mask
from patterns.parsers import Parser

LARGEST_VOCABULARY = 30_000  # It bounds the encoder's time. Rarer words are mostly typos and names.
USED_UP = 0.1  # Words less likely than this to belong would only pad the list.
STRAY_SEED = 0.2  # A seed is astray if it is this much less like the others than is usual among them.
TELLING = 2  # Standard deviations. `found_by` names the evidence that reaches this.
NEGATIVE_SEED_LOG_ODDS = 2  # A user names a negative seed because it would otherwise look likely.


@dataclass(frozen=True)
class Recipe:
    """The learner's parts, which benchmarks/lexicons.py takes out one at a time."""

    parts: tuple[tuple[str, float], ...] = tuple(PARTS.items())
    rounds: tuple[int, ...] = growth.RECRUITS
    clean_vocabulary: bool = True
    general_competitors: bool = True
    opposites: bool = True
    jargon: bool = True


class DefaultLearner:
    def __init__(
        self, index: Index, vectors: WordVectors | None, recipe: Recipe | None = None, parser: Parser | None = None
    ) -> None:
        self.index, self.vectors, self.recipe = index, vectors, recipe or Recipe()
        self.listed = dictionary(parser or Parser(language_code=index.language.code)) if vectors else None
        self._spaces: dict[tuple[bytes, int | None], Space] = {}

    def learn(
        self, categories: Sequence[Category], settings: Settings, competitors: Sequence[Entry] | None, learned: Learned
    ) -> None:
        """Add to `learned`. Competitors are found if none are given."""
        index, recipe = self.index, self.recipe
        terms = set_terms(index)
        kinds = np.array([category.kinds(index, terms) for category in categories])
        space = self._space(np.logical_or.reduce(kinds), settings)
        groups = [Group.of(c.name, self._founders(c), space) for c in categories] if space else []
        usable = [number for number, group in enumerate(groups) if len(group.points)]
        learned.stopped |= {c.name: "the corpus has too few words of its kind" for c in categories}
        if not space or not usable:
            return
        categories, groups = [categories[n] for n in usable], [groups[n] for n in usable]
        kinds = kinds[usable][:, space.words]

        poles = Poles(space)
        if competitors is None:
            rivals = poles.competitors(groups) if recipe.opposites else []
            if recipe.general_competitors and not any(map(poles.is_two_sided, groups)):
                rivals += general_competitors(space, groups)
        else:
            rivals = as_groups(competitors, space)
        learned.competitors += [seed for group in rivals for seed in group.seeds]
        field = self._field(space, categories, kinds)
        standing = grow(space, groups, rivals, field, recipe.rounds)
        standing.scores[np.array([poles.negated_seeds(group) for group in groups]) & recipe.opposites] /= 2
        chances = np.array(
            [self._chances(space, *own) for own in zip(categories, groups, standing.scores, strict=True)]
        )
        chances *= kinds
        for rival in () if competitors is None else rivals:
            chances[:, rival.rows[rival.rows >= 0]] = 0  # The user has said that these belong elsewhere.

        names = [group.name for group in (*groups, *rivals)]
        nearest = dict(zip(space.words.tolist(), (names[n] for n in standing.nearest.tolist()), strict=True))
        known = self._rows(space, [same for c in categories for w in c.positives for same in self._readings(w)])
        refused = np.array([self._rows(space, category.negatives) for category in categories])
        owner = np.where(known, -1, (chances * ~refused).argmax(axis=0))
        for number, (category, group) in enumerate(zip(categories, groups, strict=True)):
            offered = (owner == number) & ~refused[number] & (chances[number] >= USED_UP)
            rows = self._choose(space, category, chances[number], offered, settings.cycles, learned)
            evidence = {"vectors": standing.scores[number], "patterns": standing.by_corpus[number]}
            self._describe(space, category, group, rows, chances[number], evidence, learned)
            learned.affinity[category.name] = np.zeros(len(index.words))
            learned.affinity[category.name][space.words] = chances[number]
            learned.nearest[category.name] = nearest
            if not category.labels:  # They say more than any one seed does.
                learned.astray += [seed for seed in _stray_seeds(group) if seed not in learned.missing + learned.rare]

    def _field(self, space: Space, categories: Sequence[Category], kinds: Mask) -> Field:
        index, is_unlisted = self.index, unlisted(self.index, space.words, self.listed)
        taken = [same for c in categories for word in c.positives + c.negatives for same in self._readings(word)]
        return Field(
            kinds,
            self._rows(space, taken),
            handicaps(index, space.words, is_unlisted) * self.recipe.clean_vocabulary,
            is_unlisted & ~index.is_phrase[space.words] & self.recipe.jargon,
        )

    def _founders(self, category: Category) -> list[Entry]:
        """The seeds or, where the corpus has none of them, the accepted words."""
        words = [word for word in category.positives if word in category.seeds] or category.positives
        return [Entry(self.index.words[w], category.name, self.index.pos[w]) for w in words] + category.absent

    def _chances(self, space: Space, category: Category, group: Group, scores: Floats) -> Floats:
        log_odds = prior_log_odds(scores, seed_height(space, group))
        if judged := [*category.labels, *(word for word in category.negative if word not in category.labels)]:
            before = np.array([log_odds[space.rows[word]] if word in space.rows else 0.0 for word in judged])
            before[len(category.labels) :] = NEGATIVE_SEED_LOG_ODDS
            words = [Entry(self.index.words[w], "", self.index.pos[w]) for w in judged]
            log_odds = with_labels(space, log_odds, words, before, ~np.isin(judged, category.negatives))
        return sigmoid(log_odds)

    def _choose(
        self, space: Space, category: Category, chances: Floats, offered: Mask, cycles: int, learned: Learned
    ) -> Ints:
        """Reviewed words come first, so that the reviewer goes on from where the labels end."""
        judged = self._rows(space, [word for word in category.labels if word not in category.seeds])
        order, limit = np.argsort(-chances, kind="stable"), WORDS_PER_CYCLE * cycles
        fresh = order[(offered & ~judged)[order]]
        learned.stopped[category.name] = (
            f"finished {cycles} cycles"
            if len(fresh) >= limit
            else f"used up: no further word has a score of {USED_UP} or more"
        )
        return np.concatenate([order[judged[order]], fresh[:limit]])

    def _describe(
        self,
        space: Space,
        category: Category,
        group: Group,
        rows: Ints,
        chances: Floats,
        evidence: Mapping[str, Floats],
        learned: Learned,
    ) -> None:
        found = []
        strengths = suggest_strength(space, group, rows, chances[rows])
        for place, row in enumerate(rows.tolist()):
            cycle = place // WORDS_PER_CYCLE + 1
            telling = [name for name, scores in evidence.items() if scores[row] >= TELLING] or ["vectors"]
            found.append(
                Found(
                    int(space.words[row]),
                    float(chances[row]),
                    cycle,
                    dict.fromkeys(telling, cycle),
                    None,
                    strengths[place],
                )
            )
        seeds = space.place([Entry(self.index.words[w], "", self.index.pos[w]) for w in category.seeds])
        # A rejected word brings in none.
        points = space.points[rows] * ~self._rows(space, category.negatives)[rows, None]
        candidates = describe(self.index, category, found, np.vstack([seeds, points]))
        learned.candidates += candidates
        learned.points |= {c.key: space.points[row] for c, row in zip(candidates, rows.tolist(), strict=True)}

    def _readings(self, word: int) -> list[int]:
        """A seed is not offered again as a name, or a name as a noun."""
        alike = self.index.spellings[self.index.words[word].lower()]
        return [other for other in alike if family_of(self.index.pos[other]) == family_of(self.index.pos[word])]

    @staticmethod
    def _rows(space: Space, words: Sequence[int]) -> Mask:
        return np.isin(space.words, words)

    def _space(self, kinds: Mask, settings: Settings) -> Space | None:
        key = (np.packbits(kinds).tobytes(), settings.min_count)
        if key not in self._spaces:
            counts = self.index.counts
            usable = kinds & (counts >= (settings.min_count or 1))
            if self.recipe.clean_vocabulary:
                usable = presentable(self.index, usable, self.listed)
            words = np.flatnonzero(usable)
            if settings.min_count is None:
                words = words[without_rarities(counts[words])]
            words = np.sort(words[np.argsort(-counts[words], kind="stable")[:LARGEST_VOCABULARY]])
            if len(words) < 3:
                return None
            self._spaces[key] = Space(self.index, words, self.vectors, dict(self.recipe.parts))
        return self._spaces[key]


def _stray_seeds(group: Group) -> list[str]:
    if len(group.points) != len(group.seeds) or len(group.seeds) < 4:
        return []
    fit = np.array([point @ direction(group.points.sum(axis=0, keepdims=True) - point) for point in group.points])
    return [seed.term for seed, own in zip(group.seeds, fit, strict=True) if own < STRAY_SEED * np.median(fit)]
