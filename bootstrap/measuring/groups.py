"""Totals for groups of documents, gathered batch by batch in memory that does not grow with their number."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from bootstrap.measuring.grouping import Grouper, natural_order
from bootstrap.measuring.intervals import ratio_intervals
from bootstrap.measuring.meter import PER_WORDS, Measured
from patterns.corpus import Floats, hash_rows
from patterns.corpus.results import Result
from patterns.runtime.errors import LexbootError

MOST_ROWS = 2_000  # A larger group's documents are dealt into this many piles, which are resampled in their place.
MOST_GROUPS = 20_000
GROUP_COLUMNS = ("category", "documents", "words", "count", "rate", "low", "high", "tone", "tone_low", "tone_high")
DOCUMENTS, WORDS, TONE, COUNTS = range(4)  # the columns of a group's rows; the categories start at the last


@dataclass
class Group:
    rows: Floats
    words: Counter[tuple[int, str]] = field(default_factory=Counter)
    """The matches of each category and spelling."""
    dealt: int = 0

    def add(self, rows: Floats) -> None:
        room = MOST_ROWS - len(self.rows)
        self.rows, rest = np.vstack([self.rows, rows[:room]]), rows[room:]
        np.add.at(self.rows, (self.dealt + np.arange(len(rest))) % MOST_ROWS, rest)
        self.dealt += len(rest)

    @property
    def totals(self) -> Floats:
        return self.rows.sum(axis=0)

    @property
    def rates(self) -> Floats:
        return PER_WORDS * self.totals[COUNTS:] / max(self.totals[WORDS], 1)


class Tally:
    def __init__(self, categories: Sequence[str], has_tone: bool, by: Sequence[str] = ()) -> None:
        self.categories, self.has_tone, self.grouper = categories, has_tone, Grouper(by)
        self.by, self.names = self.grouper.by, self.grouper.names(GROUP_COLUMNS)
        self._groups: dict[tuple[Any, ...], Group] = defaultdict(self._new_group)

    def _new_group(self) -> Group:
        return Group(np.empty((0, COUNTS + len(self.categories))))

    def add(self, batch: Measured) -> None:
        numbers: dict[tuple[Any, ...], int] = {}
        member = np.array(
            [numbers.setdefault(self.grouper.key(document), len(numbers)) for document in batch.documents]
        )
        groups, hits = [self._groups[key] for key in numbers], batch.hits
        if len(self._groups) > MOST_GROUPS:
            raise LexbootError(f"--by makes over {MOST_GROUPS:,} groups. Group a date by its period, as in date:month.")
        tone = np.zeros(len(member)) if batch.tone is None else batch.tone
        rows = np.column_stack([np.ones(len(member)), batch.words, tone, batch.counts])[
            np.argsort(member, kind="stable")
        ]
        for group, own in zip(groups, np.split(rows, np.bincount(member).cumsum()[:-1]), strict=True):
            group.add(own)
        _, first, which = np.unique(hash_rows(member[hits.document], hits.word), return_index=True, return_inverse=True)
        columns = member[hits.document[first]], hits.category[first], hits.word[first], np.bincount(which, hits.share)
        for number, category, word, count in zip(*(column.tolist() for column in columns), strict=True):
            groups[number].words[category, batch.spellings[word]] += count

    def groups(self) -> dict[tuple[str | None, ...], Group]:
        """In order, once all batches are in."""
        keys = self.grouper.settled(list(self._groups))
        merged: dict[tuple[Any, ...], Group] = defaultdict(self._new_group)
        for whole, part in zip((merged[key] for key in keys), self._groups.values(), strict=True):
            whole.add(part.rows)
            whole.words.update(part.words)
        return dict(sorted(merged.items(), key=lambda item: natural_order(item[0])))

    def rows_of(self, key: tuple[str | None, ...], group: Group) -> list[Result]:
        """One for each category."""
        totals, rows = group.totals, group.rows
        shared: Result = {"documents": int(totals[DOCUMENTS]), "words": int(totals[WORDS])}
        tone = dict.fromkeys(("tone", "tone_low", "tone_high"))
        if self.has_tone:
            bounds = ratio_intervals(rows[:, [TONE]], rows[:, DOCUMENTS], are_counts=False)
            tone = dict(zip(tone, map(rounded, (totals[TONE] / totals[DOCUMENTS], *np.ravel(bounds))), strict=True))
        low, high = ratio_intervals(rows[:, COUNTS:], rows[:, WORDS] / PER_WORDS)
        figures = np.column_stack([totals[COUNTS:], group.rates, low, high]).tolist()
        return [
            dict(zip(self.names, key, strict=True))
            | {"category": category}
            | shared
            | dict(zip(("count", "rate", "low", "high"), map(rounded, own), strict=True))
            | tone
            for category, own in zip(self.categories, figures, strict=True)
        ]


def rounded(value: float) -> float | None:
    return None if value != value else int(value) if value == int(value) else round(float(value), 4)
