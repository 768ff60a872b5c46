"""The group of each document, by the corpus's own columns."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from bootstrap.measuring.dates import PERIODS, Undecided, decided, is_day_first, period_of
from patterns.corpus import Document
from patterns.reading.tables import column_key
from patterns.runtime.errors import LexbootError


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


class Grouper:
    def __init__(self, by: Sequence[str]) -> None:
        self.by = [Grouping.of(text) for text in dict.fromkeys(by)]
        self._found: set[Grouping] = set()
        self._columns: dict[str, Any] = {}

    def names(self, taken: Sequence[str]) -> list[str]:
        """Of the columns, in a table that has those others."""
        return [f"corpus_{g.name}" if g.name.lower() in taken else g.name for g in self.by]

    def key(self, document: Document) -> tuple[Any, ...]:
        if not self.by:
            return ()
        values = [grouping.value(document) for grouping in self.by]
        if len(self._found) < len(self.by):
            self._found.update(grouping for grouping, (found, _) in zip(self.by, values, strict=True) if found)
            self._columns |= document.columns
        return tuple(value for _, value in values)

    def settled(self, keys: Sequence[tuple[Any, ...]]) -> list[tuple[str | None, ...]]:
        """Only all the dates together tell whether the day comes first. Some keys may then turn out the same."""
        if lacking := [grouping.column for grouping in self.by if grouping not in self._found]:
            known = (
                f"Choose from: {', '.join(self._columns)}" if self._columns else "Give a table or JSON Lines with it"
            )
            raise LexbootError(
                f"The corpus has no column {lacking[0]!r}. {known}. A date may end in :{', :'.join(PERIODS)}."
            )
        values = [list(key) for key in keys]
        for place, (column, period) in enumerate(self.by):
            undecided = [key for key in values if isinstance(key[place], Undecided)]
            day_first = is_day_first((key[place] for key in undecided), column)
            for key in undecided:
                key[place] = decided(key[place], day_first, period or "", column)
        return [tuple(key) for key in values]


def natural_order(key: Sequence[str | None]) -> list[tuple[bool, float, str]]:
    """Numbers go by size, and the group with no value comes last."""
    return [(v is None, float(v) if v and v.removeprefix("-").isdecimal() else 0, (v or "").lower()) for v in key]
