"""Documents from tables and JSON, where one column of each record is the text."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from patterns.corpus import Document
from patterns.reading.tables import column_key, scan_tables
from patterns.reading.text import MAX_LINE, NoTextError, read_lines
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log

Record = tuple[int, dict[str, Any]]

TEXT_NAMES = frozenset(
    """text body content contents article document sentence paragraph comment comments review message tweet post
    response answer transcript full_text fulltext selftext""".split()  # noqa: SIM905
)
ID_NAMES = ("id", "doc_id", "document_id", "article_id", "sentence_id")
SAMPLE_RECORDS = 50  # from which the text column is chosen
PROSE_WORDS = 3  # A column of prose averages at least this many words a cell.
MAIN_SHARE = 0.8  # The share of all prose that marks the main column, as an article outweighs its title.
LONGEST_HEADING = 4  # In words. A longer one may be the first document of a table with no header.


class NoSuchColumnError(LexbootError):
    pass


def table_documents(stream: IO[bytes], name: str, text_column: str | None) -> Iterator[Document]:
    refusal: LexbootError | None = NoTextError(name, "it has no table with text")
    for number, (title, table) in enumerate(scan_tables(stream, name, partial(_find_header, text_column=text_column))):
        source = f"{name}[{title}]" if number else name
        try:
            yield from _documents(table.rows, source, text_column, width=None if title else len(table.columns))
            refusal = None
        except NoSuchColumnError as error:
            if not title:
                raise
            log.warning("Skipped the worksheet %s of %s: it has no column %r.", title, name, text_column)
            refusal = refusal and error
        except NoTextError as error:
            if title:
                log.warning("Skipped the worksheet %s of %s: %s.", title, name, error.reason)
            refusal = refusal and error
    if refusal:
        raise refusal


def json_documents(stream: IO[bytes], name: str, text_column: str | None) -> Iterator[Document]:
    """JSON Lines; or one JSON value, which is a record, a list of them, or an object around one such list."""
    numbered = ((number, line) for number, line in enumerate(read_lines(stream, name), 1) if not line.isspace())
    opening = list(islice(numbered, 2))
    values: Iterable[tuple[int, Any]]
    if len(opening) == 2 and re.fullmatch(r'\s*(\{.*\}|".*")\s*', opening[0][1]):
        values = ((number, _load(line, name, number)) for number, line in chain(opening, numbered))
    else:
        values = enumerate(_unwrap(_load(_joined(chain(opening, numbered), name), name, 1)), 1) if opening else ()
    return _documents(_records(values), name, text_column)


def _joined(lines: Iterable[tuple[int, str]], name: str) -> str:
    text, last = io.StringIO(), 0
    for number, line in lines:
        text.write("\n" * (number - last - 1) + line)  # Blank lines count in an error's line number.
        last = number
        if text.tell() > MAX_LINE:
            raise LexbootError(f"{name} is over the limit of {MAX_LINE:,} characters for JSON. Save it as JSON Lines.")
    return text.getvalue()


def _unwrap(value: Any) -> list[Any]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    has_text = any(column_key(key) in TEXT_NAMES and isinstance(item, str) for key, item in value.items())
    lists = [item for item in value.values() if isinstance(item, list) and item and isinstance(item[0], dict)]
    return lists[0] if len(lists) == 1 and not has_text else [value]


def _load(text: str, name: str, line: int) -> Any:
    try:
        return json.loads(text.lstrip("\ufeff").rstrip(), strict=False)
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1
        cause = getattr(error, "msg", "too deep or too long a value")
        raise LexbootError(f"{name}, line {line}: not valid JSON ({cause}). Mend or delete that line.") from error


def _records(values: Iterable[tuple[int, Any]]) -> Iterator[Record]:
    for number, value in values:
        yield number, value if isinstance(value, dict) else {"text": value} if isinstance(value, str) else {}


def _find_header(rows: list[list[str]], text_column: str | None) -> tuple[float, int] | None:
    """The first row that names the text column or, failing that, is as full as the rows below it."""
    names = {column_key(text_column)} if text_column else TEXT_NAMES
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if not any(filled):
        return None
    width = Counter(filter(None, filled)).most_common(1)[0][0]
    full = next(place for place, count in enumerate(filled) if count >= width)
    for place, row in enumerate(rows):
        named = any(len(cell) < 500 and column_key(cell) in names for cell in row)
        # Below a full row, or in a title, such a name is just a word in a cell.
        if named and (place == full or width == 1 or (place < full and filled[place] > 1) or text_column):
            return 2 + _regularity(rows[place:]), place
    return _regularity(rows[full:]), full


def _regularity(rows: list[list[str]]) -> float:
    """The right separator splits every row as it splits the header."""
    widths = [len(row) for row in rows if row]
    return widths.count(widths[0]) / len(widths) * (1 if widths[0] > 1 else 0.6)


def _documents(
    records: Iterable[Record], name: str, text_column: str | None, width: int | None = None
) -> Iterator[Document]:
    records = iter(records)
    sample = list(islice(records, SAMPLE_RECORDS))
    if not sample:
        raise NoTextError(name, "it has no rows")
    columns = list(dict.fromkeys(chain.from_iterable(cells for _, cells in sample)))
    column = _text_column([cells for _, cells in sample], columns, name, text_column)
    id_column = _first_named(columns, ID_NAMES) or "id"
    lacking, first_lacking = 0, 0
    for number, cells in chain(sample, records):
        if width and len(cells) > width:
            raise LexbootError(f"{name}, row {number}: more cells than headings. Put quotes around its text.")
        text = cells.pop(column if column in cells else _first_named(cells, [column]) or column, None)
        if isinstance(text, str):
            identifier = cells.pop(id_column, None)
            identifier = "" if identifier is None else str(identifier).strip()
            yield Document(identifier or f"{name}:{number}", text, columns=cells)
        else:
            lacking, first_lacking = lacking + 1, first_lacking or number
    if lacking:
        log.warning("Skipped records of %s with no %r: %d, first on line %d.", name, column, lacking, first_lacking)


def _first_named(columns: Iterable[str], names: Sequence[str]) -> str | None:
    by_key = {column_key(column): column for column in reversed(list(columns))}
    return next((by_key[key] for key in map(column_key, names) if key in by_key), None)


def _text_column(sample: list[dict[str, Any]], columns: list[str], name: str, chosen: str | None) -> str:
    if column := _first_named(columns, [chosen or "text"]):
        return column
    listed = ", ".join(repr(column[:40]) for column in columns[:20])
    if chosen:
        raise NoSuchColumnError(f"{name} has no column {chosen!r}. Give --text-column one of: {listed}.")

    words = {c: [len(r[c].split()) for r in sample if isinstance(r.get(c), str) and r[c].strip()] for c in columns}
    prose = {c: sum(counts) for c, counts in words.items() if counts and sum(counts) >= PROSE_WORDS * len(counts)}
    named = [column for column in columns if column_key(column) in TEXT_NAMES and words[column]]
    if not prose and not named:
        raise NoTextError(name, f"no column holds sentences ({listed})", "Name the one to read with --text-column.")
    column = max(prose, key=prose.__getitem__) if prose else named[0]
    if len(column.split()) > LONGEST_HEADING:
        raise LexbootError(
            f"{name} may have no header: its text starts with {column[:60]!r}. Add a header row that says text, or, "
            "if that is the heading, give it to --text-column."
        )
    if named != [column] and prose.get(column, 0) <= MAIN_SHARE * sum(prose.values()):
        choices = ", ".join(map(repr, dict.fromkeys([*prose, *named])))
        raise LexbootError(f"{name} has several columns of text: {choices}. Choose one with --text-column.")
    log.info("Reading the column %r of %s.", column, name)
    return column
