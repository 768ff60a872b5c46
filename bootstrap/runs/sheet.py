"""candidates.csv, which we and the reviewer both write. No write loses a label or a note."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bootstrap.lexicon.entry import Key, key_of
from bootstrap.lexicon.labels import normal_label
from bootstrap.runs.sheet_rows import COLUMNS, Sheet, read_rows, row_key
from bootstrap.runs.workbooks import Merged, copies_of, has_unmerged_copies, merge_copies, remember
from patterns.reading.tables import format_cell, write_table
from patterns.reading.text import read_bytes
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import write_text
from patterns.runtime.progress import log

LOCK_SECONDS = 60
OUR_OPENING = f"\ufeff{','.join(COLUMNS[:4])},".encode()


def read_sheet(path: Path) -> Sheet:
    """The sheet, with any edits that were saved in a workbook of the same name beside it."""
    return _read(path)[0]


def write_sheet(path: Path, rows: Iterable[Mapping[str, object]]) -> Sheet:
    """Write fresh candidates, best first, with the labels and notes that the file holds at this moment.

    A word that is no longer a candidate stays, last in its category, if the reviewer labelled, annotated or added it.
    """
    fresh: dict[Key, dict[str, str]] = {}
    for row in rows:
        fresh.setdefault(row_key(row), {name: "" if value is None else str(value) for name, value in row.items()})
    ours = list(dict.fromkeys([*COLUMNS, *(name for row in fresh.values() for name in row)]))
    with _locked(path):
        exists = (path.exists() and path.stat().st_size > 0) or copies_of(path)
        old, merged = _read(path) if exists else (Sheet(), {})
        notes = [column for column in old.columns if column not in ours]
        for key, saved in old.by_key.items():
            written = {column: saved[column] for column in ("label", *notes) if saved[column]}
            if saved["label"] == "accept":  # The reviewer agreed to this guess, not to a later one.
                written |= {"suggested": saved["suggested"]} if saved["suggested"] else {}
            if key in fresh:
                fresh[key] |= written
            elif written or not (saved["found_by"] or saved["score"]):
                fresh[key] = saved
        places = {category: place for place, category in enumerate(dict.fromkeys(key.category for key in fresh))}
        blank = dict.fromkeys(ours + notes, "")
        order = sorted(fresh, key=lambda key: places[key.category])
        sheet = Sheet(ours + notes, {key: blank | fresh[key] for key in order}, old.remarks)
        _save(path, sheet, merged)
    if _editor_lock(path):
        log.warning("%s is open in a spreadsheet. Reload it to see the new words; save any new labels first.", path)
    return sheet


def set_label(path: Path, key: tuple[str, str, str], label: str) -> None:
    """Label the row with this (category, word, pos). An empty label takes the decision back."""
    key, label = key_of(*key), normal_label(label, str(path))
    if lock := _editor_lock(path):
        raise LexbootError(
            f"{path} is open in a spreadsheet, whose next save would erase this label. Close it there first; if it is "
            f"closed, delete {lock.name}."
        )
    with _locked(path):
        if path.exists() and not has_unmerged_copies(path) and (text := _relabelled(read_bytes(path), key, label)):
            write_text(path, text)
            return
        sheet, merged = _read(path)
        if key not in sheet.by_key:
            raise LexbootError(f"{path} no longer has a row for {key.term!r}. Reload the sheet.")
        sheet.by_key[key]["label"] = label
        _save(path, sheet, merged)


def _relabelled(data: bytes, key: Key, label: str) -> str | None:
    """Change one cell in place, which is many times faster than parsing. None unless the row is just as we write it."""
    if not data.startswith(OUR_OPENING):
        return None
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return None
    word = re.escape(format_cell(key.term).strip('"'))
    found = []
    for row in re.finditer(rf'\n[ "]*{word}[ "]*(?=[,\r\n]|\Z)(?:,(\w*),([\w -]+),([A-Z]+),)?', text, re.IGNORECASE):
        is_in_a_note = text.count('"', 0, row.start()) % 2
        if not row[3] or is_in_a_note:
            return None
        if key_of(row[2], key.term, row[3]) == key:
            found.append(row)
    return text[: found[0].start(1)] + label + text[found[0].end(1) :] if len(found) == 1 else None


def _read(path: Path) -> tuple[Sheet, Merged]:
    only_workbook = not path.exists() and copies_of(path)
    sheet = read_rows(only_workbook[0] if only_workbook else path)
    return sheet, merge_copies(path, sheet)


def _save(path: Path, sheet: Sheet, merged: Merged) -> None:
    write_table(path, sheet.columns, sheet.rows + sheet.remarks)
    remember(path, merged)


def _editor_lock(path: Path) -> Path | None:
    """The file by which LibreOffice or Excel marks a sheet as open."""
    locks = (path.with_name(f".~lock.{path.name}#"), path.with_name(f"~${path.name}"))
    return next((lock for lock in locks if lock.exists()), None)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=LOCK_SECONDS):
            yield
    except Timeout as error:
        raise LexbootError(f"Another command is still writing {path}. Wait for it, then try again.") from error
    except OSError as error:
        raise LexbootError(f"Cannot write {path}: {error.strerror}. Check that the folder is writable.") from error
