"""Results as a page that opens on a table of documents. Each text waits as data until it is asked for."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from bootstrap.output.layout import Layout, Passage
from bootstrap.output.pages import template
from patterns.corpus.results import DocumentResult, Result

OPENING = 70  # characters of each document in the table, since an id may say nothing
_PARAGRAPH_BREAK = re.compile(r"[\r\n]|<(?:/p|p|br)\b", re.IGNORECASE)


def results_page(results: Iterable[DocumentResult], layout: Layout) -> Iterable[str]:
    if layout.page:
        return layout.page(results)
    table: list[Result] = []  # It is filled as the texts are written, and comes after them.
    return template("results.html").generate(layout=layout, texts=_texts(results, layout, table), table=table)


def _texts(results: Iterable[DocumentResult], layout: Layout, table: list[Result]) -> Iterator[list[Any]]:
    for result in results:
        columns = layout.corpus_columns(result)
        if not layout.figures:
            lines = map(layout.cells, result.rows)
            table += [{"cells": _finite({name: line.get(name) for name in layout.columns} | columns)} for line in lines]
            continue
        passages, text = list(layout.passages(result)), result.document.text
        cells = _finite({"doc": result.document.id, **layout.figures(result), **columns})
        cells.setdefault(
            "opening", " ".join(text[:OPENING].split()) + "…" * (len(text) > OPENING) if passages else None
        )
        facets = list(dict.fromkeys(facet for passage in passages for facet in passage.facets))
        table.append({"cells": cells, "summary": layout.summary(result), "facets": facets})
        ends = [0, *(passage.end for passage in passages)]
        yield [_packed(passage, text, text[end : passage.start]) for passage, end in zip(passages, ends, strict=False)]


def _packed(passage: Passage, text: str, gap: str) -> list[Any]:
    """As results.js unpacks it."""
    pieces = [[piece, mark.kind, mark.hint] if mark else piece for piece, mark in passage.pieces(text) if piece]
    opening = int(bool(_PARAGRAPH_BREAK.search(gap))) if passage.is_running else 2  # run on, new paragraph or excerpt
    return [opening, passage.kind, " ".join(passage.label.split()), passage.note, passage.facets, pieces]


def _finite(cells: Result) -> Result:
    """JSON has no NaN, which tables use for an empty cell."""
    return {name: None if isinstance(value, float) and value - value != 0 else value for name, value in cells.items()}
