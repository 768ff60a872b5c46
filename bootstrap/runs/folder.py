"""Safe access to a run's folder."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from patterns.runtime.errors import LexbootError
from patterns.runtime.files import remove_leftovers

SHEET, JOURNAL = "candidates.csv", "labels.jsonl"
OWN_FILES = ("run.json", JOURNAL, "training.json", "competitors.txt", "corpus.jsonl")
LOCK_SECONDS = 60


def belongs_to_a_run(path: Path) -> bool:
    path = path.resolve()
    is_own = path.name.lower() in OWN_FILES or path.stem.lower() == "candidates" or path.suffix == ".npz"
    return is_own and path.with_name("run.json").exists()


@contextmanager
def changing(folder: Path) -> Iterator[Path]:
    """Yield where to write. One command at a time changes a run, and a new run appears whole or not at all."""
    if folder.exists():
        try:
            with FileLock(folder.resolve() / ".lock", timeout=LOCK_SECONDS, is_singleton=True) as lock:
                if lock.lock_counter == 1:
                    remove_leftovers(folder, older_than=0)
                yield folder
        except Timeout as error:
            raise LexbootError(f"Another command is still writing {folder}. Wait for it, then try again.") from error
        except OSError as error:
            raise LexbootError(
                f"Cannot write to {folder}: {error.strerror}. Check that it is writable and has room."
            ) from error
        return
    remove_leftovers(folder.parent, folder.name)
    scratch = folder.with_name(f".{folder.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        yield scratch
        scratch.rename(folder)
    except OSError as error:
        raise LexbootError(f"Cannot create {folder}: {error.strerror}. Try again, or choose another --out.") from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
