"""From a run, and any outside lexicons, to the clues and word scores that the classifiers learn from."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from bootstrap.learning.learner import NoSeedsError
from bootstrap.learning.results import Learned, Settings
from bootstrap.learning.task import Task
from bootstrap.lexicon.entry import ANY_POS, Entry, named_subjective
from bootstrap.models.data import TrainingData, subjective_categories
from bootstrap.models.word_keys import TaggedWord, spelled
from patterns.autoslog.index import Index

NOUN_LIST, OTHER_LIST = "subjective", "subjective-clues"
CONTENT_TAGS = ["NOUN", "VERB", "ADJ", "ADV"]
EVERYDAY_SHARE, EVERYDAY_COUNT = 1 / 2000, 100  # Words as common as "say" are no clues unless a person says so.
LIKELY, SURE = 0.4, 0.85  # The score that makes an unreviewed word a clue: usually, and beside a thorough lexicon.


@dataclass
class Clues:
    vouched: list[Entry]
    """Seeds, reviewed words and outside lexicons."""
    suggested: list[Entry]
    scores: dict[TaggedWord, float]
    """How subjective the learner takes each word of the corpus to be, from 0 to 1."""
    anchors: list[TaggedWord]
    """Seeds and words reviewed as strong. Other words are judged by how often they share a sentence with these."""
    rejected: list[TaggedWord]


def lists_needed(task: Task, learned: Learned) -> list[str]:
    """A run of weapons or places has no subjective nouns yet."""
    own = _own_seeds(task, subjective_categories(task, learned))
    has_nouns = any(seed.pos in (None, "NOUN") and not seed.negative for seed in own)
    return [OTHER_LIST] if has_nouns else [NOUN_LIST, OTHER_LIST]


def as_clues(lexicon: Sequence[Entry]) -> list[Entry]:
    """A lexicon's subjective categories or, if it has none, all of it. A clue that states no strength is weak."""
    chosen = [clue for clue in lexicon if named_subjective(clue.category)] or lexicon
    return [replace(clue, strength=clue.strength or "weak") for clue in chosen]


def gather_clues(data: TrainingData) -> Clues:
    """Where they disagree on a word, the reviewer wins, then the seeds, an outside lexicon and our suggestion."""
    categories, index = data.subjective_categories, data.task.index
    entries = [entry for entry in data.entries if entry.category.lower() in categories]
    seeds = [*_own_seeds(data.task, categories), *data.task.bundled(NOUN_LIST, OTHER_LIST)]

    def words(status: str) -> dict[TaggedWord, str]:
        return {_word(entry): entry.strength or "weak" for entry in entries if entry.status == status}

    accepted = words("accepted")
    rejected = words("rejected").keys() | ({_word(seed) for seed in seeds if seed.negative} - accepted.keys())
    ours = dict.fromkeys([*words("seed"), *(_word(seed) for seed in seeds if not seed.negative)], "strong") | accepted
    ours = {word: strength for word, strength in ours.items() if word not in rejected}
    settled = _with_inflections({*ours, *rejected}, index)
    outside = [piece for clue in data.clues for piece in _without(clue, settled)]
    everyday = np.flatnonzero(index.counts > max(EVERYDAY_SHARE * index.n_tokens, EVERYDAY_COUNT))
    passed_over = {*ours, *rejected, *spelled(index, everyday)}
    unreviewed = [entry for entry in entries if entry.status == "unreviewed" and _word(entry) not in passed_over]
    scores = _scores(data)
    return Clues(
        [*_clues(ours), *outside],
        _clues(_suggestions(unreviewed, scores, outside)),
        scores,
        [word for word, strength in ours.items() if strength == "strong"],
        sorted(rejected),
    )


def _own_seeds(task: Task, categories: set[str]) -> list[Entry]:
    return [seed for seed in task.seeds if seed.category.lower() in categories]


def _word(item: Entry) -> TaggedWord:
    return item.term.lower(), "NOUN" if item.pos in (None, ANY_POS) else item.pos or ""


def _clues(strengths: dict[TaggedWord, str]) -> list[Entry]:
    return [Entry(word, "subjective", pos, strength=strength) for (word, pos), strength in strengths.items()]


def _with_inflections(words: set[TaggedWord], index: Index) -> set[TaggedWord]:
    """Lexicons list some words form by form."""
    readings = ((form, index.words[n].lower(), index.pos[n]) for form, own in index.inflections.items() for n in own)
    return words | {(form, pos) for form, lemma, pos in readings if (lemma, pos) in words}


def _without(clue: Entry, settled: set[TaggedWord]) -> list[Entry]:
    """A clue for any part of speech keeps those on which the run has no opinion."""
    *others, last = clue.words
    tags = [last.pos] if last.pos else CONTENT_TAGS
    left = [tag for tag in tags if (clue.term.lower(), tag) not in settled]
    if left == tags:
        return [clue]
    return [Entry.of_words([*others, last._replace(pos=tag)], clue.category, clue.strength) for tag in left]


def _suggestions(
    unreviewed: list[Entry], scores: dict[TaggedWord, float], outside: list[Entry]
) -> dict[TaggedWord, str]:
    """A lexicon that has most of our surest words is thorough, so a word that it lacks is more doubtful."""
    listed = {(clue.term.lower(), clue.words[-1].pos) for clue in outside}
    strengths = {_word(entry): entry.strength or "weak" for entry in unreviewed}
    new = {word for word in strengths if word not in listed and (word[0], None) not in listed}
    sure = {word for word in strengths if scores.get(word, 0) >= SURE}
    least = SURE if len(sure - new) > len(sure & new) else LIKELY
    return {word: strength for word, strength in strengths.items() if word in new and scores.get(word, 0) >= least}


def _scores(data: TrainingData) -> dict[TaggedWord, float]:
    affinity, categories, index = data.learned.affinity, data.subjective_categories, data.task.index
    if data.task.settings.algorithm and (seeds := _own_seeds(data.task, categories)):
        with suppress(NoSeedsError):  # A published algorithm lists words, and scores none.
            affinity = affinity | data.task.learner.learn(seeds, Settings(), data.labels).affinity
    subjective = [scores for category, scores in affinity.items() if category.lower() in categories]
    scores = np.max([np.zeros(len(index.words)), *subjective], axis=0)
    return dict(zip(spelled(index, np.flatnonzero(scores)), scores[scores != 0].tolist(), strict=True))
