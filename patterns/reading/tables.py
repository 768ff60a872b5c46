"""Tables as people save them, with every cell as a string; and CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import IO, Any, NamedTuple, TextIO

from patterns.reading.text import MAX_DOCUMENT, NoTextError, read_bytes, read_lines, without_codes
from patterns.reading.workbooks import WORKBOOK_MARKS, read_workbook
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import replacing

HEADER_ROWS = 50  # The header is looked for in this many rows, since titles may come above it.
SAMPLE_CHARACTERS = 200_000  # from which the separator and the header are chosen
NO_SEPARATOR = "\x1f"
# Scripts often write tab-separated text with no quoting at all.
DIALECTS: list[tuple[str, Any]] = [*((mark, csv.QUOTE_MINIMAL) for mark in ",\t;|"), ("\t", csv.QUOTE_NONE)]

PLAIN_NUMBER = r"-?(?:0|[1-9]\d{0,13})(?:\.\d+)?(?:e-\d\d)?"
FORMULA = r"\s*[-=+@]|[\t\r]"
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|(?:nov|dec)(?:ember)?)"
)
DATE_WORD = rf"{MONTH}|(?<=[\d\s])[ap]m\b|(?<=\d\s)[ap]\b|(?<=[\d.])[et](?=[-+]?\d)"
# A formula, or digits with nothing but signs and certain words.
GUARDED = rf"(?!{PLAIN_NUMBER}\Z)(?:{FORMULA}|(?=.{{0,30}}\d)(?>[-\d\s.,:/+%%$€£()]|%s){{1,30}}\Z)"
# Reading takes the apostrophe off more words than writing guards, since stored sheets have it on "t-72".
HAS_GUARD = re.compile("'+" + GUARDED % rf"{MONTH}[a-z]{{0,6}}|[ap]m?|e|t", re.IGNORECASE)
NEEDS_GUARD = re.compile(f"{GUARDED % DATE_WORD}|{HAS_GUARD.pattern}", re.IGNORECASE)
ID_COLUMNS = ("id", "doc")  # Other tables are joined on these, so only a formula is guarded.
ID_NEEDS_GUARD = re.compile(rf"(?!{PLAIN_NUMBER}\Z)(?:{FORMULA})|{HAS_GUARD.pattern}", re.IGNORECASE)

csv.field_size_limit(MAX_DOCUMENT)


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: dict[str, str]


@dataclass
class Table:
    columns: list[str]
    """A cell to the right of these, or under a blank heading, is named after its place: `column 12`."""
    rows: Iterable[Row]


FindHeader = Callable[[list[list[str]]], tuple[float, int] | None]
"""Given the first rows under one reading of a file: how well that reading fits, and which row is the header."""


def column_key(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold()))


def read_table(
    path: Path, required: Sequence[str], optional: Sequence[str] = (), aliases: Mapping[str, str] | None = None
) -> Table:
    """Read CSV, TSV or a workbook. The rows come as a list, without the empty ones, and with cells stripped.

    The header is the first row with every required column. Required and optional columns take the spelling given
    here, and are in every row; others keep the user's. `aliases` maps other headings to ours.
    """
    ours = {column_key(name): name for name in (*required, *optional)}
    others = {column_key(alias): name for alias, name in (aliases or {}).items()}

    def rename(header: list[str]) -> list[str]:
        names = [ours.get(column_key(cell), cell) for cell in header]
        for place, cell in enumerate(header):
            if (name := others.get(column_key(cell))) and name not in names:
                names[place] = name
        return names

    def find_header(rows: list[list[str]]) -> tuple[float, int] | None:
        places = (place for place, row in enumerate(rows) if set(required) <= set(rename(row)))
        return next(((len(rows[place]), place) for place in places), None)

    tables = list(scan_tables(io.BytesIO(read_bytes(path)), str(path), find_header, rename))
    if not tables:
        raise NoTextError(str(path), f"no header row names {' and '.join(required)}", "Add one, or check the path.")
    if len(tables) > 1:
        raise LexbootError(f"{path} has several such tables ({', '.join(name for name, _ in tables)}). Keep one.")
    table = tables[0][1]
    if twice := [name for name in ours.values() if f"{name} (2)" in table.columns]:
        raise LexbootError(f"{path} has two columns named {twice[0]}. Rename or delete one.")
    blank = dict.fromkeys(ours.values(), "")
    rows, columns = [], dict.fromkeys(table.columns, "")
    for number, cells in table.rows:
        columns |= cells
        rows.append(Row(number, blank | {name: _unguard(without_codes(cell).strip()) for name, cell in cells.items()}))
    return Table(list(columns), rows)


def scan_tables(
    stream: IO[bytes],
    name: str,
    find_header: FindHeader,
    rename: Callable[[list[str]], list[str]] = list,
    header_repeats: bool = True,
) -> Iterator[tuple[str, Table]]:
    """Stream a file's tables with their cells untouched: one for CSV, and one for each worksheet with a header.

    With `header_repeats`, a row that equals the header is left out, as where files were joined.
    """
    start = stream.read(4)
    stream.seek(0)
    if start in WORKBOOK_MARKS:
        for title, rows in read_workbook(stream, name):
            if found := find_header(rows[:HEADER_ROWS]):
                yield title, _table(iter(rows), found[1], rename, header_repeats)
        return

    lines, sample, size = read_lines(stream, name), [], 0
    for line in lines:
        sample.append(line)
        if (size := size + len(line)) > SAMPLE_CHARACTERS and len(sample) > HEADER_ROWS:
            break
    readings = []
    for separator, quoting in DIALECTS:
        rows = []
        with suppress(csv.Error):  # A cell over the limit is reported when its row is read.
            rows.extend(islice(csv.reader(sample, delimiter=separator, quoting=quoting), HEADER_ROWS))
        if found := find_header(rows):
            header = rows[found[1]]
            dialect = {
                # Under a single heading, a comma in the text is not a separator.
                "delimiter": separator if len(header) > 1 else NO_SEPARATOR,
                "quoting": quoting,
                "skipinitialspace": len(header) > 1 and all(cell.startswith(" ") for cell in header[1:]),
            }
            readings.append((_is_well_quoted(sample, dialect), found[0], found[1], dialect))
    if readings:
        *_, place, dialect = max(readings, key=lambda reading: (reading[1], reading[0]))
        width = len(next(islice(csv.reader(sample, **dialect), place, None)))
        yield "", _table(_csv_rows(chain(sample, lines), name, dialect, width), place, rename, header_repeats)


def _is_well_quoted(sample: list[str], dialect: dict) -> bool:
    try:
        for _ in csv.reader(sample, strict=True, **dialect):
            pass
    except csv.Error as error:
        return "end of data" in str(error) and sum(map(len, sample)) > SAMPLE_CHARACTERS
    return True


def _csv_rows(lines: Iterable[str], name: str, dialect: dict, width: int) -> Iterator[list[str]]:
    number, separator = 1, dialect["delimiter"]
    pairs = pairwise(chain(lines, [""]))
    taken: list[str] = []

    def source() -> Iterator[str]:
        for line, following in pairs:
            may_stray = not taken and separator == "\t" and dialect["quoting"] != csv.QUOTE_NONE and '"' in line
            taken.append(line)
            yield _with_stray_quotes_escaped(line, following, width) if may_stray else line

    try:
        # Strict, because one stray quote would silently swallow the rows after it.
        for row in csv.reader(source(), strict=True, **dialect):
            if len(taken) > 1 and _are_numbered_rows(taken, separator):
                raise csv.Error
            yield row
            number += 1
            taken.clear()
    except csv.Error as error:
        if "field limit" in str(error):
            cause = f"a cell is over the limit of {MAX_DOCUMENT:,} characters. Split it, or close its quote"
        else:
            cause = 'a quote is not closed where its cell ends. Quote the whole cell, and write each " in it as ""'
        raise LexbootError(f"{name}, row {number}: {cause}.") from error


def _with_stray_quotes_escaped(line: str, following: str, width: int) -> str:
    """Text seldom holds a tab, so a line with all of a row's tabs, before another such line, is a whole row."""
    if line.count("\t") != width - 1 or (following.strip() and following.count("\t") != width - 1):
        return line
    if re.match(r'"[^"\t]*"\t', line):  # Its writer quotes cells, so the quotes are no strays.
        return line
    try:
        next(csv.reader([line], delimiter="\t", strict=True))
    except csv.Error:
        if not following or (following.strip() and (line[0] == '"' or _outline(line) == _outline(following))):
            return "\t".join('"' + cell.replace('"', '""') + '"' for cell in line.rstrip("\r\n").split("\t"))
    return line


