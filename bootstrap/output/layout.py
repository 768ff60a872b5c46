"""How results look to a reader, in a terminal or on a page."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bootstrap.models.annotator import DocumentResult


class Mark(NamedTuple):
    start: int
    end: int
    kind: str
    """A key of the layout's `colours`."""
    hint: str = ""
    """Shown on a page when the pointer rests on the mark."""


class Passage(NamedTuple):
    """One line or paragraph. All offsets count characters of the document."""

    start: int
    end: int
    marks: Sequence[Mark] = ()
    label: str = ""
    """Goes before the text, in the colour of `kind`."""
    kind: str = ""
    note: str = ""
    """Goes below the text."""

    def pieces(self, text: str) -> Iterator[tuple[str, Mark | None]]:
        """The whole passage, cut at its marks. Of marks that overlap, the one that starts first is shown."""
        place = self.start
        for mark in sorted(self.marks, key=lambda mark: mark.start):
            if place <= mark.start < mark.end <= self.end:
                yield text[place : mark.start], None
                yield text[mark.start : mark.end], mark
                place = mark.end
        yield text[place : self.end], None


@dataclass(frozen=True)
class Layout:
    title: str
    columns: Sequence[str]
    """For CSV. A list in a row becomes one cell, and each dict in the list stands for its `text`."""
    colours: Mapping[str, str]
    """For each kind of mark or label: red, green, yellow, blue, magenta or cyan."""
    passages: Callable[[DocumentResult], Iterable[Passage]]
    summary: Callable[[DocumentResult], str]
    """Follows the document's name."""
