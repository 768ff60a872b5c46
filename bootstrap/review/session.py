"""What the review page shows, kept in step with the run's journal and sheet. All its tabs share one session."""

import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from bootstrap.lexicon.entry import Key
from bootstrap.review.cards import Pieces, Row, card, listed
from bootstrap.review.search import search
from bootstrap.runs.folder_review import FolderReview
from bootstrap.runs.run import Run

WORDS_ON_SCREEN = 6
GROUP_SIZE = 9  # a word and its neighbours, one for each digit key


class Edit(NamedTuple):
    key: Key
    label: str
    was: str
    """The label that the reviewer saw."""
    new: str = ""
    """The word's spelling, if it is to be added."""


class Session:
    """The page says which words it has on screen, and they keep their places whatever the ranking does."""

    def __init__(self, run: Run) -> None:
        assert isinstance(run.review, FolderReview)
        self.run, self.review, self.folder = run, run.review, run.review.folder
        self.lock = threading.Lock()
        self.changed = threading.Event()
        """Set when the labels differ from those that were last ranked by."""
        self.examples: dict[Key, list[Pieces]] = {}
        self.parents = {candidate.key: candidate.parents for candidate in run.learned.candidates}
        self.neighbours: dict[Key, list[Key]] = {}
        self.left: dict[str, int] = {}
        """For each category, how many of its words are probably still to be found."""
        self.ranking, self.learning = "Preparing to re-rank. You can start.", ""
        self._ranked, self._skipped = list(self.parents), dict[Key, None]()
        self._last_label, self._learner = 0.0, threading.Thread()
        self.write_sheet()
        self.changed.set()

    def rank(self, best_first: Iterable[Key]) -> None:
        """Words that are left out follow the others, in the order that they had."""
        ranked = list(dict.fromkeys(chain(best_first, self._ranked)))
        with self.lock:
            self._ranked = ranked

    def label(self, edits: Sequence[Edit]) -> list[dict[str, Any]]:
        """Returns the words that were left as they are, since they have a label that the reviewer had not seen."""
        with self.lock:
            rows = self._rows()
            stale = [e.key for e in edits if rows.get(e.key, {}).get("label", e.was) not in (e.was, e.label)]
            edits = [edit for edit in edits if edit.key not in stale]
            labels, seen = ({e.key: getattr(e, name) for e in edits} for name in ("label", "was"))
            self.review.label(labels, "the review page", seen, {edit.key: edit.new for edit in edits if edit.new})
            self._last_label = time.monotonic()
        self.changed.set()
        return [listed(key, rows[key]) for key in stale]

    def skip(self, key: Key, is_skipped: bool = True) -> None:
        with self.lock:
            self._skipped.pop(key, None)
            self._skipped |= {key: None} if is_skipped else {}

    def view(self, category: str | None = None, keep: Sequence[Key] = (), pinned: bool = False) -> dict[str, Any]:
        """The words to show: those in `keep`, then the best unlabelled ones, then those that were skipped.

        A word in `keep` goes once it is labelled or skipped, in any tab, unless it is the first and is `pinned`.
        """
        with self.lock:
            rows, counts = self._rows(), dict[str, Counter[str]]()
            for (name, label), count in Counter((key.category, row["label"]) for key, row in rows.items()).items():
                counts.setdefault(name, Counter())[label or "open"] = count
            if category not in counts:
                category = max(counts, key=lambda name: counts[name]["open"] > 0, default="")

            def is_open(key: Key) -> bool:
                return key.category == category and key in rows and not rows[key]["label"]

            fresh = (key for key in chain(keep, self._ranked, rows) if key not in self._skipped)
            waiting = filter(is_open, chain(fresh, self._skipped))
            # A word can come thrice: from the page, the ranking and the sheet.
            first = [key for key in keep[:pinned] if key in rows]
            queue = list(dict.fromkeys([*first, *islice(waiting, 3 * WORDS_ON_SCREEN)]))[:WORDS_ON_SCREEN]
            near = (
                key for key in chain(*(self.neighbours.get(key, ()) for key in queue[:1])) if key not in self._skipped
            )
            return {
                "category": category,
                "counts": [{"name": name, **labels} for name, labels in counts.items()],
                "cards": [self._card(key, rows[key]) for key in queue],
                "neighbours": [self._card(key, rows[key]) for key in islice(filter(is_open, near), GROUP_SIZE - 1)],
                "left": self.left.get(category or ""),
                "ranking": self.ranking,
                "learning": self.learning,
                "revision": self.review.journal.revision,
            }

    def search(self, **filters: Any) -> dict[str, Any]:
        with self.lock:
            return search(self._rows(), **filters)

    def learn_on(self) -> None:
        """The command does it, in a process of its own, and its new words arrive as any outside edit does."""

        def resume() -> None:
            command = [sys.executable, "-P", "-m", "bootstrap", "--quiet", "resume", str(self.folder)]
            done = subprocess.run(command, capture_output=True, text=True, encoding="utf-8", errors="replace")
            with self.lock:
                new = len(self._rows().keys() - known)
            self.learning = (
                done.stderr.strip().rpartition("\n")[2] if done.returncode else f"Learned {new:,} new words."
            )

        with self.lock:
            if not self._learner.is_alive():
                known, self.learning = set(self._rows()), "Learning from your labels. You can go on."
                self._learner = threading.Thread(target=resume, daemon=True)
                self._learner.start()

    def _card(self, key: Key, row: Row) -> dict[str, Any]:
        return card(key, row, self.parents.get(key, []), self.examples.get(key))

    def _rows(self) -> dict[Key, Row]:
        before = self.review.outside_edits
        rows = self.review.sheet(write=False).by_key
        if self.review.outside_edits != before:
            self.changed.set()
        return rows

    def write_sheet(self, idle: float = 0) -> None:
        """Bring the CSV file up to date, if no key has been pressed for this many seconds."""
        if time.monotonic() - self._last_label >= idle:
            with self.lock:
                self._rows()
                self.review.sheet()
