"""Where a run's categories meet: the words of each that are nearly as like another."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from bootstrap.learning.neighbours import similarities
from bootstrap.lexicon.entry import Key
from bootstrap.runs.run import Run
from patterns.autoslog.index import Index

MOST_WORDS = 300  # of each category, from the first
MOST_BORDERS = 15
NEIGHBOURS = 5  # A word's likeness to a category is the mean of its likeness to so many of its nearest members.
NEARLY = 0.8  # of the likeness to its own category


class Border(NamedTuple):
    category: str
    other: str
    share: float
    words: list[str]
    """Those that lean furthest to the other come first."""


def borders(run: Run, index: Index | None) -> list[Border]:
    """The longest first. A word counts for the nearest other category alone."""
    members: dict[str, dict[Key, str]] = defaultdict(dict)
    for key, row in run.review.sheet().by_key.items():
        is_own = key.category and key.category not in run.learned.clue_categories
        if is_own and row["label"] != "reject" and len(members[row["category"]]) < MOST_WORDS:
            members[row["category"]][key] = row["word"]
    if index is None or len(members) < 2:
        return []
    names, keys = list(members), [key for own in members.values() for key in own]
    owner = np.repeat(np.arange(len(names)), [len(own) for own in members.values()])
    alike = similarities(keys, run.learned if run.task.settings.algorithm else run.learn(run.labels()), index)
    np.fill_diagonal(alike, 0)
    nearness = np.array([np.sort(alike[:, owner == n])[:, -NEIGHBOURS:].mean(axis=1) for n in range(len(names))]).T
    leaning = nearness / nearness[np.arange(len(keys)), owner].clip(1e-6)[:, None]
    leaning[np.arange(len(keys)), owner] = 0
    found = defaultdict(list)
    for row_number in np.argsort(-leaning.max(axis=1), kind="stable").tolist():
        if leaning[row_number].max() >= NEARLY:
            own, other = names[owner[row_number]], names[leaning[row_number].argmax()]
            found[own, other].append(members[own][keys[row_number]])
    every = [Border(own, other, len(words) / len(members[own]), words) for (own, other), words in found.items()]
    return sorted(every, key=lambda border: -border.share)[:MOST_BORDERS]
