"""Role fillers, written in the formats that `classify` and `tag` have."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import cycle

from bootstrap.output.layout import Layout, Mark, Passage
from bootstrap.output.targets import Target
from bootstrap.output.writers import write_results
from patterns.autoslog.role_table import Role
from patterns.autoslog.roles import Filler
from patterns.corpus import Document
from patterns.corpus.results import DocumentResult

COLOURS = ("red", "blue", "green", "magenta", "yellow", "cyan")
CONTEXTS_SHOWN = 10  # of each filler
OPEN_FILLERS = 25  # of each role. The rarer ones are folded away.


def write_fillers(
    found: Iterable[tuple[Document, list[Filler]]], roles: Iterable[Role], format: str | None, out: Target
) -> None:
    colours = dict(zip(dict.fromkeys(role.role for role in roles), cycle(COLOURS)))
    results = (DocumentResult(document, [f._asdict() for f in fillers]) for document, fillers in found if fillers)
    layout = Layout("Role fillers", Filler._fields, colours, _passages, _summary, page=partial(_page, list(colours)))
    write_results(results, layout, format, out)


def _passages(result: DocumentResult) -> Iterator[Passage]:
    for row in result.rows:
        start, end, role = row["start"], row["end"], row["role"]
        yield Passage(start, end, [Mark(start, end, role)], role, role, f"{row['pattern']}: {row['sentence']}")


def _summary(result: DocumentResult) -> str:
    return ", ".join(f"{count} {role}" for role, count in Counter(row["role"] for row in result.rows).items())


def _page(roles: list[str], results: Iterable[DocumentResult]) -> Iterable[str]:
    from bootstrap.output.pages import Context, template  # Jinja is slow to import.

    counts: dict[str, Counter[str]] = {role: Counter() for role in roles}
    contexts: dict[tuple[str, str], list[Context]] = defaultdict(list)
    for row in (row for result in results for row in result.rows):
        text = " ".join(row["text"].split())
        counts[row["role"]][text.lower()] += 1
        if len(own := contexts[row["role"], text.lower()]) < CONTEXTS_SHOWN:
            before, match, after, *_ = (
                *re.split(rf"(?<!\w)({re.escape(text)})(?!\w)", row["sentence"], maxsplit=1),
                "",
                "",
            )
            own.append(Context((before, match, after), f"{row['doc']}, {row['pattern']}"))
    return template("fillers.html").generate(counts=counts, contexts=contexts, shown=OPEN_FILLERS)
