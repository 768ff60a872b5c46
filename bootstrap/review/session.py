"""What the review page shows, kept in step with the sheet. The sheet is the only record of a decision."""

import re
import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

from bootstrap.lexicon.entry import Key
from bootstrap.runs.run import Run
from bootstrap.runs.sheet import read_sheet, set_label
from bootstrap.runs.workbooks import copies_of
from patterns.runtime.errors import LexbootError

WORDS_ON_SCREEN = 6
Pieces = Sequence[str]
"""A sentence as the text before the word, the word, and the text after it."""


class Session:
    """The page says which words it has on screen, and they keep their places whatever the ranking does."""

    def __init__(self, run: Run) -> None:
        self.path = run.sheet_path
        self.lock = threading.Lock()
        self.changed = threading.Event()
        """Set when the labels differ from those that were last ranked by."""
        self.examples: dict[Key, list[Pieces]] = {}
        self.ranking = "Preparing to re-rank. You can start."
        self.outside_edits = 0
        self._ranked = [c.key for c in run.learned.candidates]
        self._parents = {key: c.parents for key, c in zip(self._ranked, run.learned.candidates, strict=True)}
        self._load()

    def rank(self, best_first: Iterable[Key]) -> None:
        """Words that are left out follow the others, in the order that they had."""
        ranked = list(dict.fromkeys(chain(best_first, self._ranked)))
        with self.lock:
            self._ranked = ranked

    def label(self, key: Key, label: str, was: str) -> None:
        """`was` is the label that the reviewer saw. One that has changed since is not replaced unseen."""
        with self.lock:
            self._refresh()
            if key not in self._rows:
                raise LexbootError(f"“{key.term}” was deleted from {self.path.name} meanwhile.")
            if (now := self._rows[key]["label"]) not in (was, label):
                change = f"was labelled {now}" if now else "lost its label"
                raise LexbootError(f"“{key.term}” {change} in {self.path.name} meanwhile. Press again to change it.")
            set_label(self.path, key, label)
            self._rows[key]["label"], self._stamp = label, self._read_stamp()
        self.changed.set()

    def view(self, category: str = "", keep: Sequence[Key] = (), skipped: Sequence[Key] = ()) -> dict[str, Any]:
        """The words to show: those in `keep`, then the best unlabelled ones, then those that were skipped."""
        with self.lock:
            self._refresh()
            rows = self._rows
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
                "cards": [self._card(key) for key in queue],
                "ranking": self.ranking,
                "outside_edits": self.outside_edits,
            }

    def _card(self, key: Key) -> dict[str, Any]:
        row = self._rows[key]
        return {name: row[name] for name in ("word", "label", "pos", "count")} | {
            "key": key,
            "suggested": row["suggested"].lower(),
            "patterns": [pattern for pattern in row["patterns"].split(" | ") if pattern],
            "parents": self._parents.get(key, []),
            "examples": self.examples.get(key) or ([guess_pieces(row["example"], key.term)] if row["example"] else []),
        }

    def _refresh(self) -> None:
        if self._read_stamp() != self._stamp:
            self._load()
            self.outside_edits += 1

    def _load(self) -> None:
        stamp = self._read_stamp()  # Taken first, so that an edit made while we read is noticed next time.
        self._rows, self._stamp = read_sheet(self.path).by_key, stamp
        self.changed.set()

    def _read_stamp(self) -> list[tuple[int, int, int]]:
        files = [file.stat() for file in (self.path, *copies_of(self.path)) if file.exists()]
        return [(file.st_mtime_ns, file.st_size, file.st_ino) for file in files]


def guess_pieces(sentence: str, word: str) -> Pieces:
    """The sheet has no offsets, so look for the word or a regular inflection of it."""
    for stem, ending in ((word, r"(?:s|es|d|ed|ing)?\b"), (word[:-1], r"\w{1,5}\b")):
        if stem and (found := re.search(rf"\b{re.escape(stem)}{ending}", sentence, re.IGNORECASE)):
            return sentence[: found.start()], found[0], sentence[found.end() :]
    return sentence, "", ""
