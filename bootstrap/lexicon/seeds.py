"""Seed files and plain word lists, as people type or paste them."""

import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from bootstrap.lexicon.entry import TYPOGRAPHY, UD_TAGS, UNSTATED, Entry, tidy_word, ud_tag
from patterns.languages import Language
from patterns.reading.tables import read_table, scan_tables
from patterns.reading.text import NoTextError, decode, read_bytes, without_codes
from patterns.reading.workbooks import WORKBOOK_MARKS, read_workbook
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log

WORD_HEADINGS = dict.fromkeys(("words", "seed", "seeds", "seed word", "seed words", "term", "terms", "lemma"), "word")
NOTE_HEADINGS = ("note", "notes", "remark", "remarks", "comment", "comments")
LONGEST_PHRASE = 6  # Words. A longer seed is probably a title, or a list without commas.

HEADING = re.compile(r"""[\s",;]*\[([^][,"']*)\]""")
SEPARATOR = re.compile(r"[;\t]|(?<!\d),|,(?!\d)")
NEXT_COLUMN = re.compile(r"\t(?=\[)")
BULLET = re.compile(r"^(?:[-–—*]\s|[•·▪◦]|\d+[.)]\s)")
TAG_COLUMN = re.compile(r"[\t,;] *(NOUN|PROPN|VERB|ADJ|ADV)$")
NO_CATEGORY = re.compile(r"[\[#!]|[-+]?[\d.]+$")  # a line of the seed format, or a score
UNNAMED = re.compile(r"^column \d+$| \(2\)$")
TAGGED = re.compile(r"(.+)/\s*([^\W\d_]+)")
MARKUP = re.compile(r"</?[a-z]+>|^\*\*.+\*\*$")


def bundled_lists(language: Language) -> dict[str, Path]:
    return {file.stem: file for file in sorted(language.seed_folder.glob("*.txt"))} if language.seed_folder else {}


def read_bundled(name: str, language: Language) -> list[Entry]:
    """Empty if the language lacks the list. Unlike `read_seeds`, it ignores any such file in the working folder."""
    path = bundled_lists(language).get(name)
    return read_seeds(path, language) if path else []


def read_seeds(source: str | Path, language: Language) -> list[Entry]:
    """`source` is a file, or the name of a bundled list."""
    path = Path(source)
    if not path.exists() or path.is_dir():
        bundled = bundled_lists(language)
        if str(source).lower() not in bundled:
            others = (
                f", or a bundled list: {', '.join(bundled)}" if bundled else f": {language.name} has no bundled list"
            )
            raise LexbootError(f"No seed file {source}. Give a file{others}.")
        path = bundled[str(source).lower()]
    return parse_seeds(_list_text(path), path.stem, str(path))


def parse_seeds(text: str, default_category: str, name: str = "The seed list") -> list[Entry]:
    """Repeats are dropped. `name` says in an error where the text came from."""
    seeds: dict[Entry, None] = {}
    owners: dict[tuple[str, str], str] = {}
    for line, seed in _entries(text, default_category):
        where = f"{name}, line {line}"
        if tagged := TAGGED.fullmatch(seed.term):
            raise LexbootError(
                f"{where}: {tagged[2]!r} is not a part of speech. After a slash, write one of {', '.join(UD_TAGS)}."
            )
        if "[" in seed.term or "]" in seed.term or seed.term.endswith(":"):
            raise LexbootError(f"{where}: {seed.term!r} is no seed. Write a category as [name], and a title after #.")
        if MARKUP.search(seed.term):
            raise LexbootError(f"{where}: {seed.term!r} has HTML or Markdown in it. Write the bare word.")
        if len(seed.term.split()) > LONGEST_PHRASE:
            raise LexbootError(
                f"{where}: a seed has at most {LONGEST_PHRASE} words. Put commas between seeds, and # before a title."
            )
        if replace(seed, status="listed" if seed.negative else "rejected") in seeds:
            raise LexbootError(f"{where}: {seed.term!r} is both a seed and a negative seed. Keep one.")
        if not seed.negative:
            owner = owners.setdefault((seed.term, seed.pos or "NOUN"), seed.category)
            if owner != seed.category:
                raise LexbootError(
                    f"{where}: {seed.term!r} is in both [{owner}] and [{seed.category}]. Keep it in one."
                )
        seeds[seed] = None
    if not owners:
        raise LexbootError(f"{name} has no seeds. Write a word or phrase on each line.")
    if unseeded := sorted({seed.category for seed in seeds} - set(owners.values())):
        raise LexbootError(f"{name}: [{unseeded[0]}] has only negative seeds. Add a word that belongs to it.")
    return list(seeds)


def format_seeds(seeds: Iterable[Entry]) -> str:
    return "\n".join(
        f"[{category}]\n" + "".join(f"{'!' * s.negative}{s.term}{f'/{s.pos}' if s.pos else ''}\n" for s in group)
        for category, group in groupby(seeds, lambda seed: seed.category)
    )


