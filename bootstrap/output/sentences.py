"""Classified sentences as a reader sees them, and each document's subjective share."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from bootstrap.output.layout import Layout, Mark, Passage
from patterns.corpus.results import DocumentResult, Result

COLOURS = {
    "subjective": "red",
    "objective": "blue",
    "strong clue": "magenta",
    "weak clue": "yellow",
    "subjective pattern": "green",
    "objective pattern": "cyan",
}


def share(result: DocumentResult) -> Result:
    """The share is of all sentences, the unknown ones too."""
    labels = [row["label"] for row in result.rows]
    counts = {label: labels.count(label) for label in ("subjective", "objective", "unknown")}
    subjective_share = round(counts["subjective"] / len(labels), 4) if labels else None
    return {"doc": result.document.id, "sentences": len(labels), **counts, "subjective_share": subjective_share}


def shares(results: Iterable[DocumentResult]) -> Iterator[DocumentResult]:
    return (DocumentResult(result.document, [share(result)]) for result in results)


def _figures(row: Result) -> Result:
    return {name: row[name] for name in ("subjective_share", "sentences", "subjective")}


def _summary(row: Result) -> str:
    percent = f" ({row['subjective_share']:.0%})" if row["sentences"] else ""
    return f"{row['subjective']:,} of {row['sentences']:,} sentences subjective{percent}"


def _passages(result: DocumentResult) -> Iterator[Passage]:
    for row in result.rows:
        marks = [Mark(clue["start"], clue["end"], f"{clue['strength']} clue") for clue in row["clues"]]
        marks += [Mark(p["start"], p["end"], f"{p['label']} pattern", p["text"]) for p in row["patterns"]]
        by_label = groupby(sorted(row["patterns"], key=lambda p: p["label"], reverse=True), lambda p: p["label"])
        note = "; ".join(f"{label} patterns: {', '.join(p['text'] for p in own)}" for label, own in by_label)
        reasons = ", ".join(f"{reason['text']} {reason['weight']:+.1f}" for reason in row["reasons"])
        note = "; ".join(filter(None, (reasons, note)))
        yield Passage(
            row["start"], row["end"], marks, f"{row['label']:10} {row['p_subjective']:.2f}", row["label"], note
        )


SENTENCES = Layout(
    "Subjective and objective sentences",
    ("doc", "start", "end", "text", "label", "p_subjective", "clues", "patterns", "reasons"),
    COLOURS,
    _passages,
    lambda result: _summary(share(result)),
    figures=lambda result: _figures(share(result)),
)
DOCUMENTS = Layout(
    "Subjective share of each document",
    ("doc", "sentences", "subjective", "objective", "unknown", "subjective_share"),
    {},
    lambda result: (),
    lambda result: _summary(result.rows[0]),
    figures=lambda result: _figures(result.rows[0]),
)
