"""Totals for groups of documents, gathered batch by batch in memory that does not grow with their number."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from bootstrap.measuring.dates import PERIODS, Undecided, decided, is_day_first, period_of
from bootstrap.measuring.intervals import ratio_intervals
from bootstrap.measuring.meter import PER_WORDS, Measured
from patterns.corpus import Document, Floats, hash_rows
from patterns.corpus.results import Result
from patterns.reading.tables import column_key
from patterns.runtime.errors import LexbootError

MOST_ROWS = 2_000  # A larger group's documents are dealt into this many piles, which are resampled in their place.
MOST_GROUPS = 20_000
GROUP_COLUMNS = ("category", "documents", "words", "count", "rate", "low", "high", "tone", "tone_low", "tone_high")
DOCUMENTS, WORDS, TONE, COUNTS = range(4)  # the columns of a group's rows; the categories start at the last


class Grouping(NamedTuple):
    """One --by: a column and, for dates, a period."""

    column: str
    period: str | None = None

    @classmethod
    def of(cls, text: str) -> "Grouping":
        column, _, period = text.rpartition(":")
        return cls(column, period.lower()) if column and period.lower() in PERIODS else cls(text)

    @property
    def name(self) -> str:
        return f"{self.column}_{self.period}" if self.period else self.column

    def value(self, document: Document) -> tuple[bool, Hashable]:
        """Whether the document has the column, and its group there. An empty cell is the group None."""
        columns = document.columns
        name = (
            self.column
            if self.column in columns
            else next((c for c in columns if column_key(c) == column_key(self.column)), None)
        )
        if name is None or (cell := columns[name]) is None or not (text := " ".join(str(cell).split())):
            return name is not None, None
        return True, period_of(cell, self.period, self.column) if self.period else text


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
        self.categories, self.has_tone, self.by = (
            categories,
            has_tone,
            [Grouping.of(text) for text in dict.fromkeys(by)],
        )
        self._groups: dict[tuple[Any, ...], Group] = defaultdict(self._new_group)
        self._found: set[Grouping] = set()
        self._columns: dict[str, Any] = {}

    def _new_group(self) -> Group:
        return Group(np.empty((0, COUNTS + len(self.categories))))

    def add(self, batch: Measured) -> None:
        numbers: dict[tuple[Any, ...], int] = {}
        member = np.array([numbers.setdefault(self._key(document), len(numbers)) for document in batch.documents])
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

    def _key(self, document: Document) -> tuple[Any, ...]:
        if not self.by:
            return ()
        values = [grouping.value(document) for grouping in self.by]
        if len(self._found) < len(self.by):
            self._found.update(grouping for grouping, (found, _) in zip(self.by, values, strict=True) if found)
            self._columns |= document.columns
        return tuple(value for _, value in values)

    def groups(self) -> dict[tuple[str | None, ...], Group]:
        """In order, once all batches are in."""
        if lacking := [grouping.column for grouping in self.by if grouping not in self._found]:
            known = (
                f"Choose from: {', '.join(self._columns)}" if self._columns else "Give a table or JSON Lines with it"
            )
            raise LexbootError(
                f"The corpus has no column {lacking[0]!r}. {known}. A date may end in :{', :'.join(PERIODS)}."
            )
        keys = [list(key) for key in self._groups]
        for place, (column, period) in enumerate(self.by):
            undecided = [key for key in keys if isinstance(key[place], Undecided)]
            day_first = is_day_first((key[place] for key in undecided), column)
            for key in undecided:
                key[place] = decided(key[place], day_first, period or "", column)
        merged: dict[tuple[Any, ...], Group] = defaultdict(self._new_group)
        for whole, part in zip((merged[tuple(key)] for key in keys), self._groups.values(), strict=True):
            whole.add(part.rows)
            whole.words.update(part.words)
        return dict(sorted(merged.items(), key=lambda item: [_natural(value) for value in item[0]]))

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

    @property
    def names(self) -> list[str]:
        return [f"corpus_{g.name}" if g.name.lower() in GROUP_COLUMNS else g.name for g in self.by]


def rounded(value: float) -> float | None:
    return None if value != value else int(value) if value == int(value) else round(float(value), 4)


def _natural(value: str | None) -> tuple[bool, float, str]:
    """Numbers go by size, and the group with no value comes last."""
    return value is None, float(value) if value and value.removeprefix("-").isdecimal() else 0, (value or "").lower()
