"""Sentences whose labels are known: from the MPQA corpus, or from a table."""

import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from bootstrap.annotation.mpqa import AnnotatedDocument, GoldSentence
from patterns.corpus import Document
from patterns.reading.tables import read_table
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log

SPELLINGS = {
    "subjective": "subjective subj s opinion 1 1.0 yes y true",
    "objective": "objective obj o fact 0 0.0 no n false",
}
LABELS = {spelling: label for label, spellings in SPELLINGS.items() for spelling in spellings.split()}
NO_LABEL = ("", "unknown")
HEADINGS = dict.fromkeys(("sentence", "sentences"), "text") | dict.fromkeys(("labels", "class", "gold"), "label")


def read_labelled(path: Path, text_column: str | None = None) -> list[AnnotatedDocument]:
    """Each row is a document. Rows with no label are left out."""
    column = text_column or "text"
    rows = read_table(path, [column, "label"], aliases=HEADINGS).rows
    return labelled_sentences(((f"{path}, row {number}", row[column], row["label"]) for number, row in rows), str(path))


def labelled_sentences(rows: Iterable[tuple[str, str, object]], name: str = "The table") -> list[AnnotatedDocument]:
    """From (where it is, text, label)."""
    documents, unlabelled = [], 0
    for where, text, given in rows:
        spelling = unicodedata.normalize("NFKC", str(given)).lower().strip().removesuffix(".")
        if spelling in NO_LABEL or not text.strip():
            unlabelled += 1
        elif spelling in LABELS:
            sentence = GoldSentence(0, len(text), LABELS[spelling])
            documents.append(AnnotatedDocument(Document(where, text), [sentence], []))
        else:
            raise LexbootError(f"{where}: {str(given)[:40]!r} is not a label. Write subjective or objective.")
    if not documents:
        raise LexbootError(f"{name}: no sentence has a label. Write subjective or objective beside each.")
    if unlabelled:
        log.warning(f"Left out {unlabelled:,} rows with no label or no text.")
    return documents


def covering(gold: GoldSentence, spans: Sequence[tuple[int, int]]) -> int | None:
    """Which of the parser's sentences covers most of a labelled one. A tie goes to the earlier."""
    overlaps = [min(gold.end, end) - max(gold.start, start) for start, end in spans]
    return overlaps.index(most) if (most := max(overlaps, default=0)) > 0 else None
