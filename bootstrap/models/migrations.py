"""Models of earlier formats, read as today's."""

import re
from dataclasses import astuple
from typing import Any

from bootstrap.lexicon.entry import Entry, TermWord

RENAMED = (
    (r"^(first|self_trained)_(log_\w+)", r"\1.\2"),
    (r"^(first|self_trained)_(keys|frequency|p)$", r"\1.patterns.\2"),
    (r"^lexicon_company", "lexicon_cooccurrence"),
    (r"^lexicon_grade", "lexicon_score"),
    (r"^(lexicon|correction)_", r"scorer.\1."),
    (r"^scale$", "scorer.scale"),
)


def from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    """Format 1 holds the same numbers under other names, and its clues in another shape."""
    new = {f"parser.{name}": value for name, value in (old["parser"] | {"language_code": "en"}).items()}
    for name, value in old.items():
        for pattern, replacement in RENAMED:
            name = re.sub(pattern, replacement, name)
        new[name] = value
    if "clues" in old:
        new["clues"] = [astuple(_clue(*clue)) for clue in old["clues"]]
        new |= {f"scorer.patterns.{column}": old[f"self_trained_{column}"] for column in ("keys", "frequency", "p")}
        new |= {} if "correction_keys" in old else {"scorer.correction": None}
    return new | {"supervised.choosers": None, "plain_kinds": True, "scorer.everyday": None, "probe": None}


def _clue(strength: str, *words: list[Any]) -> Entry:
    parts = [TermWord(text, pos, "lemma" if stemmed else "spelling") for text, pos, stemmed in words]
    return Entry.of_words(parts, "subjective", strength)
