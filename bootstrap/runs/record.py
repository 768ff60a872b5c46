"""run.json, which makes a folder a run, and its format."""

import json
from pathlib import Path
from typing import Any

from bootstrap.runs.migrations import from_format_1
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import write_text

FORMAT = 2


class NewerFormatError(LexbootError):
    pass


def read_record(folder: Path) -> dict[str, Any]:
    path = folder / "run.json"
    if not path.is_file():
        raise LexbootError(f"{folder} is not a run: it has no run.json. Make one with `bootstrap run --out {folder}`.")
    try:
        record = json.loads(path.read_bytes())
        newer = record["format"] > FORMAT
        if record["format"] == 1:
            record = from_format_1(record)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(folder, error) from error
    if newer:
        raise NewerFormatError(
            f"{folder} has format {record['format']}, and this lexboot reads up to {FORMAT}. Upgrade lexboot."
        )
    return record


def earlier_record(folder: Path) -> dict[str, Any]:
    """Empty if it is missing or damaged, in which case a new run replaces it."""
    try:
        return read_record(folder)
    except NewerFormatError:
        raise
    except LexbootError:
        return {}


def write_record(folder: Path, record: dict[str, Any]) -> None:
    """A field a line. Indenting the rest too would take several times as long."""
    lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in (record | {"format": FORMAT}).items()]
    write_text(folder / "run.json", "{" + ",\n ".join(lines) + "}\n")


def damaged(folder: Path, cause: Exception) -> LexbootError:
    return LexbootError(f"{folder / 'run.json'} is damaged ({cause}). Repeat `bootstrap run` into it: labels are kept.")
