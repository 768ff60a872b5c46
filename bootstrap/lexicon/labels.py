"""A reviewer's labels, as they are typed."""

import unicodedata
from collections.abc import Mapping

from bootstrap.lexicon.entry import STRENGTHS, tidy_word
from patterns.runtime.errors import LexbootError

SPELLINGS = {
    "strong": "strong s strongsubj strongly",
    "weak": "weak w weaksubj weakly",
    "accept": "accept accepted a y yes ok keep true 1 ✓ ✔ "
    "ja j oui sí sì si sim wahr vrai verdadero verdadeiro vero waar",
    "reject": "reject rejected r n no drop false 0 ✗ ✘ nein non nee não falsch faux falso onwaar",
}
LABELS = {"": ""} | {spelling: label for label, spellings in SPELLINGS.items() for spelling in spellings.split()}


def strength_of(row: Mapping[str, str]) -> str | None:
    """Strong or weak where an accepted row has either, and otherwise None."""
    if row["label"] == "accept":
        return row["suggested"].lower() if row["suggested"].lower() in STRENGTHS else None
    return row["label"] if row["label"] in ("strong", "weak") else None


def normal_label(text: str, where: str) -> str:
    label = LABELS.get(unicodedata.normalize("NFKC", tidy_word(text)).lower().strip(".'\" \ufe0f"))
    if label is None:
        raise LexbootError(
            f"{where}: unknown label {text[:40]!r}. Write strong, weak, accept or reject (s, w, y or n), or nothing; "
            "put remarks in a column of their own."
        )
    return label
