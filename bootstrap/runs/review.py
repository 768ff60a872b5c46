"""A run's decisions, and the sheet that shows them."""

from collections.abc import Mapping

from bootstrap.lexicon.entry import Key
from bootstrap.runs.journal import Journal, Line, edit
from bootstrap.runs.merging import shown
from bootstrap.runs.sheet import Sheet
from patterns.runtime.errors import LexbootError


class Review:
    """In memory."""

    def __init__(self, decisions: Journal | None = None, sheet: Sheet | None = None) -> None:
        self.journal, self._sheet = decisions or Journal(), sheet or Sheet()

    def sheet(self) -> Sheet:
        return self._sheet

    def label(
        self,
        labels: Mapping[Key, str],
        by: str,
        seen: Mapping[Key, str] | None = None,
        new: Mapping[Key, str] | None = None,
    ) -> list[Line]:
        """An empty label takes a decision back. `seen` has the labels that the reviewer had in view, if any.

        `new` spells the words that are to get a row if they have none. Such a row goes again with its label.
        """
        sheet, new, lines = self._sheet, new or {}, []
        rows = {
            key: sheet.by_key.get(key) or sheet.blank_row(key, new[key])
            for key in labels
            if key in sheet.by_key or key in new
        }
        for key, label in labels.items():
            if key not in rows:
                raise LexbootError(f"“{key.term}” is no longer among the run's words.")
            now = rows[key]["label"]
            if label != now:
                unseen = now and now != (seen or {}).get(key, "") and label
                lines.append(edit(rows[key], "label", label, by, **{"overrode": now} if unseen else {}))
                lines += [edit(rows[key], "suggested", rows[key]["suggested"], by)] * (label == "accept")
        self.journal.append(lines)
        for key, label in labels.items():
            sheet.by_key.setdefault(key, rows[key])["label"] = label
            if key in new and rows[key] == sheet.blank_row(key, new[key]):
                del sheet.by_key[key]
        return lines

    def relist(self, listed: Sheet) -> None:
        self._sheet = shown(listed, self.journal, self._sheet)

    def copy(self) -> "Review":
        """In memory, whatever this one is."""
        sheet = self.sheet()
        decisions = Journal(self.journal.lines)
        return Review(decisions, shown(sheet, decisions, sheet))
