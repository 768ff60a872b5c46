"""The one rule for a file that a user names: it replaces only our own unedited output, or anything with --force."""

import io
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from bootstrap.runs.folder import belongs_to_a_run
from patterns.reading.workbooks import WORKBOOK_SUFFIXES
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import checksum, remove_leftovers, replacing
from patterns.runtime.places import state_folder


@dataclass(frozen=True)
class Target:
    """It is checked when it is made, which is before the long work, and again as it is replaced."""

    path: Path | None = None
    """None is standard output."""
    force: bool = False
    inputs: Sequence[Path] = ()

    def __post_init__(self) -> None:
        if (path := self.path) is None:
            return
        if path.suffix.lower() in WORKBOOK_SUFFIXES:
            raise LexbootError(f"Cannot write the workbook {path}. Give a name that ends in .csv or .txt.")
        if path.is_dir():
            raise LexbootError(f"{path} is a folder. Give the name of a file.")
        if belongs_to_a_run(path):
            raise LexbootError(f"{path} belongs to a run, and would be lost. Choose another file to write.")
        if self.force or not path.exists():
            return
        fix = "Choose another file to write, or add --force to replace it."
        if any(given.exists() and path.resolve().is_relative_to(given.resolve()) for given in self.inputs):
            raise LexbootError(f"{path} is also input, and would be lost. {fix}")
        if path.stat().st_size and not is_own_output(path):
            raise LexbootError(f"{path} was not written by lexboot, or has been edited since. {fix}")

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower() if self.path else ""

    @contextmanager
    def open(self, encoding: str = "utf-8") -> Iterator[TextIO]:
        if self.path is None:
            if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
                sys.stdout.reconfigure(encoding="utf-8", newline="")
            yield sys.stdout
            return
        path = self.path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        # The file has no name while the job runs, so even a kill leaves nothing behind.
        with tempfile.TemporaryFile(dir=path.parent) as draft:
            text = io.TextIOWrapper(draft, encoding, newline="")
            yield text
            text.detach().seek(0)
            self.__post_init__()
            remove_leftovers(path.parent, path.name)
            with replacing(path) as scratch:
                with scratch.open("wb") as file:
                    shutil.copyfileobj(draft, file)
                mark_own_output(scratch)

    def write(self, text: str) -> None:
        with self.open() as file:
            file.write(text)


def is_own_output(path: Path) -> bool:
    with suppress(OSError):
        return _receipt(path).exists()
    return False


def mark_own_output(path: Path) -> None:
    with suppress(OSError):  # Without its receipt, a file is only harder to replace.
        _receipt(path).touch()


def _receipt(path: Path) -> Path:
    return state_folder("outputs") / checksum(path)
