"""A run joins a task, what was learned from it and the reviewer's labels, in memory or in a folder."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from bootstrap.learning.results import Learned
from bootstrap.learning.task import Task
from bootstrap.lexicon.entry import Entry, Key, tidy_word
from bootstrap.lexicon.labels import normal_label, strength_of
from bootstrap.runs.competitor_file import edited_competitors, write_competitors
from bootstrap.runs.folder import changing
from bootstrap.runs.folder_review import FolderReview
from bootstrap.runs.naming import renamed_categories
from bootstrap.runs.review import Review
from bootstrap.runs.sheet import listed_rows, row_key
from bootstrap.runs.storage import load_run, save_clues, save_run, warn_if_corpus_changed
from patterns.autoslog.index import Index
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log
from patterns.runtime.workers import Workers

if TYPE_CHECKING:
    import pandas

Named = str | tuple[str, ...]
"""A word; or its category and the word; or those and its part of speech."""


@dataclass
class Run:
    task: Task
    learned: Learned = field(default_factory=Learned, repr=False)
    folder: Path | None = None
    review: Review = field(default_factory=Review, repr=False)

    def __post_init__(self) -> None:
        if self.folder:
            self.review = FolderReview(self.folder)

    @classmethod
    def open(cls, folder: str | Path, workers: Workers | None = None) -> Self:
        return cls(*load_run(Path(folder), workers or Workers()), Path(folder))

    @property
    def candidates(self) -> pandas.DataFrame:
        """The sheet as a table."""
        import pandas

        sheet = self.review.sheet()
        table = pandas.DataFrame(sheet.rows, columns=sheet.columns)
        return table.assign(
            **{name: pandas.to_numeric(table[name], errors="coerce") for name in ("score", "cycle", "count")}
        )

    @cached_property
    def index(self) -> Index:
        source = self.task.source
        if self.learned.candidates and (gone := [path for path in source.paths if not path.exists()]):
            raise LexbootError(
                f"The run's corpus {gone[0]} is gone. Say where it is: bootstrap resume {self.folder} --corpus PATH"
            )
        if self.folder and self.learned.candidates:
            warn_if_corpus_changed(self.folder, source)
        return self.task.index

    def rows(self) -> list[dict[str, str]]:
        """The sheet as it is now, with the reviewer's labels."""
        return self.review.sheet().rows

    def labels(self) -> dict[Key, str]:
        return self.review.sheet().labels

    def entries(self) -> list[Entry]:
        """Seeds, then the sheet's words, best first. A strength is the reviewer's, or else our suggestion."""
        scores = {candidate.key: candidate.weight for candidate in self.learned.candidates}
        entries = {seed.key: replace(seed, weight=1.0, status="seed") for seed in self.learned.seed_words}
        for row in (row for row in self.rows() if row["category"]):
            key, status = row_key(row), {"": "unreviewed", "reject": "rejected"}.get(row["label"], "accepted")
            strength = strength_of(row) or row["suggested"] or None
            if row["label"] or key not in entries:
                entries[key] = Entry(
                    row["word"], row["category"], row["pos"], scores.get(key, 0.0), strength, status=status
                )
        return list(entries.values())

    def learn(self, labels: Mapping[Key, str]) -> Learned:
        """What the seeds and these labels would give. Nothing is changed or written."""
        self.index  # noqa: B018 (It tells of a corpus that has moved or changed.)
        return self.task.learn(labels, self._edited_competitors())

    def start(self, seed_files: Sequence[Path] = ()) -> Self:
        """Learn from the seeds alone. A folder keeps the labels and notes that it has."""
        if self.folder and self.folder.is_file():
            raise LexbootError(f"{self.folder} is a file, and a run needs a folder. Choose another --out.")
        self.labels()  # so that a faulty sheet stops us before the long work
        self.learned = self.learn({})
        if warning := self.learned.seed_warning():
            log.warning(warning)
        return self._store(seed_files)

    def resume(self, labels: Mapping[Named, str] | None = None) -> Self:
        """Learn on from the review, after labelling these words strong, weak, accept or reject."""
        given = {
            key: normal_label(label, str(name)) for name, label in (labels or {}).items() for key in self.keys(name)
        }
        if given:
            self.review.label(given, "Python")
        self.learned = self._learn_on()
        return self._store()

    def _learn_on(self) -> Learned:
        labels = self.labels()
        return self.learn(labels).remembering(self.learned, labels)

    def keys(self, name: Named) -> list[Key]:
        """The rows that a user means. A bare word is one of their own categories' before it is a clue."""
        *category, word = [name] if isinstance(name, str) else name[:2]
        wanted = [tidy_word(part).lower() for part in (*category, word)]
        keys = [key for key in self.review.sheet().by_key if list(key[2 - len(wanted) : 2]) == wanted]
        keys = [
            key
            for key in keys
            if isinstance(name, str) or key.pos in [tag.upper() for tag in name[2:]] or len(name) < 3
        ]
        keys = [key for key in keys if key.category not in self.learned.clue_categories] or keys
        if not keys:
            raise LexbootError(f"{name!r} is not among the candidates. To add a word, make it a seed.")
        if len(categories := sorted({key.category for key in keys})) > 1:
            raise LexbootError(
                f"{word!r} is in both {' and '.join(categories)}. Say which, as in {(categories[0], word)}."
            )
        return keys

    def with_clues(self, lists: Sequence[str]) -> Run:
        """A copy in memory that has learned from all labels, and grown these bundled lists too.

        This run gains their words, for review. Its own stay as they are.
        """
        self.task.added_lists = list(dict.fromkeys([*lists, *self.task.added_lists]))
        fresh = Run(self.task, self._learn_on(), review=self.review.copy())
        fresh.review.relist(listed_rows(fresh.learned.candidates))
        self.learned = self.learned.with_clues_of(fresh.learned)
        if self.folder:
            with changing(self.folder):
                self.learned = save_clues(self.folder, self.task, fresh.learned)
        self.review.relist(listed_rows(self.learned.candidates))
        return fresh

    def detached(self) -> Run:
        """A copy in memory, with the same labels, which can be changed without touching this run or the cache."""
        source = replace(self.task.source, pipeline=replace(self.task.source.pipeline, memory={}))
        competitors = self._edited_competitors() if self.task.competitors is None else self.task.competitors
        return Run(replace(self.task, source=source, competitors=competitors), self.learned, review=self.review.copy())

    def _edited_competitors(self) -> list[Entry] | None:
        return edited_competitors(self.folder) if self.folder else None

    def _store(self, seed_files: Sequence[Path] | None = None) -> Self:
        if self.folder and isinstance(self.review, FolderReview):
            with changing(self.folder) as target:
                self.labels()  # What was saved meanwhile is taken in while the sheet still fits the record.
                for old, new in renamed_categories(self.folder, self.task.seeds).items():
                    self.review.rename(old, new)
                if self.task.competitors is None and not self.task.settings.algorithm:
                    write_competitors(target, self.learned.competitors)
                save_run(target, self.folder, self.task, self.learned, seed_files)
                if target != self.folder:
                    FolderReview(target).sheet()
        self.review.relist(listed_rows(self.learned.candidates))
        return self
