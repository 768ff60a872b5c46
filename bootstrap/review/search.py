"""Finding words in the sheet, and in the corpus."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from bootstrap.learning.categories import usual_readings
from bootstrap.lexicon.entry import Entry, Key, tidy_word
from bootstrap.lexicon.matching import TermMatcher
from bootstrap.review.cards import Pieces, Row, listed
from bootstrap.runs.run import Run
from patterns.languages.plain import readable_pieces
from patterns.runtime.workers import Workers

ROWS_SHOWN = 100
MOST_CONTEXTS = 20
LABEL_GROUPS = {"open": ("",), "kept": ("strong", "weak", "accept"), "labelled": ("strong", "weak", "accept", "reject")}


def search(
    rows: Mapping[Key, Row], text: str = "", label: str = "", category: str = "", score: float = 0, skip: int = 0
) -> dict[str, Any]:
    """The rows that pass every filter, with those that start with the text first."""
    text, labels = tidy_word(text).lower(), LABEL_GROUPS.get(label, (label,))
    found = [
        key
        for key, row in rows.items()
        if text in key.term
        and (not label or row["label"] in labels)
        and category in ("", key.category)
        and (not score or _number(row["score"]) >= score)
    ]
    found.sort(key=lambda key: (key.term != text, not key.term.startswith(text)))
    return {"total": len(found), "rows": [listed(key, rows[key]) for key in found[skip : skip + ROWS_SHOWN]]}


def _number(cell: str) -> float:
    with suppress(ValueError):
        return float(cell)
    return 0


def readings(run: Run, text: str) -> list[dict[str, Any]]:
    """What the corpus has a typed word as."""
    index = run.index
    usual = usual_readings(index, tidy_word(text))
    return [{"word": index.words[n], "pos": index.pos[n], "count": int(index.counts[n])} for n in usual]


def contexts(run: Run, key: Key) -> list[Pieces]:
    """The word's sentences in the first documents that have it."""
    index, source = run.index, run.task.source
    if (word := index.number(key.term, key.pos)) is None:
        return []
    wanted = set(index.documents[[word]].indices.tolist())
    documents = islice(enumerate(source.documents()), max(wanted, default=-1) + 1)
    corpus = replace(source.pipeline, workers=Workers(1)).parse_whole(d for number, d in documents if number in wanted)
    first, stop, _ = TermMatcher([Entry(key.term, "", key.pos)]).find(corpus)
    found: dict[Pieces, None] = {}
    for start, end, sentence in zip(
        corpus.start[first], corpus.end[stop - 1], corpus.sentence_of_token[first], strict=True
    ):
        text, (opening, closing) = corpus.document_of(sentence).text, (side[sentence] for side in corpus.sentence_spans)
        found[readable_pieces(text[opening:start], text[start:end], text[end:closing], index.language)] = None
    return list(found)[:MOST_CONTEXTS]
