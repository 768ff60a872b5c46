"""Lexicons as tables with a column of words, such as our CSV export or a copy of a review sheet."""

import io
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from bootstrap.lexicon.entry import ANY_POS, STRENGTHS, UNSTATED, Entry, TermWord, tidy_word, ud_tag
from bootstrap.lexicon.formats.ratings import number_in, rated
from bootstrap.lexicon.labels import normal_label, strength_of
from bootstrap.lexicon.seeds import NOTE_HEADINGS, WORD_HEADINGS
from patterns.reading.tables import Table, read_table, write_table
from patterns.reading.text import NoTextError
from patterns.runtime.errors import LexbootError

COLUMNS = ("word", "category", "pos", "strength", "stemmed")
HEADINGS = WORD_HEADINGS | {"type": "strength", "english word": "word"}
HEADINGS |= dict.fromkeys(("emotion", "sentiment", "polarity", "class", "foundation", "topic"), "category")
HEADINGS |= dict.fromkeys(("score", "value", "valence", "rating", "flag", "association"), "weight")


def read_word_table(path: Path) -> list[Entry] | None:
    """None for a plain list, in which "word" or "term" would be an entry and not a header."""
    try:
        table = read_table(path, ["word"], [*COLUMNS[1:], "label", "suggested", "weight"], HEADINGS)
    except NoTextError:
        return None
    if len(table.columns) == 1:
        return None
    is_review_sheet = {"label", "category", "found_by"} <= set(table.columns)
    rated_in = {} if is_review_sheet else _number_columns(table, path)
    entries = []
    for number, row in table.rows:
        where = f"{path}, row {number}"
        label = normal_label(row["strength"] or row["label"], where)
        if is_review_sheet:  # Only what was accepted counts.
            label = strength_of(row | {"label": label}) or label or "reject"
        if not (words := _words(row, where)) or label == "reject":
            continue
        entry = Entry.of_words(words, row["category"], label if label in STRENGTHS else None)
        if not rated_in:
            entries.append(replace(entry, category=entry.category or path.stem))
        for column, category in rated_in.items():
            if (weight := number_in(row[column] or "0")) is None:
                raise LexbootError(f"{where}: {row[column][:40]!r} is not a number, as the rest of its column are.")
            own = category or ("" if column == "category" else entry.category)
            entries.append(replace(entry, category=own.lower(), weight=weight))
    return rated(entries, path) if rated_in else entries


def _number_columns(table: Table, path: Path) -> dict[str, str]:
    """The columns that hold ratings or flags, each with the category that it stands for, if it does."""
    others = [c for c in table.columns if c not in ("word", *COLUMNS[2:], "label") and c.lower() not in NOTE_HEADINGS]
    cells = {column: [cell for _, row in table.rows if (cell := row.get(column))] for column in others}
    numeric = [c for c, own in cells.items() if 2 * sum(number_in(cell) is not None for cell in own) > len(own)]
    if named := [column for column in ("weight", "category") if column in numeric]:
        return {named[0]: ""}
    if "category" in cells:
        return {}
    if numeric and all(number_in(cell) in (0, 1) for column in numeric for cell in cells[column]):
        return {column: column for column in numeric}
    if unclear := [c for c, own in cells.items() if c in numeric or 2 * len(set(own)) < len(own)]:
        raise LexbootError(f"{path}: it is unclear what {unclear[0]!r} holds. Head it category, weight or notes.")
    return {}


def _words(row: dict[str, str], where: str) -> tuple[TermWord, ...]:
    """`pos` and `stemmed` hold a value for each word of a phrase, or one for the whole."""
    texts = tidy_word(row["word"].lower() if row["word"] in ("TRUE", "FALSE") else row["word"]).split()
    tags, flags = row["pos"].upper().split(), row["stemmed"].lower().split() or ["y" * bool(row["pos"])]
    if not texts:
        return ()
    tags = tags if len(tags) > 1 or len(tags) == len(texts) else [ANY_POS] * len(texts)
    flags = flags * len(texts) if len(flags) == 1 else flags
    if len(tags) != len(texts) or not all(ud_tag(tag) or tag.startswith(ANY_POS) for tag in tags):
        raise LexbootError(f"{where}: {row['pos']!r} is not a part of speech. Write a UD tag such as NOUN, or nothing.")
    if len(flags) != len(texts):
        raise LexbootError(f"{where}: in stemmed, write y or n, once or for each word.")
    return tuple(
        TermWord(text, ud_tag(tag), "lemma" if flag in ("y", "yes", "true", "1") else "spelling" if flag else UNSTATED)
        for text, tag, flag in zip(texts, tags, flags, strict=True)
    )


def format_table(entries: Iterable[Entry]) -> str:
    rows = (
        (
            entry.term,
            entry.category,
            entry.pos,
            entry.strength,
            entry.match.replace("lemma", "y").replace("spelling", "n").replace("wildcard", ""),
        )
        for entry in entries
    )
    text = io.StringIO()
    write_table(text, COLUMNS, (dict(zip(COLUMNS, row, strict=True)) for row in rows))
    return "\ufeff" + text.getvalue()  # Excel needs the mark to show accents.
