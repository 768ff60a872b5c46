"""Role fillers, written in the formats that `classify` and `tag` have."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import cycle

from bootstrap.output.layout import Layout, Mark, Passage
from bootstrap.output.targets import Target
from bootstrap.output.writers import write_results
from patterns.autoslog.role_table import Role
from patterns.autoslog.roles import Filler
from patterns.corpus import Document
from patterns.corpus.results import DocumentResult

COLOURS = ("red", "blue", "green", "magenta", "yellow", "cyan")


def write_fillers(
    found: Iterable[tuple[Document, list[Filler]]], roles: Iterable[Role], format: str | None, out: Target
) -> None:
    colours = dict(zip(dict.fromkeys(role.role for role in roles), cycle(COLOURS)))
    results = (DocumentResult(document, [f._asdict() for f in fillers]) for document, fillers in found if fillers)
    write_results(results, Layout("Role fillers", Filler._fields, colours, _passages, _summary), format, out)


def _passages(result: DocumentResult) -> Iterator[Passage]:
    for row in result.rows:
        start, end, role = row["start"], row["end"], row["role"]
        yield Passage(start, end, [Mark(start, end, role)], role, role, f"{start}–{end}, {row['pattern']}")


def _summary(result: DocumentResult) -> str:
    return ", ".join(f"{count} {role}" for role, count in Counter(row["role"] for row in result.rows).items())
