"""How ons look in a terminal, on a page and in a table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from bootstrap.output.layout import Layout, Mark, Passage
from patterns.corpus.results import DocumentResult, Result


def _passages(result: DocumentResult) -> Iterator[Passage]:
    """Each attribution stands whole. The text between is shown too, since it may hold ons that we missed."""
    place, text = 0, result.document.text
    for start, end, rows in _stretches(result.rows):
        yield from _unmarked(text, place, start)
        marks = [Mark(row["start"], row["end"], row["kind"], _description(row)) for row in rows]
        marks += _between(
            marks, [Mark(s["start"], s["end"], "source", row["speaker"] or "") for row in rows if (s := row["source"])]
        )
        outer = [row for row in rows if row["within"] is None]
        marks += _between(
            marks,
            [Mark(c["start"], c["end"], "content", row["speaker"] or "") for row in outer for c in row["content"]],
        )
        note = "; ".join(f"{row['text']}: {_description(row)}" for row in rows)
        yield Passage(
            start, end, marks, note=note, facets=list(dict.fromkeys(filter(None, (r["speaker"] for r in rows))))
        )
        place = end
    yield from _unmarked(text, place, len(text))


def _stretches(rows: list[Result]) -> list[tuple[int, int, list[Result]]]:
    """The sentences with ons, each joined with those that its contents run on to."""
    found: list[tuple[int, int, list[Result]]] = []
    for (start, end), group in groupby(rows, lambda row: (row["sentence_start"], row["sentence_end"])):
        own = list(group)
        pieces = [piece for row in own for piece in row["content"]]
        start, end = min([start, *(p["start"] for p in pieces)]), max([end, *(p["end"] for p in pieces)])
        while found and start < found[-1][1]:
            earlier_start, earlier_end, earlier = found.pop()
            earlier += own
            start, end, own = min(start, earlier_start), max(end, earlier_end), earlier
        found.append((start, end, own))
    return found


def _between(taken: list[Mark], wanted: list[Mark]) -> list[Mark]:
    """The parts of the wanted marks that the others leave free."""
    taken, free, number = sorted(taken), list[Mark](), 0
    for mark in sorted(set(wanted)):
        start = max(mark.start, free[-1].end if free else 0)
        while number < len(taken) and taken[number].start < mark.end:
            if start < taken[number].start:
                free.append(mark._replace(start=start, end=taken[number].start))
            start = max(start, taken[number].end)
            if taken[number].end > mark.end:
                break
            number += 1
        if start < mark.end:
            free.append(mark._replace(start=start))
    return free


def _unmarked(text: str, start: int, end: int) -> Iterator[Passage]:
    if any(map(str.isalnum, words := text[start:end].strip())):
        start = text.index(words, start)
        yield Passage(start, start + len(words))


def _description(row: Result) -> str:
    who = row["speaker"] or (row["source"] and row["source"]["text"])
    return f"{row['kind']}, {row['confidence']:.2f}" + (f", by {who}" if who else "")


def _summary(result: DocumentResult) -> str:
    subjective = sum(row["kind"] == "subjective" for row in result.rows)
    return f"{len(result.rows)} on{'s' * (len(result.rows) != 1)}, {subjective} subjective"


def _figures(result: DocumentResult) -> Result:
    rows = result.rows
    speakers = Counter(row["speaker"] for row in rows if row["speaker"] and row["within"] is None)
    return {
        "ons": len(rows),
        "subjective": sum(row["kind"] == "subjective" for row in rows),
        "main_speakers": ", ".join(name for name, _ in speakers.most_common(3)),
    }


def _cells(row: Result) -> Result:
    source, content = row["source"] or {}, row["content"]
    cells = {"source": source.get("text"), "source_start": source.get("start"), "source_end": source.get("end")}
    cells["content"] = " | ".join(piece["text"] for piece in content) or None
    cells["content_offsets"] = " | ".join(f"[{piece['start']}, {piece['end']}]" for piece in content) or None
    if "matches" in row:
        cells["matches"] = [f"{m['text']} ({'not ' * m['negated']}{m['category']})" for m in row["matches"]]
    return row | cells


ONS = Layout(
    "Speech events and private states",
    (
        *("doc", "start", "end", "text", "confidence", "kind", "p_subjective", "source"),
        *("speaker", "content", "content_subjectivity", "content_words", "quoted_words", "within", "sentence"),
        *("source_start", "source_end", "content_offsets", "sentence_start", "sentence_end"),
    ),
    {"subjective": "red", "objective": "green", "source": "cyan", "content": "yellow"},
    _passages,
    _summary,
    _cells,
    facet="speaker",
    figures=_figures,
)
MEASURED_ONS = replace(ONS, columns=(*ONS.columns, "tone", "matches"))