def read_entries(path: Path) -> list[Entry]:
    """The positive entries of a list in the seed format, free of the rules that only seeds need."""
    entries = []
    for line, seed in _entries(_list_text(path), path.stem.lower()):
        if len(seed.term.split()) > LONGEST_PHRASE or re.search(r"[{}]|</\w|\w[:=] ", seed.term):
            raise LexbootError(
                f"{path}, line {line}: {seed.term[:40]!r} is no word or phrase, and the file is in no format of "
                "lexicons that lexboot knows. Write one entry a line, and # before a remark."
            )
        entries += [replace(seed, match="lemma" if seed.pos else UNSTATED)] * (not seed.negative)
    return list(dict.fromkeys(entries))


def _entries(text: str, category: str) -> Iterator[tuple[int, Entry]]:
    spellings = {category.casefold(): category}
    lines = enumerate(without_codes(text).translate(TYPOGRAPHY).splitlines(), 1)
    for number, line in (
        (n, part.strip()) for n, whole in lines for part in NEXT_COLUMN.split(whole.partition("#")[0])
    ):
        if line.startswith(("; ", ";;")):  # How published opinion lexicons mark comments.
            continue
        if (heading := HEADING.match(line)) and (title := tidy_word(heading[1])):
            category, line = spellings.setdefault(title.casefold(), title), line[heading.end() :].lstrip(":")
        elif line.startswith("[") and line.endswith("]"):  # A list pasted from Python or JSON.
            line = line[1:-1]
        for entry in SEPARATOR.split(TAG_COLUMN.sub(r"/\1", line)):
            entry = _unquoted(BULLET.sub("", tidy_word(entry)))
            word, pos = entry.removeprefix("!"), None
            if (tagged := TAGGED.fullmatch(word)) and (pos := ud_tag(tagged[2])):
                word = tagged[1]
            word = _unquoted(word).lower()
            if word.count(".") == 1:  # A full stop after a list, unlike those of "u.s."
                word = word.removesuffix(".")
            if word:
                yield number, Entry(word, category, pos, status="rejected" if entry.startswith("!") else "listed")


def _unquoted(entry: str) -> str:
    entry = entry.replace('"', "").strip()
    return entry.strip("' ") if entry.startswith("'") and entry.endswith("'") else entry


def _list_text(path: Path) -> str:
    """The file in the seed format, with each row of a spreadsheet on the line of the same number."""
    data = read_bytes(path)
    is_workbook = data.startswith(WORKBOOK_MARKS)
    if is_workbook or path.suffix.lower() in (".csv", ".tsv"):
        try:
            rows = dict(read_table(path, ["word"], ["category", "pos"], WORD_HEADINGS).rows)
        except NoTextError:
            if wide := _wide_text(path, data):
                return wide
        else:
            return "\n".join(_line(rows[n]) if n in rows else "" for n in range(1, max(rows, default=0) + 1))
    if is_workbook:
        return "\n".join("\t".join(row) for _, sheet in read_workbook(io.BytesIO(data), str(path)) for row in sheet)
    return decode(data, str(path))


def _wide_text(path: Path, data: bytes) -> str:
    """A table with a column for each category, in the seed format. Empty if the table is only a list of entries."""

    def find_header(rows: list[list[str]]) -> tuple[float, int] | None:
        filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
        return next(((count, place) for place, count in enumerate(filled) if count > 1), None)

    lines: dict[int, str] = {}
    for _, table in scan_tables(io.BytesIO(data), str(path), find_header, header_repeats=False):
        rows = list(table.rows)
        columns = {
            name: [tidy_word(row.cells[name]) for row in rows if row.cells[name].strip()] for name in table.columns
        }
        columns = {name: cells for name, cells in columns.items() if cells and name.lower() not in NOTE_HEADINGS}
        is_list = not columns or (len(columns) == 1 and len(rows) == 1)
        if is_list or any(NO_CATEGORY.match(name) or ud_tag(name) == name for name in columns):
            return ""
        # Words beside their categories, with no header, show by a category that comes twice.
        first, *others = columns
        repeats = first not in columns[first] and any(len({n, *columns[n]}) <= len(columns[n]) for n in others[:1])
        has_strays = any(len(row.cells) > len(table.columns) for row in rows) or any(map(UNNAMED.search, columns))
        if lines or has_strays or not others or (repeats and len(columns) == 2):
            raise LexbootError(
                f"{path}: it is unclear what its columns hold. Head them word and category, or give each the name of "
                "its category, in one table."
            )
        log.info("Reading each column of %s as a category: %s.", path, ", ".join(columns))
        for number, cells in rows:
            lines[number] = "\t".join(f"[{name}] {tidy_word(cells[name])}" for name in columns)
    return "\n".join(lines.get(n, "") for n in range(1, max(lines, default=0) + 1))


def _line(cells: dict[str, str]) -> str:
    heading = f"[{cells['category']}] " if cells["category"] else ""
    pos = unicodedata.normalize("NFKC", cells["pos"]).removesuffix(".")
    words = filter(str.strip, SEPARATOR.split(tidy_word(cells["word"])))
    return heading + ";".join(f"{word}/{pos}" if pos else word for word in words)
