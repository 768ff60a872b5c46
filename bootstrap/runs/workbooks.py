"""Labels that a reviewer saved in a workbook beside the CSV, such as candidates.xlsx.

A hidden file records what each workbook held when it was last merged. Only what changed since then counts as an
edit, so an old workbook cannot undo a later decision.
"""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bootstrap.runs.sheet_rows import COLUMNS, Sheet, joined_notes, read_rows
from patterns.reading.text import read_bytes
from patterns.reading.workbooks import WORKBOOK_SUFFIXES
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import write_text
from patterns.runtime.progress import log

Merged = dict[str, Any]
"""For each workbook's name: its digest, and the label and notes of each row that had any."""


def copies_of(path: Path) -> list[Path]:
    return [copy for suffix in WORKBOOK_SUFFIXES if (copy := path.with_suffix(suffix)) != path and copy.is_file()]


def has_unmerged_copies(path: Path) -> bool:
    return any(_changed(path, _read_merged(path)))


def merge_copies(path: Path, sheet: Sheet) -> Merged:
    """Apply the workbooks' edits to `sheet`. Pass the result to `remember` once the sheet is saved."""
    if (numbers := path.with_suffix(".numbers")).exists():
        raise LexbootError(f"Cannot read labels from {numbers}. Export it as {path.name}, then move it elsewhere.")
    merged = _read_merged(path)
    for copy, digest in _changed(path, merged):
        edited, before, now = read_rows(copy), merged.get(copy.name, {}).get("rows", {}), {}
        columns = ["label", *edited.columns[len(COLUMNS) :]]
        sheet.columns += [column for column in columns if column not in sheet.columns]
        sheet.remarks += [remark for remark in edited.remarks if not _has_remark(sheet, remark)]
        for key, row in edited.by_key.items():
            name = "\t".join(key)
            if written := {column: row[column] for column in columns if row[column]}:
                now[name] = written
            for column in columns:
                old, new = before.get(name, {}).get(column, ""), row[column]
                if new == old:
                    continue
                target = sheet.by_key.setdefault(key, dict(row))
                current = target.get(column, "")
                if current in ("", old, new):
                    target[column] = new
                elif column != "label":
                    target[column] = joined_notes(current, new)
                elif new:
                    raise LexbootError(
                        f"{row['word']!r} is labelled {current} in {path} but {new} in {copy}. Make them agree, or "
                        "move away the file that is out of date."
                    )
        merged[copy.name] = {"digest": digest, "rows": now}
        log.info("Took the labels and notes of %s as well.", copy)
    if merged:
        blank = dict.fromkeys(sheet.columns, "")
        sheet.by_key = {key: blank | row for key, row in sheet.by_key.items()}
    return merged


def remember(path: Path, merged: Merged) -> None:
    if merged:
        write_text(_record(path), json.dumps(merged))


def _has_remark(sheet: Sheet, remark: dict[str, str]) -> bool:
    return any(set(remark.values()) - {""} <= set(known.values()) for known in sheet.remarks)


def _changed(path: Path, merged: Merged) -> Iterator[tuple[Path, str]]:
    for copy in copies_of(path):
        digest = hashlib.sha256(read_bytes(copy)).hexdigest()
        if merged.get(copy.name, {}).get("digest") != digest:
            yield copy, digest


def _record(path: Path) -> Path:
    return path.with_name(f".{path.name}.merged.json")


def _read_merged(path: Path) -> Merged:
    """Without a record, or a CSV that holds what it records, everything in a workbook is an edit."""
    try:
        return json.loads(_record(path).read_bytes()) if path.exists() else {}
    except (OSError, ValueError):
        return {}
