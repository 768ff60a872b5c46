"""Words with numbers: ratings as in AFINN, VADER and SentiWS, and flags as in NRC's lexicon."""

import csv
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from bootstrap.lexicon.entry import UNSTATED, Entry, tidy_word
from patterns.runtime.errors import LexbootError

NUMBER = re.compile(r"[-+−]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d+)?", re.IGNORECASE)
COMMENT = re.compile(r"[#;]+(?: |$)|;;")
SENTIWS_TAG = re.compile(r"(?<=\w)\|[A-Z]{2,5}$")
TITLE_LINES = 3  # A header and a title may stand above the first word.


def number_in(cell: str) -> float | None:
    cell = cell.strip()
    return float(cell.replace(",", ".").replace("−", "-")) if NUMBER.fullmatch(cell) else None


def rated(entries: Iterable[Entry], path: Path) -> list[Entry]:
    """Numbers that are all 0 or 1 flag the members of categories. Words with no category go by their sign, if any."""
    entries = list({(entry.term, entry.category, entry.pos): entry for entry in entries}.values())
    weights = {entry.weight for entry in entries} - {None}
    if weights <= {0, 1}:
        entries = [replace(entry, weight=None) for entry in entries if entry.weight != 0]
    is_signed = any(weight < 0 for weight in weights if weight)

    def category(weight: float) -> str:
        return path.stem.lower() if not is_signed else "positive" if weight > 0 else "negative" if weight else "neutral"

    return [entry if entry.category else replace(entry, category=category(entry.weight or 0)) for entry in entries]


def read_ratings(text: str, path: Path) -> list[Entry] | None:
    """Lines of a word and a number, with or without a category between. None unless most lines are such."""
    lines = {n: line for n, line in enumerate(text.splitlines(), 1) if line.strip(" \t,;") and not COMMENT.match(line)}
    for separator in "\t;, ":
        rows = {number: _entries(_cells(line, separator)) for number, line in lines.items()}
        unread = [number for number, entries in rows.items() if not entries]
        if 2 * len(unread) < len(rows):
            first = next(number for number, entries in rows.items() if entries)
            if faulty := [number for place, number in enumerate(unread) if number > first or place >= TITLE_LINES]:
                raise LexbootError(
                    f"{path}, line {faulty[0]}: the other lines have a word and a number. Mend this one."
                )
            return rated((entry for entries in rows.values() for entry in entries), path)
    return None


def _cells(line: str, separator: str) -> list[str]:
    if separator in ";,":
        return next(csv.reader([line], delimiter=separator))
    return line.split("\t") if separator == "\t" else line.rsplit(None, 1)  # Emoticons are full of quotes.


def _entries(cells: list[str]) -> list[Entry]:
    word, second, third = (tidy_word(cell).lower() for cell in [*cells, "", ""][:3])
    category, weight = ("", number_in(second)) if number_in(second) is not None else (second, number_in(third))
    if not word or weight is None:
        return []
    forms = [word.rpartition("|")[0], *third.split(",")] if SENTIWS_TAG.search(cells[0]) else [word]
    return [Entry(form.strip(), category, weight=weight, match=UNSTATED) for form in forms if form.strip()]
