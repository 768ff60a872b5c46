"""A word as the review page shows it, with its sentences."""

import re
from collections.abc import Sequence
from typing import Any

from bootstrap.lexicon.entry import Key

Pieces = Sequence[str]
"""A sentence as the text before the word, the word, and the text after it."""
Row = dict[str, str]


def listed(key: Key, row: Row) -> dict[str, Any]:
    return {"key": key} | {name: row[name] for name in ("word", "label", "pos", "score", "count")}


def card(key: Key, row: Row, parents: Sequence[str], examples: Sequence[Pieces] | None) -> dict[str, Any]:
    return listed(key, row) | {
        "suggested": row["suggested"].lower(),
        "patterns": [pattern for pattern in row["patterns"].split(" | ") if pattern],
        "parents": parents,
        "examples": examples or ([guess_pieces(row["example"], key.term)] if row["example"] else []),
    }


def example_pieces(sentence: str, start: int, end: int) -> tuple[str, str, str]:
    return sentence[:start], sentence[start:end], sentence[end:]


def guess_pieces(sentence: str, word: str) -> Pieces:
    """The sheet has no offsets, so look for the word or a regular inflection of it."""
    for stem, ending in ((word, r"(?:s|es|d|ed|ing)?\b"), (word[:-1], r"\w{1,5}\b")):
        if stem and (found := re.search(rf"\b{re.escape(stem)}{ending}", sentence, re.IGNORECASE)):
            return example_pieces(sentence, *found.span())
    return sentence, "", ""
