"""Between the journal and its sheets: what a saved sheet changes, and what the next one shows."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field

from bootstrap.lexicon.entry import Key
from bootstrap.runs.journal import ADDED, Journal, Line, edit
from bootstrap.runs.sheet import COLUMNS, Sheet, joined_notes, row_key

REMARK = "remark"


@dataclass
class SavedSheet:
    """A cell is an edit only if it differs from what the sheet showed, so an old sheet cannot undo a later decision."""

    sheet: Sheet
    name: str
    journal: Journal
    is_only_copy: bool
    """Whether this file is known to follow on from the last one saved at its revision, and not to be a rival copy."""
    not_cleared: list[str] = field(default_factory=list)
    """Words whose newer label the sheet lacks, and which keep it."""

    def edits(self) -> list[Line]:
        rows = {}
        for row in [*self.sheet.rows, *map(_remark_row, self.sheet.remarks)]:
            row = row | {"category": self.journal.category_now(row["category"], self.sheet.revision)}
            rows[row_key(row)] = row | {ADDED: row["word"]}
        lines = [line for key, row in rows.items() for line in self._of_row(key, row)]
        new_words = {line["word"].lower() for line in lines if line["column"] == "label" and line["value"]}
        for key, last, cells in list(self.journal.rows()):
            if key not in rows:  # To delete a row is no decision, unless its word turns up elsewhere.
                for column in cells.keys() & {ADDED, *["label"] * (key.term in new_words)}:
                    lines += self._of_cell(key, last, column, "", is_deleted=True)
        return lines

    def _of_row(self, key: Key, row: dict[str, str]) -> Iterator[Line]:
        if not (row["score"] or row["found_by"] or any(row[name] for name in ("label", *self._notes))):
            yield from self._of_cell(key, row, ADDED, "added")
        for column in ("label", *self._notes):
            if row[column] or key in self.journal.history:
                for line in self._of_cell(key, row, column, row[column]):
                    yield line
                    if column == "label" and line["value"] == "accept":  # to this guess, and not to a later one
                        yield edit(row, "suggested", row["suggested"], self.name)

    @property
    def _notes(self) -> list[str]:
        return self.sheet.columns[len(COLUMNS) :]

    def _of_cell(self, key: Key, row: Line, column: str, value: str, is_deleted: bool = False) -> Iterator[Line]:
        base = self.sheet.revision
        shown, now = self.journal.value(key, column, base), self.journal.value(key, column)
        saved_before = {
            e["by"]: e.get("saved", e["value"]) for e in self.journal.edits(key, column) if e.get("base") == base
        }
        if self.is_only_copy:
            shown = str(saved_before.get(self.name, shown))
        if value == shown or (value in saved_before.values() and not (self.is_only_copy and self.name in saved_before)):
            # It may be a rival copy, or the same spreadsheet changing its mind.
            is_reverted = not self.is_only_copy and saved_before.get(self.name) == now != value
            if column == "label" and not is_deleted and (is_reverted or (now and not value and not base)):
                self.not_cleared.append(row["word"])
            return
        line = edit(row, column, value, self.name, base=base)
        if now in (shown, value):
            yield line
        elif column != "label" or not value:  # A note joins the newer one, and a blank erases nothing newer.
            self.not_cleared += [row["word"]] * (column == "label")
            yield line | {"value": joined_notes(now, value), "saved": value}
        else:
            yield line | ({"overrode": now} if now else {})


def shown(listed: Sheet, journal: Journal, earlier: Sheet) -> Sheet:
    """The listed words with every decision. One that is decided but no longer listed comes last in its category."""
    decided = list(journal.rows())
    notes = [name for _, _, cells in decided for name in cells if name not in COLUMNS]
    columns = list(dict.fromkeys([*COLUMNS, *earlier.columns, *notes]))
    blank, unmarked = dict.fromkeys(columns, ""), dict.fromkeys(["label", *columns[len(COLUMNS) :]], "")
    rows, remarks = {key: row | unmarked for key, row in listed.by_key.items()}, []
    spellings = {key.category: row["category"] for key, row in rows.items()}
    for key, last, cells in decided:
        if key.pos == REMARK.upper():
            remarks.append(blank | json.loads(last["word"]))
            continue
        written = {name: cell for name, cell in cells.items() if name in unmarked}
        if key not in rows and (written or ADDED in cells):
            named = {
                "word": last["word"],
                "category": spellings.get(key.category, journal.category_now(last["category"], "")),
                "pos": last["pos"],
            }
            rows[key] = blank | earlier.by_key.get(key, named) | unmarked
        if key in rows:
            rows[key] |= written | (
                {"suggested": cells["suggested"]} if "suggested" in cells and cells.get("label") == "accept" else {}
            )
    places = {category: place for place, category in enumerate(dict.fromkeys(key.category for key in rows))}
    in_order = [*listed.by_key, *sorted(rows.keys() - listed.by_key.keys(), key=_places(earlier, rows).__getitem__)]
    if len(rows) > len(listed.by_key):
        in_order.sort(key=lambda key: places[key.category])
    return Sheet(columns, {key: rows[key] for key in in_order}, remarks, listed.listing, journal.revision)


def _places(earlier: Sheet, rows: dict[Key, dict[str, str]]) -> dict[Key, int]:
    return {key: place for place, key in enumerate(dict.fromkeys([*earlier.by_key, *rows]))}


def _remark_row(remark: dict[str, str]) -> dict[str, str]:
    """A row with no word is known by all that it says."""
    said = json.dumps({name: cell for name, cell in sorted(remark.items()) if cell})
    return dict.fromkeys(remark, "") | {"word": said, "pos": REMARK}
