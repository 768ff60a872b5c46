"""The rows of a review sheet: as we list them, and as a person saves them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

from bootstrap.learning.results import Candidate
from bootstrap.lexicon.entry import Key, key_of, tidy_word, ud_tag
from bootstrap.lexicon.labels import normal_label
from bootstrap.runs.added_rows import Readings, complete_rows
from patterns.reading.tables import Row, read_table, write_table
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import digest

COLUMNS = (
    "word",
    "label",
    "category",
    "pos",
    "suggested",
    "score",
    "found_by",
    "cycle",
    "count",
    "patterns",
    "example",
)
REVISION = "revision"
"""The column that tells, in each row, which list of words and which decisions the sheet showed when we wrote it."""


def row_key(row: Mapping[str, Any]) -> Key:
    return key_of(row["category"], row["word"], row["pos"])


@dataclass
class Sheet:
    columns: list[str] = field(default_factory=lambda: list(COLUMNS))
    """Ours, then any others in the order that the file has them."""
    by_key: dict[Key, dict[str, str]] = field(default_factory=dict)
    """Each row in file order, with a string for every column. A label is empty, strong, weak, accept or reject."""
    remarks: list[dict[str, str]] = field(default_factory=list)
    """Rows with a note but no word."""
    listing: str = ""
    revision: str = ""
    """Both are empty if the sheet has lost its `REVISION` column."""

    @property
    def rows(self) -> list[dict[str, str]]:
        return list(self.by_key.values())

    @property
    def labels(self) -> dict[Key, str]:
        return {key: row["label"] for key, row in self.by_key.items() if row["label"]}

    def blank_row(self, key: Key, word: str) -> dict[str, str]:
        category = next(
            (row["category"] for own, row in self.by_key.items() if own.category == key.category), key.category
        )
        return dict.fromkeys(self.columns, "") | {"word": word, "category": category, "pos": key.pos}


def listed_rows(candidates: Iterable[Candidate]) -> Sheet:
    rows = {
        c.key: dict(
            zip(
                COLUMNS,
                (
                    *(c.term, "", c.category, c.pos, c.strength or "", f"{c.weight:.3f}", " ".join(c.found_by)),
                    *(str(c.cycle), str(c.count), " | ".join(c.patterns), c.example),
                ),
                strict=True,
            )
        )
        for c in candidates
    }
    # The letter keeps a spreadsheet from taking it for a number.
    return Sheet(by_key=rows, listing="v" + digest(*(cell for row in rows.values() for cell in row.values()))[:6])


def write_sheet(file: TextIO, sheet: Sheet) -> None:
    columns, stamp = (
        [*COLUMNS, REVISION, *sheet.columns[len(COLUMNS) :]],
        {REVISION: f"{sheet.listing}_{sheet.revision}"},
    )
    write_table(file, columns, (row | stamp for row in sheet.rows + sheet.remarks))


def joined_notes(old: str, new: str) -> str:
    return old if new in old else new if old in new else f"{old} | {new}"


def read_sheet(path: Path, readings: Readings = lambda word: ()) -> Sheet:
    table = read_table(path, COLUMNS[:2], [*COLUMNS[2:], REVISION], {"labels": "label", "part of speech": "pos"})
    stamps = Counter(stamp for _, cells in table.rows if (stamp := cells.pop(REVISION).lower()))
    listing, _, revision = max(stamps, key=stamps.__getitem__, default="").partition("_")
    columns = [name for name in dict.fromkeys([*COLUMNS, *table.columns]) if name != REVISION]
    sheet = Sheet(columns, listing=listing, revision=revision)
    blank = dict.fromkeys(sheet.columns, "")
    rows = []
    for number, cells in table.rows:
        row = blank | cells
        word = row["word"] = tidy_word(row["word"])
        if word in ("TRUE", "FALSE"):  # A spreadsheet took it for a truth value.
            row["word"] = word.lower()
        row["score"] = row["score"].replace(",", ".")  # a decimal comma
        if row["label"]:
            row["label"] = normal_label(row["label"], f"{path}, row {number} ({word})")
        if word:
            row["pos"] = _tag(row["pos"], f"{path}, row {number} ({word})")
            rows.append(Row(number, row))
        elif row["label"]:
            raise LexbootError(f"{path}, row {number}: a label with no word. Type the word, or clear the label.")
        else:
            sheet.remarks.append(row)
    complete_rows([row for _, row in rows], readings)

    numbers: dict[Key, int] = {}
    for number, row in rows:
        key = row_key(row)
        if (first := sheet.by_key.setdefault(key, row)) is not row:
            labels = {first["label"], row["label"]} - {""}
            if len(labels) > 1 and ("accept" not in labels or "reject" in labels):
                raise LexbootError(
                    f"{path}, rows {numbers[key]} and {number}: {row['word']!r} is labelled both {first['label']} and "
                    f"{row['label']}. Keep one."
                )
            for column, cell in row.items():
                first[column] = first[column] or cell if column in COLUMNS else joined_notes(first[column], cell)
            first["label"] = max(labels, default="")  # Strong and weak say more than accept, and sort after it.
        if row["label"]:
            numbers.setdefault(key, number)
    return sheet


def _tag(text: str, where: str) -> str:
    if text and not ud_tag(text):
        raise LexbootError(f"{where}: {text[:40]!r} is not a part of speech. Write NOUN, VERB, ADJ, ADV or a UD tag.")
    return ud_tag(text) or ""
