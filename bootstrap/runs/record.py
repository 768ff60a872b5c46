"""run.json, which makes a folder a run, and its format."""

import json
from pathlib import Path
from typing import Any

from patterns.runtime.errors import LexbootError

FORMAT = 1


class NewerFormatError(LexbootError):
    pass


def read_record(folder: Path) -> dict[str, Any]:
    path = folder / "run.json"
    if not path.is_file():
        raise LexbootError(f"{folder} is not a run: it has no run.json. Make one with `bootstrap run --out {folder}`.")
    try:
        record = json.loads(path.read_bytes())
        newer = record["format"] > FORMAT
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(folder, error) from error
    if newer:
        raise NewerFormatError(
            f"{folder} has format {record['format']}, and this lexboot reads up to {FORMAT}. Upgrade lexboot."
        )
    return record


def damaged(folder: Path, cause: Exception) -> LexbootError:
    return LexbootError(f"{folder / 'run.json'} is damaged ({cause}). Repeat `bootstrap run` into it: labels are kept.")


def check_reusable(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise LexbootError(f"{folder} is a file, and a run needs a folder. Choose another --out.")
    try:
        read_record(folder)
    except NewerFormatError:
        raise
    except LexbootError:
        pass  # A new run replaces a missing or damaged record.
