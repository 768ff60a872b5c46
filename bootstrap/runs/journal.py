"""labels.jsonl: every decision of the review, in order. Lines are added, and never changed."""

import json
import os
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from bootstrap.lexicon.entry import Key, key_of
from patterns.reading.text import read_bytes
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import digest

ADDED = "word"
"""The column of a line which says that the reviewer added a row, or with an empty value took it out again."""

Line = dict[str, Any]
"""An edit has the `category`, `word` and `pos` of its row, a `column`, its `value`, and whom it was made `by`. One from
a sheet also has that sheet's `base` revision, and one that won a conflict has the value that it `overrode`.

`renamed` gives a category's old and new name. `open` names a revision that was left open in a spreadsheet.
"""


def edit(row: dict[str, str], column: str, value: str, by: str, **more: str) -> Line:
    return (
        {name: row[name] for name in ("category", "word", "pos")} | {"column": column, "value": value, "by": by} | more
    )


def line_key(line: Line) -> Key:
    return key_of(line["category"], line["word"], line["pos"])


def _whole_lines(data: bytes) -> bytes:
    """Without a last line that a kill cut short. One that an editor left with no line end is whole."""
    end = max(data.rfind(b"\n"), data.rfind(b"\r"), 0)
    try:
        json.loads(data[end:].strip() or b"{}")
    except ValueError:
        return data[:end]
    return data


class Journal:
    def __init__(self, lines: Iterable[Line] = (), path: Path | None = None) -> None:
        """With no path, it is kept in memory."""
        self.path = path
        self.lines: list[Line] = []
        self.revision = "0"
        """Names the lines so far, so that a sheet can say which of them it shows."""
        self.lengths = {self.revision: 0}
        self.history: dict[Key, dict[str, list[int]]] = defaultdict(dict)
        """For each row and column, the numbers of its lines."""
        self.renames: list[tuple[int, str, str]] = []
        self.left_open: set[str] = set()
        for line in lines:
            self._take(line)

    @classmethod
    def read(cls, path: Path) -> "Journal":
        journal = cls(path=path)
        for number, line in enumerate(_whole_lines(read_bytes(path) if path.exists() else b"").splitlines(), 1):
            try:
                if line.strip():
                    journal._take(json.loads(line))
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                raise LexbootError(f"{path}, line {number} is damaged. Mend or delete that line.") from error
        return journal

    def append(self, lines: Iterable[Line]) -> None:
        """The caller holds the run's lock. It returns once the lines are on disk."""
        time = datetime.now(UTC).isoformat(timespec="seconds")
        if (lines := [line | {"time": time} for line in lines]) and self.path:
            with self.path.open("a+b") as file:
                file.seek(max(0, file.tell() - 1))
                if file.read() not in (b"", b"\n"):
                    file.truncate(len(_whole_lines(self.path.read_bytes())))
                    file.write(b"\n")
                file.write("".join(json.dumps(line) + "\n" for line in lines).encode())
                file.flush()
                os.fsync(file.fileno())
        for line in lines:
            self._take(line)

    def value(self, key: Key, column: str, revision: str | None = None) -> str:
        """Now, or as of a revision. At one that is not ours, everything was empty."""
        numbers = self.history.get(key, {}).get(column, [])
        count = len(numbers) if revision is None else bisect_left(numbers, self.lengths.get(revision, 0))
        return self.lines[numbers[count - 1]]["value"] if count else ""

    def edits(self, key: Key, column: str) -> list[Line]:
        return [self.lines[number] for number in self.history.get(key, {}).get(column, ())]

    def rows(self) -> Iterator[tuple[Key, Line, dict[str, str]]]:
        """Each row that has anything in it: its key, its latest line and its cells."""
        for key, columns in self.history.items():
            if cells := {column: value for column in columns if (value := self.value(key, column))}:
                yield key, self.lines[max(numbers[-1] for numbers in columns.values())], cells

    def category_now(self, category: str, revision: str) -> str:
        """Today's name for a category of a sheet at that revision."""
        for number, old, new in self.renames:
            if number >= self.lengths.get(revision, 0) and category.lower() == old.lower():
                category = new
        return category

    def _take(self, line: Line) -> None:
        if "renamed" in line:
            old, new = line["renamed"]
            self.renames.append((len(self.lines), old, new))
            for key in [key for key in self.history if key.category == old.lower()]:
                moved = self.history[key._replace(category=new.lower())]
                for column, numbers in self.history.pop(key).items():
                    moved[column] = sorted([*moved.get(column, ()), *numbers])
        elif "open" in line:
            self.left_open.add(line["open"])
        else:
            self.history[line_key(line)].setdefault(line["column"], []).append(len(self.lines))
        self.lines.append(line)
        self.revision = digest(self.revision, json.dumps(line))[:8]
        self.lengths[self.revision] = len(self.lines)
