"""How ons look in a terminal, on a page and in a table."""

from collections.abc import Iterator
from itertools import groupby

from bootstrap.output.layout import Layout, Mark, Passage
from patterns.corpus.results import DocumentResult, Result


def _passages(result: DocumentResult) -> Iterator[Passage]:
    """Each sentence with ons stands alone. The text between is shown too, since it may hold ons that we missed."""
    place, text = 0, result.document.text
    for (start, end), group in groupby(result.rows, lambda row: (row["sentence_start"], row["sentence_end"])):
        rows = list(group)
        yield from _unmarked(text, place, start)
        ons = [Mark(row["start"], row["end"], row["kind"], _description(row)) for row in rows]
        sources = [Mark(source["start"], source["end"], "source") for row in rows if (source := row["source"])]
        clear = [s for s in sources if not any(s.start < on.end and on.start < s.end for on in ons)]
        yield Passage(start, end, ons + clear, note="; ".join(f"{row['text']}: {_description(row)}" for row in rows))
        place = end
    yield from _unmarked(text, place, len(text))


def _unmarked(text: str, start: int, end: int) -> Iterator[Passage]:
    if words := text[start:end].strip():
        start = text.index(words, start)
        yield Passage(start, start + len(words))


def _description(row: Result) -> str:
    return f"{row['kind']}, {row['confidence']:.2f}" + (f", by {row['source']['text']}" if row["source"] else "")


def _summary(result: DocumentResult) -> str:
    subjective = sum(row["kind"] == "subjective" for row in result.rows)
    return f"{len(result.rows)} on{'s' * (len(result.rows) != 1)}, {subjective} subjective"


ONS = Layout(
    "Speech events and private states",
    ("doc", "start", "end", "text", "confidence", "kind", "p_subjective", "source"),
    {"subjective": "red", "objective": "green", "source": "cyan"},
    _passages,
    _summary,
    lambda row: row | {"source": row["source"] and row["source"]["text"]},
)
