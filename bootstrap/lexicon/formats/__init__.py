"""Lexicon files of every format, in and out. To add a format, write its module here and give it a row in `FORMATS`."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from bootstrap.lexicon.entry import ANY_POS, UNSTATED, WILDCARD, Entry, tidy_word
from bootstrap.lexicon.formats.liwc import format_liwc, read_liwc
from bootstrap.lexicon.formats.quanteda import read_quanteda
from bootstrap.lexicon.formats.ratings import read_ratings
from bootstrap.lexicon.formats.spacy_patterns import format_spacy, read_spacy
from bootstrap.lexicon.formats.table import format_table, read_word_table
from bootstrap.lexicon.formats.tff import format_tff, read_tff
from bootstrap.lexicon.formats.wordstat import read_wordstat
from bootstrap.lexicon.seeds import read_entries, read_seeds
from patterns.languages import Language
from patterns.reading.text import decode, read_bytes
from patterns.reading.workbooks import WORKBOOK_MARKS
from patterns.runtime.errors import LexbootError
from patterns.templates.mentions import OPEN_CLASSES


class Format(NamedTuple):
    suffixes: tuple[str, ...]
    write: Callable[[Iterable[Entry]], str] | None
    read: Callable[[str, Path], list[Entry]] | None = None
    """Reads a file's text. Tables and plain lists have no reader: they are tried when no other format fits."""
    sign: str = "(?!)"
    """A regular expression that gives the format away, whatever the file is called."""
    strength_means_subjective: bool = False
    """Its readers would take a strong or weak weapon for a subjective word."""
    needs_inflections: bool = False
    """Its readers match spellings."""


def _format_list(entries: Iterable[Entry]) -> str:
    return "".join(f"{term}\n" for term in dict.fromkeys(entry.term for entry in entries))


FORMATS = {
    "tff": Format((".tff",), format_tff, read_tff, r"(?i)\bword1=", strength_means_subjective=True),
    "csv": Format((".csv",), format_table),
    "list": Format((".txt",), _format_list),
    "liwc": Format((".dic",), format_liwc, read_liwc, r"\A\s*%\s*[\r\n]", needs_inflections=True),
    "spacy": Format((".jsonl", ".json"), format_spacy, read_spacy, r"\A\s*\{"),
    "wordstat": Format((".cat",), None, read_wordstat, r"[\r\n]\t+\S[^\r\n]* \(1\) *[\r\n]"),
    "quanteda": Format((".yml", ".yaml"), None, read_quanteda),
}
WRITTEN = {name: format for name, format in FORMATS.items() if format.write}
RATED_LINE = re.compile(r"\S[\t,; ](?:[-−]\d[\d.,]*|0|0[.,]\d+)(?:[\t,;\r\n]|\Z)")  # a sign, a flag or a fraction
MOST_SEEDS = 100  # A longer list with no parts of speech is a dictionary, and not a list of nouns.


def read_lexicon(path: Path, unstated: str = "lemma") -> list[Entry]:
    """`unstated` is the way to match those entries for which the file gives none."""
    entries = _read_structured(path)
    if entries is None:
        text = decode(read_bytes(path), str(path))
        if re.search(r"\w\t+\S" if path.suffix.lower() != ".csv" else r"\w[\t,;]+\w", text):
            raise LexbootError(f"{path} has several columns. Add a header row that names them word and category.")
        entries = read_entries(path)
    if not entries:
        raise LexbootError(f"{path} has no words. Give a lexicon with words in it, or accept some words first.")
    return _with_matching(entries, unstated)


def spelled_entries(words: Mapping[str, Iterable[str] | str]) -> list[Entry]:
    """From a list of words for each category."""
    lists = {name: [own] if isinstance(own, str) else own for name, own in words.items()}
    entries = [Entry(term, name, match=UNSTATED) for name, own in lists.items() for term in map(tidy_word, own) if term]
    if not entries:
        raise LexbootError("The lexicon has no words. Give a list of them for each category.")
    return _with_matching(entries, "spelling")


def read_any_seeds(source: Path, language: Language) -> list[Entry]:
    """A seed file, a bundled list's name, or any lexicon. A dictionary's entries stand for any part of speech."""
    entries = _read_structured(source, is_seeds=True) if source.is_file() else None
    if entries is None:
        seeds = read_seeds(source, language)
        is_dictionary = len(seeds) > MOST_SEEDS or any(WILDCARD.search(seed.term) for seed in seeds)
        return [replace(s, pos=ANY_POS) for s in seeds] if is_dictionary and not any(s.pos for s in seeds) else seeds
    if not entries:
        raise LexbootError(f"{source} has no words. Give a lexicon with words in it.")
    tagged = (Entry(e.term.lower(), e.category, e.pos if e.pos in OPEN_CLASSES else ANY_POS) for e in entries)
    return list(dict.fromkeys(seed for seed in tagged if seed.category != "neutral"))


def _read_structured(path: Path, is_seeds: bool = False) -> list[Entry] | None:
    """None for a plain list and, among seeds, for a table of words and categories: those have rules of their own."""
    data, suffix = read_bytes(path), path.suffix.lower()
    text = "" if data.startswith(WORKBOOK_MARKS) else decode(data, str(path))
    for format in FORMATS.values():
        if format.read and (suffix in format.suffixes or re.search(format.sign, text)):
            return format.read(text, path)
    if is_seeds and not RATED_LINE.search(text):
        return None
    table = read_word_table(path)
    return read_ratings(text, path) if table is None else table


def _with_matching(entries: list[Entry], unstated: str) -> list[Entry]:
    def matching(entry: Entry) -> str:
        return "wildcard" if WILDCARD.search(entry.term) else unstated

    return list(dict.fromkeys(entry if entry.match else replace(entry, match=matching(entry)) for entry in entries))


def format_named(name: str | None, suffix: str = "") -> Format:
    """A format to write. With no name, the suffix of the file decides, and failing that it is CSV."""
    name = name or next((name for name, format in FORMATS.items() if suffix in format.suffixes), "csv")
    if name.lower() not in WRITTEN:
        raise LexbootError(f"Cannot write the format {name!r}. Choose one of: {', '.join(WRITTEN)}.")
    return WRITTEN[name.lower()]