def _outline(line: str) -> tuple[bool, ...]:
    """What tells a first cell, such as an id, from the words of a quoted cell that goes on."""
    cell = line.partition("\t")[0]
    return bool(cell), " " in cell, any(map(str.isdigit, cell))


def _are_numbered_rows(lines: list[str], separator: str) -> bool:
    """Whether the lines of one record count on from its id, as rows between two stray quotes do."""
    ids = [line.partition(separator)[0][:20] for line in lines]
    return all(map(str.isdecimal, ids)) and all(int(after) == int(before) + 1 for before, after in pairwise(ids))


def _table(
    rows: Iterator[list[str]], place: int, rename: Callable[[list[str]], list[str]], header_repeats: bool
) -> Table:
    header = next(islice(rows, place, None))
    columns: list[str] = []
    for number, heading in enumerate(rename([_unguard(cell.strip()) for cell in header]), 1):
        name, copy = heading or f"column {number}", 1
        while name in columns:
            name = f"{heading} ({(copy := copy + 1)})"
        columns.append(name)

    def body() -> Iterator[Row]:
        for number, row in enumerate(rows, place + 2):
            if row not in (header_repeats and header, ["```"]) and any(cell and not cell.isspace() for cell in row):
                cells = dict(zip(columns, chain(row, [""] * (len(columns) - len(row))), strict=False))
                for extra in range(len(columns), len(row)):
                    if row[extra].strip():
                        cells[f"column {extra + 1}"] = row[extra]
                yield Row(number, cells)

    return Table(columns, body())


