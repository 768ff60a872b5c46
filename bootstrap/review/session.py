"""What the review page shows, kept in step with the run's journal and sheet."""

import re
import threading
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

from bootstrap.lexicon.entry import Key
from bootstrap.runs.folder_review import FolderReview
from bootstrap.runs.run import Run
from patterns.runtime.errors import LexbootError

WORDS_ON_SCREEN = 6
Pieces = Sequence[str]
"""A sentence as the text before the word, the word, and the text after it."""


class Session:
    """The page says which words it has on screen, and they keep their places whatever the ranking does."""

    def __init__(self, run: Run) -> None:
        assert isinstance(run.review, FolderReview)
        self.review, self.folder = run.review, run.review.folder
        self.lock = threading.Lock()
        self.changed = threading.Event()
        """Set when the labels differ from those that were last ranked by."""
        self.examples: dict[Key, list[Pieces]] = {}
        self.ranking = "Preparing to re-rank. You can start."
        self._last_label = 0.0
        self._ranked = [c.key for c in run.learned.candidates]
        self._parents = {key: c.parents for key, c in zip(self._ranked, run.learned.candidates, strict=True)}
        self.write_sheet()
        self.changed.set()
        self._opened_at = len(self.review.journal.lines)

    def rank(self, best_first: Iterable[Key]) -> None:
        """Words that are left out follow the others, in the order that they had."""
        ranked = list(dict.fromkeys(chain(best_first, self._ranked)))
        with self.lock:
            self._ranked = ranked

    def label(self, key: Key, label: str, was: str, is_undo: bool = False) -> str:
        """`was` is the label that the reviewer saw. Returns any other that this one replaced."""
        with self.lock:
            if is_undo and self._rows().get(key, {}).get("label", was) not in (was, label):
                raise LexbootError(f"“{key.term}” was labelled elsewhere meanwhile.")
            lines = self.review.label({key: label}, "the review page", {key: was})
            self._last_label = time.monotonic()
        self.changed.set()
        return next((line["overrode"] for line in lines if "overrode" in line), "")

    def view(self, category: str = "", keep: Sequence[Key] = (), skipped: Sequence[Key] = ()) -> dict[str, Any]:
        """The words to show: those in `keep`, then the best unlabelled ones, then those that were skipped."""
        with self.lock:
            rows = self._rows()
            counts: dict[str, Counter[str]] = {}
            for (name, label), count in Counter((key.category, row["label"]) for key, row in rows.items()).items():
                counts.setdefault(name, Counter())[label or "open"] = count
            if category not in counts:
                category = max(counts, key=lambda name: counts[name]["open"] > 0, default="")

            queue = [key for key in keep if key in rows]
            queue[1:] = [key for key in queue[1:] if not rows[key]["label"]]
            passed = {*queue, *skipped}
            fresh = (key for key in chain(self._ranked, rows) if key not in passed)
            waiting = (
                k for k in chain(fresh, skipped) if k.category == category and k in rows and not rows[k]["label"]
            )
            # A word can come twice, from the ranking and from the sheet.
            queue = list(dict.fromkeys([*queue, *islice(waiting, 2 * WORDS_ON_SCREEN)]))[:WORDS_ON_SCREEN]
            return {
                "category": category,
                "counts": [{"name": name, **labels} for name, labels in counts.items()],
                "cards": [self._card(key, rows[key]) for key in queue],
                "ranking": self.ranking,
                "outside_edits": self.review.outside_edits,
                "conflicts": [line for line in self.review.journal.lines[self._opened_at :] if "overrode" in line],
            }

    def _card(self, key: Key, row: dict[str, str]) -> dict[str, Any]:
        return {name: row[name] for name in ("word", "label", "pos", "count")} | {
            "key": key,
            "suggested": row["suggested"].lower(),
            "patterns": [pattern for pattern in row["patterns"].split(" | ") if pattern],
            "parents": self._parents.get(key, []),
            "examples": self.examples.get(key) or ([guess_pieces(row["example"], key.term)] if row["example"] else []),
        }

    def _rows(self) -> dict[Key, dict[str, str]]:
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


def guess_pieces(sentence: str, word: str) -> Pieces:
    """The sheet has no offsets, so look for the word or a regular inflection of it."""
    for stem, ending in ((word, r"(?:s|es|d|ed|ing)?\b"), (word[:-1], r"\w{1,5}\b")):
        if stem and (found := re.search(rf"\b{re.escape(stem)}{ending}", sentence, re.IGNORECASE)):
            return sentence[: found.start()], found[0], sentence[found.end() :]
    return sentence, "", ""
