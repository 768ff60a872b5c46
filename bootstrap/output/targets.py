"""Files that a user names with --out, which must never take the place of a person's work."""

from collections.abc import Sequence
from pathlib import Path

from patterns.reading.tables import read_table
from patterns.reading.workbooks import WORKBOOK_SUFFIXES
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import write_text

# A review sheet and a table of ranked patterns, under any name.
HANDWORK = (("word", "label"), ("pattern", "role", "frequency"))


def check_target(out: Path | None, inputs: Sequence[Path] | None = None) -> None:
    """Refuse to write over the input or a run's own files."""
    if out is None or not out.exists():
        return
    if out.is_dir():
        raise LexbootError(f"{out} is a folder. Give the name of a file.")
    if any(path.exists() and out.resolve().is_relative_to(path.resolve()) for path in inputs or ()):
        raise LexbootError(f"{out} is also input, and would be lost. Choose another file to write.")
    if (out.parent / "run.json").exists() and (out.stem.lower() in ("candidates", "run") or out.suffix == ".npz"):
        raise LexbootError(f"{out} belongs to a run, and would be lost. Choose another file to write.")


def check_replaceable(path: Path, inputs: Sequence[Path] = ()) -> None:
    check_target(path, inputs)
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        raise LexbootError(f"Cannot write the workbook {path}. Give a name that ends in .csv or .txt.")
    if path.is_file() and any(_has_columns(path, columns) for columns in HANDWORK):
        raise LexbootError(f"{path} is a table for labels or roles, which would be lost. Choose another file to write.")


def write_result(path: Path, text: str) -> None:
    check_replaceable(path)
    write_text(path, text)


def _has_columns(path: Path, columns: Sequence[str]) -> bool:
    try:
        read_table(path, columns)
    except LexbootError:
        return False
    return True
