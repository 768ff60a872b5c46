"""Lexicon files of every format, in and out. To add a format, write its module here and give it a row in `FORMATS`."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.formats.liwc import format_liwc, read_liwc
from bootstrap.lexicon.formats.spacy_patterns import format_spacy, read_spacy
from bootstrap.lexicon.formats.table import format_table, read_word_table
from bootstrap.lexicon.formats.tff import format_tff, read_tff
from bootstrap.lexicon.seeds import read_entries
from patterns.reading.text import decode, read_bytes
from patterns.reading.workbooks import WORKBOOK_MARKS
from patterns.runtime.errors import LexbootError


class Format(NamedTuple):
    suffixes: tuple[str, ...]
    write: Callable[[Iterable[Entry]], str]
    read: Callable[[str, Path], list[Entry]] | None = None
    """Reads a file's text. Tables and plain lists have no reader: they are tried when no other format fits."""
    sign: str = "(?!)"
    """A regular expression that gives the format away, whatever the file is called."""
    strength_means_subjective: bool = False
    """Its readers would take a strong or weak weapon for a subjective word."""


def _format_list(entries: Iterable[Entry]) -> str:
    return "".join(f"{term}\n" for term in dict.fromkeys(entry.term for entry in entries))


FORMATS = {
    "tff": Format((".tff",), format_tff, read_tff, r"(?i)\bword1=", strength_means_subjective=True),
    "csv": Format((".csv",), format_table),
    "list": Format((".txt",), _format_list),
    "liwc": Format((".dic",), format_liwc, read_liwc, r"\A\s*%\s*[\r\n]"),
    "spacy": Format((".jsonl", ".json"), format_spacy, read_spacy, r"\A\s*\{"),
}


def read_lexicon(path: Path) -> list[Entry]:
    if not (entries := _read(path)):
        raise LexbootError(f"{path} has no clues. Give a lexicon with words in it, or accept some words first.")
    return list(dict.fromkeys(entries))


def _read(path: Path) -> list[Entry]:
    data, suffix = read_bytes(path), path.suffix.lower()
    text = "" if data.startswith(WORKBOOK_MARKS) else decode(data, str(path))
    for format in FORMATS.values():
        if format.read and (suffix in format.suffixes or re.search(format.sign, text)):
            return format.read(text, path)
    if (table := read_word_table(path)) is not None:
        return table
    if re.search(r"\w\t+\S" if suffix != ".csv" else r"\w[\t,;]+\w", text):
        raise LexbootError(f"{path} has several columns. Add a header row that names one of them word.")
    return read_entries(path)


def format_named(name: str | None, suffix: str = "") -> Format:
    """With no name, the suffix of the file decides, and failing that it is CSV."""
    name = name or next((name for name, format in FORMATS.items() if suffix in format.suffixes), "csv")
    if name.lower() not in FORMATS:
        raise LexbootError(f"Unknown format {name!r}. Choose one of: {', '.join(FORMATS)}.")
    return FORMATS[name.lower()]
