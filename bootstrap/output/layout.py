"""How results look to a reader, in a terminal or on a page."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from patterns.corpus.results import DocumentResult, Result
from patterns.reading.tables import ID_COLUMNS

if TYPE_CHECKING:
    import pandas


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
    facets: Sequence[str] = ()
    """Its values of the layout's `facet`."""

    is_running: bool = True
    """Whether it follows on from the passage before it, and is no excerpt."""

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
    cells: Callable[[Result], Result] = dict
    """From a row to the cells of `columns`, where a table differs from JSON."""
    keys: Sequence[str] = ID_COLUMNS
    """The columns that tables are joined or grouped on."""
    facet: str = ""
    """What a page can be filtered by, such as the speaker."""

    figures: Callable[[DocumentResult], Result] | None = None
    """A document's line in a page's table, whose first figure is charted. With none, each row is a line."""
    page: Callable[[Iterable[DocumentResult]], Iterable[str]] | None = None
    """Writes HTML in place of that table."""

    def corpus_columns(self, result: DocumentResult) -> Result:
        """The document's own, which follow ours. One that has the name of one of ours gets `corpus_` in front."""
        if not (columns := result.document.columns):
            return {}
        ours = {*self.columns, *(name for row in result.rows[:1] for name in row)}
        return {f"corpus_{name}" if name.lower() in ours else name: value for name, value in columns.items()}

    def data_frame(self, results: Iterable[DocumentResult]) -> "pandas.DataFrame":
        import pandas

        rows, columns = [], dict.fromkeys(self.columns)
        for result in results:
            columns |= (own := self.corpus_columns(result))
            rows += [self.cells(row) | own for row in result.rows]
        return pandas.DataFrame(rows, columns=list(columns))
