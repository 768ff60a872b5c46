"""Safe access to a run's folder."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from patterns.runtime.errors import LexbootError


@contextmanager
def changing(folder: Path) -> Iterator[Path]:
    """Yield where to write. One command at a time changes a run, and a new run appears whole or not at all."""
    if folder.exists():
        with FileLock(folder / ".lock", is_singleton=True):
            yield folder
        return
    scratch = folder.with_name(f".{folder.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        yield scratch
        scratch.rename(folder)
    except OSError as error:
        raise LexbootError(f"Cannot create {folder}: {error.strerror}. Try again, or choose another --out.") from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
