"""How the totals by speaker look in a terminal, on a page and in a table."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bootstrap.measuring.grouping import Grouper
from bootstrap.measuring.speakers import MEANS, SPEAKER_COLUMNS, SUMS
from bootstrap.output.layout import Layout, Passage
from patterns.corpus import Document
from patterns.corpus.results import DocumentResult, Result


def speaker_results(rows: list[Result], grouper: Grouper) -> Iterator[DocumentResult]:
    """One for each group. Its text has a line for each row."""
    names = grouper.names(SPEAKER_COLUMNS)
    for key, group in groupby(rows, lambda row: [row[name] for name in names]):
        own = list(group)
        title = ", ".join(value or "(empty)" for value in key) or "All documents"
        yield DocumentResult(Document(title, "\n".join(map(_line, own))), own)


def speaker_layout(grouper: Grouper, categories: Sequence[str]) -> Layout:
    def cells(row: Result) -> Result:
        return row | {f"{category}_count": row["counts"][category] for category in categories}

    keys = ("speaker", *grouper.names(SPEAKER_COLUMNS))
    columns = (*keys, *SUMS, *MEANS, *(f"{category}_count" for category in categories))
    return Layout("Speakers", columns, {}, _passages, lambda result: f"{len(result.rows):,} speakers", cells, keys[1:])


def _line(row: Result) -> str:
    tone = "" if row["tone"] is None else f", tone {row['tone']:+.2f}"
    return (
        f"{' '.join((row['speaker'] or '(unknown)').split())}: {row['ons']:,} ons in {row['documents']:,} documents, "
        f"{row['content_words']:,} words, {row['quoted_words']:,} quoted{tone}"
    )


def _passages(result: DocumentResult) -> Iterator[Passage]:
    start = 0
    for line in result.document.text.split("\n"):
        yield Passage(start, start + len(line))
        start += len(line) + 1