def write_table(target: Path | TextIO, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    """A file is replaced atomically, and starts with the byte-order mark that Excel needs to show accents."""
    if isinstance(target, Path):
        with replacing(target) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
            write_table(file, columns, rows)
        return
    target.write(format_row(columns))
    target.writelines(line + "\n" for line in format_lines(columns, rows))


def format_lines(
    columns: Sequence[str], rows: Iterable[Mapping[str, object]], keys: Container[str] = ID_COLUMNS
) -> Iterator[str]:
    """`keys` are the columns that tables are joined or grouped on."""
    guards = [(name, ID_NEEDS_GUARD if name in keys else NEEDS_GUARD) for name in columns]
    return (",".join([format_cell(row.get(name), guard) for name, guard in guards]) for row in rows)


def format_row(values: Iterable[object]) -> str:
    return ",".join(map(format_cell, values)) + "\n"


_needs_quotes = re.compile(r'[",;\t\r\n]').search


def format_cell(value: object, guard: re.Pattern[str] = NEEDS_GUARD) -> str:
    """An apostrophe in front keeps a spreadsheet from taking the cell for a formula, a date or a number."""
    cell = "" if value is None else str(value).replace("\0", "")
    if guard.match(cell):
        cell = "'" + cell
    # The csv module would leave semicolons and tabs bare, and spreadsheets may split there too.
    return '"' + cell.replace('"', '""') + '"' if _needs_quotes(cell) else cell


def _unguard(cell: str) -> str:
    return cell[1:] if HAS_GUARD.match(cell) else cell
