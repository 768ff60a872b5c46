"""Keeping a run's journal, its CSV file and any workbook in step, whoever writes them and whenever."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from functools import cached_property, partial
from pathlib import Path

from bootstrap.learning.categories import usual_readings
from bootstrap.lexicon.entry import Key
from bootstrap.runs.folder import JOURNAL, SHEET, changing
from bootstrap.runs.journal import Journal, Line
from bootstrap.runs.merging import SavedSheet, shown
from bootstrap.runs.migrations import format_1_decisions
from bootstrap.runs.record import earlier_record
from bootstrap.runs.review import Review
from bootstrap.runs.sheet import Sheet, listed_rows, read_sheet, write_sheet
from bootstrap.runs.storage import candidates_of, load_run
from patterns.autoslog.index import Index
from patterns.reading.workbooks import WORKBOOK_SUFFIXES
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import replacing
from patterns.runtime.progress import log, some
from patterns.runtime.workers import Workers

WORDS_NAMED = 5

Stamp = tuple[int, int, int] | None


class FolderReview(Review):
    """Whenever it is asked anything, it first takes in what other commands and spreadsheets have saved."""

    def __init__(self, folder: Path, read_only: bool = False) -> None:
        super().__init__()
        self.folder, self.path, self.read_only = folder, folder / SHEET, read_only
        self.outside_edits = -1
        self._stamps: dict[Path, Stamp] = {}
        self._file_revision = ""
        self._file_is_whole = True
        """Whether the CSV file has today's words and every decision, whatever revision it names."""

    def sheet(self, write: bool = True) -> Sheet:
        if self._stamps != self._read_stamps() or (write and self._needs_writing()):
            with self._current():
                if write and self._needs_writing():
                    self._write()
        return self._sheet

    def label(
        self,
        labels: Mapping[Key, str],
        by: str,
        seen: Mapping[Key, str] | None = None,
        new: Mapping[Key, str] | None = None,
    ) -> list[Line]:
        """The CSV file follows with the next `sheet()`, since writing it takes longer than a keystroke may."""
        with self._current():
            if not self.journal.path:
                raise LexbootError(f"Cannot write to {self.folder}. Check that the folder is writable.")
            lines = super().label(labels, by, seen, new)
            self._file_is_whole &= not lines
        self._tell_of_conflicts(lines)
        return lines

    def rename(self, old: str, new: str) -> None:
        with self._current():
            if any(key.category == old.lower() for key in self.journal.history):
                self.journal.append([{"renamed": [old, new]}])
                log.info(f"The labels of {old} now belong to {new}, which has much the same seeds.")

    def relist(self, listed: Sheet) -> None:
        """The words are read from the record, where another command may have put newer ones."""
        self.sheet()
        if self._is_open() or not self._file_is_whole:
            log.warning(f"{self.path} is open in a spreadsheet. Save any labels and close it, to get the new words.")

    @contextmanager
    def _current(self) -> Iterator[None]:
        writable = not self.read_only and os.access(self.folder, os.W_OK)
        with changing(self.folder) if writable else nullcontext():
            if self._stamps != (stamps := self._read_stamps()):  # Taken first, so that a save meanwhile is noticed.
                self._read(stamps, writable)
                self._stamps, self.outside_edits = stamps, self.outside_edits + 1
            yield
            if writable:  # Under the lock, any new lines are ours.
                self._stamps[self.folder / JOURNAL] = _stamp(self.folder / JOURNAL)

    def _read(self, stamps: dict[Path, Stamp], writable: bool) -> None:
        if (numbers := self.path.with_suffix(".numbers")).exists():
            raise LexbootError(f"Cannot read labels from {numbers}. Export it as {SHEET}, then move it elsewhere.")
        record, journal = earlier_record(self.folder), Journal.read(self.folder / JOURNAL)
        journal.path = journal.path if writable else None
        times = {path: stamp[0] for path in self._sheets() if (stamp := stamps[path]) and stamp[1]}
        saved = {
            path: read_sheet(path, partial(self._readings, journal)) for path in sorted(times, key=times.__getitem__)
        }
        csv = saved.get(self.path, Sheet())
        if is_format_1 := record.get("format") == 1 and not (journal.lines or csv.listing):
            journal.append(format_1_decisions(self.folder, csv))
        for path, sheet in saved.items():
            self._merge(SavedSheet(sheet, path.name, journal, path != self.path or sheet.revision in journal.left_open))

        candidates = candidates_of(record)
        listed = csv if candidates is None else listed_rows(candidates)
        if csv.by_key and (csv.listing == listed.listing or is_format_1):
            # In the reviewer's order, without the rows that they deleted, or added on the page and took back.
            taken_back = journal.history.keys() - listed.by_key.keys() - {key for key, _, _ in journal.rows()}
            listed.by_key = {key: row for key, row in csv.by_key.items() if key not in taken_back}
        columns = list(dict.fromkeys(name for sheet in (csv, *saved.values()) for name in sheet.columns))
        self.journal, self._sheet = journal, shown(listed, journal, Sheet(columns, self._sheet.by_key | csv.by_key))
        if writable and (unplaced := [key.term for key in self._sheet.labels if not key.category]):
            words = some(unplaced, WORDS_NAMED)
            log.warning(f"Fill in the category of {words} in {self.path}. Until then, no lexicon has them.")
        same = (csv.listing, csv.by_key, csv.remarks) == (listed.listing, self._sheet.by_key, self._sheet.remarks)
        self._file_is_whole = same or candidates is None
        self._file_revision = journal.revision if candidates is None else csv.revision

    def _readings(self, journal: Journal, word: str) -> list[tuple[str, str]]:
        """As the word was read before, so that a workbook means the same each time; or else as the corpus has it."""
        if earlier := [(key.category, key.pos) for key in journal.history if key.term == word]:
            return earlier[::-1]
        index = self._index
        return [("", index.pos[number]) for number in usual_readings(index, word)] if index else []

    @cached_property
    def _index(self) -> Index | None:
        with suppress(LexbootError):  # The labels do not depend on the corpus.
            return load_run(self.folder, Workers())[0].index
        return None

    def _merge(self, saved: SavedSheet) -> None:
        saved.journal.append(lines := saved.edits())
        if saved.journal.path:
            self._tell_of_conflicts(lines)
            if saved.not_cleared and (lines or not saved.is_only_copy):
                log.warning(
                    f"{self.folder / saved.name} was saved from an older copy, so the labels that it lacks were kept: "
                    f"{some(saved.not_cleared, WORDS_NAMED)}. To change them, open {SHEET} afresh."
                )

    def _needs_writing(self) -> bool:
        is_behind = not self._file_is_whole or self._file_revision != self.journal.revision
        return is_behind and self.journal.path is not None

    def _write(self) -> None:
        if self._is_open():
            self._leave_open()
            if self._file_is_whole:
                return
        self._sheet.revision = self.journal.revision
        try:
            with suppress(_SavedMeanwhileError):
                with replacing(self.path) as scratch:
                    with scratch.open("w", encoding="utf-8-sig", newline="") as file:
                        write_sheet(file, self._sheet)
                        file.flush()
                        os.fsync(file.fileno())  # The slow part goes first, so that the check below comes last.
                    written = _stamp(scratch)
                    if _stamp(self.path) != self._stamps[self.path]:
                        raise _SavedMeanwhileError
                self._stamps[self.path], self._file_revision, self._file_is_whole = written, self._sheet.revision, True
        except LexbootError as error:
            if not isinstance(error.__cause__, PermissionError):
                raise
            self._leave_open()  # Excel holds the file on Windows. The journal has every decision meanwhile.

    def _leave_open(self) -> None:
        """The spreadsheet goes on from this very file, so what its next save lacks was cleared on purpose."""
        if self._file_revision not in self.journal.left_open:
            self.journal.append([{"open": self._file_revision}])

    def _is_open(self) -> bool:
        """By the file with which LibreOffice or Excel marks it."""
        return (self.folder / f".~lock.{SHEET}#").exists() or (self.folder / f"~${SHEET}").exists()

    def _tell_of_conflicts(self, lines: list[Line]) -> None:
        if conflicts := [
            f"{e['word']} (was {e['overrode']}, now {e['value']} by {e['by']})" for e in lines if "overrode" in e
        ]:
            log.warning(
                f"Where two labels conflict, the later stands: {some(conflicts, WORDS_NAMED)}. "
                f"To get an earlier one back: bootstrap history {self.folder} WORD --restore"
            )

    def _sheets(self) -> list[Path]:
        return [self.path, *map(self.path.with_suffix, WORKBOOK_SUFFIXES)]

    def _read_stamps(self) -> dict[Path, Stamp]:
        return {path: _stamp(path) for path in (self.folder / JOURNAL, self.folder / "run.json", *self._sheets())}


class _SavedMeanwhileError(Exception):
    pass


def _stamp(path: Path) -> Stamp:
    with suppress(FileNotFoundError, NotADirectoryError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None
