"""Lexicons as tables with a column of words, such as our CSV export or a copy of a review sheet."""

import io
from collections.abc import Iterable
from pathlib import Path

from bootstrap.lexicon.entry import ANY_POS, STRENGTHS, Entry, TermWord, tidy_word, ud_tag
from bootstrap.lexicon.labels import normal_label, strength_of
from bootstrap.lexicon.seeds import WORD_HEADINGS
from patterns.reading.tables import read_table, write_table
from patterns.reading.text import NoTextError
from patterns.runtime.errors import LexbootError

COLUMNS = ("word", "category", "pos", "strength", "stemmed")


def read_word_table(path: Path) -> list[Entry] | None:
    """None for a plain list, in which "word" or "term" would be an entry and not a header."""
    try:
        table = read_table(path, ["word"], [*COLUMNS[1:], "label", "suggested"], WORD_HEADINGS | {"type": "strength"})
    except NoTextError:
        return None
    if len(table.columns) == 1:
        return None
    is_review_sheet = {"label", "category", "found_by"} <= set(table.columns)
    entries = []
    for number, row in table.rows:
        where = f"{path}, row {number}"
        label = normal_label(row["strength"] or row["label"], where)
        if is_review_sheet:  # Only what was accepted counts.
            label = strength_of(row | {"label": label}) or label or "reject"
        if (words := _words(row, where)) and label != "reject":
            entries.append(Entry.of_words(words, row["category"] or path.stem, label if label in STRENGTHS else None))
    return entries


def _words(row: dict[str, str], where: str) -> tuple[TermWord, ...]:
    """`pos` and `stemmed` hold a value for each word of a phrase, or one for the whole."""
    texts = tidy_word(row["word"].lower() if row["word"] in ("TRUE", "FALSE") else row["word"]).split()
    tags, flags = row["pos"].upper().split(), row["stemmed"].lower().split() or ["y"]
    if not texts:
        return ()
    tags = tags if len(tags) > 1 or len(tags) == len(texts) else [ANY_POS] * len(texts)
    flags = flags * len(texts) if len(flags) == 1 else flags
    if len(tags) != len(texts) or not all(ud_tag(tag) or tag.startswith(ANY_POS) for tag in tags):
        raise LexbootError(f"{where}: {row['pos']!r} is not a part of speech. Write a UD tag such as NOUN, or nothing.")
    if len(flags) != len(texts):
        raise LexbootError(f"{where}: in stemmed, write y or n, once or for each word.")
    return tuple(
        TermWord(text, ud_tag(tag), "lemma" if flag in ("y", "yes", "true", "1") else "spelling")
        for text, tag, flag in zip(texts, tags, flags, strict=True)
    )


def format_table(entries: Iterable[Entry]) -> str:
    rows = (
        (
            entry.term,
            entry.category,
            entry.pos,
            entry.strength,
            entry.match.replace("lemma", "y").replace("spelling", "n"),
        )
        for entry in entries
    )
    text = io.StringIO()
    write_table(text, COLUMNS, (dict(zip(COLUMNS, row, strict=True)) for row in rows))
    return "\ufeff" + text.getvalue()  # Excel needs the mark to show accents.
