"""A run joins a task, what was learned from it and the reviewer's labels, in memory or in a folder."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from bootstrap.learning.results import Candidate, Learned
from bootstrap.learning.task import Task
from bootstrap.lexicon.entry import Entry, Key
from bootstrap.lexicon.labels import normal_label, strength_of
from bootstrap.runs.competitor_file import edited_competitors, write_competitors
from bootstrap.runs.folder import changing
from bootstrap.runs.sheet import read_sheet, set_label, write_sheet
from bootstrap.runs.sheet_rows import COLUMNS, row_key
from bootstrap.runs.storage import load_run, save_run
from patterns.autoslog.index import Index
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log
from patterns.runtime.workers import Workers

if TYPE_CHECKING:
    import pandas


@dataclass
class Run:
    task: Task
    learned: Learned = field(default_factory=Learned, repr=False)
    folder: Path | None = None
    _reviewed_in_memory: dict[Key, dict[str, str]] = field(default_factory=dict, repr=False)

    @classmethod
    def open(cls, folder: str | Path, workers: Workers | None = None) -> Run:
        return cls(*load_run(Path(folder), workers or Workers()), Path(folder))

    @property
    def candidates(self) -> pandas.DataFrame:
        """The sheet as a table."""
        import pandas

        table = pandas.DataFrame(self.rows(), columns=None if self.learned.candidates else COLUMNS)
        numbers = {name: pandas.to_numeric(table[name], errors="coerce") for name in ("score", "cycle", "count")}
        return table.assign(**numbers)[list(dict.fromkeys([*COLUMNS, *table]))]

    @property
    def sheet_path(self) -> Path:
        if self.folder is None:
            raise LexbootError("This run has no folder. Learn it with out=FOLDER.")
        return self.folder / "candidates.csv"

    @property
    def index(self) -> Index:
        if self.learned.candidates and (gone := [path for path in self.task.source.paths if not path.exists()]):
            raise LexbootError(
                f"The run's corpus {gone[0]} is gone. Say where it is: bootstrap resume {self.folder} --corpus PATH"
            )
        return self.task.index

    def rows(self) -> list[dict[str, str]]:
        """The sheet as it is now, with the reviewer's labels."""
        if self.folder and self.sheet_path.exists():
            return read_sheet(self.sheet_path).rows
        rows = [sheet_row(candidate) | {"label": ""} for candidate in self.learned.candidates]
        return list(({row_key(row): row for row in rows} | self._reviewed_in_memory).values())

    def labels(self) -> dict[Key, str]:
        return {row_key(row): row["label"] for row in self.rows() if row["label"]}

    def entries(self) -> list[Entry]:
        """Seeds, then the sheet's words, best first. A strength is the reviewer's, or else our suggestion."""
        scores = {candidate.key: candidate.weight for candidate in self.learned.candidates}
        entries = {seed.key: replace(seed, weight=1.0, status="seed") for seed in self.learned.seed_words}
        for row in self.rows():
            key, status = row_key(row), {"": "unreviewed", "reject": "rejected"}.get(row["label"], "accepted")
            strength = strength_of(row) or row["suggested"] or None
            if row["label"] or key not in entries:
                entries[key] = Entry(
                    row["word"], row["category"], row["pos"], scores.get(key, 0.0), strength, status=status
                )
        return list(entries.values())

    def learn(self, labels: Mapping[Key, str]) -> Learned:
        """What the seeds and these labels would give. Nothing is changed or written."""
        self.index  # noqa: B018 (It says where to go on from a corpus that has moved.)
        return self.task.learn(labels, edited_competitors(self.folder) if self.folder else None)

    def update(self, is_first: bool = False) -> None:
        """Learn, and write the folder if there is one. The sheet keeps its labels and notes.

        A first run goes by the seeds alone, and warns of poor ones.
        """
        labels = self.labels()  # Read even when unused, so that a faulty sheet stops us before the long work.
        self.learned = self.learn({} if is_first else labels)
        for warning in self.learned.warnings if is_first else ():
            log.warning(warning)
        if self.folder:
            with changing(self.folder) as folder:
                write_sheet(folder / "candidates.csv", map(sheet_row, self.learned.candidates))
                if self.task.competitors is None and not self.task.settings.algorithm:
                    write_competitors(folder, self.learned.competitors)
                save_run(folder, self.task, self.learned)

    def detached(self) -> Run:
        """A copy in memory, with the same labels, which can be changed without touching this run."""
        competitors = self.task.competitors or (edited_competitors(self.folder) if self.folder else None)
        reviewed = {row_key(row): row for row in self.rows() if row["label"]}
        return Run(replace(self.task, competitors=competitors), self.learned, None, reviewed)

    def resume(self, labels: Mapping[str, str] | None = None) -> Run:
        """Learn on from the review, after labelling these words strong, weak, accept or reject."""
        rows, wanted = self.rows(), {word.lower(): normal_label(label, word) for word, label in (labels or {}).items()}
        if unknown := wanted.keys() - {row["word"].lower() for row in rows}:
            raise LexbootError(f"{min(unknown)!r} is not among the candidates. To add a word, make it a seed.")
        for row in rows:
            if (label := wanted.get(row["word"].lower())) is not None and self.folder:
                set_label(self.sheet_path, row_key(row), label)
            elif label is not None:
                self._reviewed_in_memory[row_key(row)] = row | {"label": label}
        self.update()
        return self


def sheet_row(candidate: Candidate) -> dict[str, str]:
    return {
        "word": candidate.term,
        "category": candidate.category,
        "pos": candidate.pos,
        "suggested": candidate.strength or "",
        "score": f"{candidate.weight:.3f}",
        "found_by": " ".join(candidate.found_by),
        "cycle": str(candidate.cycle),
        "count": str(candidate.count),
        "patterns": " | ".join(candidate.patterns),
        "example": candidate.example,
    }
