"""Files that are written whole or not at all, and never hold a pickle."""

import glob
import hashlib
import json
import os
import shutil
import time
import uuid
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from patterns.runtime.errors import LexbootError

RETRY_PAUSES = (0.02, 0.1, 0.4)  # seconds


class DamagedFileError(LexbootError):
    pass


def digest(*parts: str) -> str:
    hasher = hashlib.sha256()
    for part in parts:
        hasher.update(part.encode(errors="surrogatepass") + b"\0")
    return hasher.hexdigest()[:32]


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` only if the block finishes."""
    scratch = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            with scratch.open("r+b") as file:
                os.fsync(file.fileno())
            _move(scratch, path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise LexbootError(
            f"Cannot write {path}: {error.strerror or error}. Check that the disk has room, that the folder is "
            "writable and that no other program holds the file, then run the command again."
        ) from error


def _move(scratch: Path, path: Path) -> None:
    """Windows refuses to replace a file while a reader, an indexer or a virus scanner has it open."""
    for pause in RETRY_PAUSES:
        with suppress(PermissionError):
            scratch.replace(path)
            return
        time.sleep(pause)
    scratch.replace(path)


def remove_leftovers(folder: Path, name: str | None = None, older_than: float = 60) -> None:
    """Delete the scratch files of killed commands. One that is in use is younger than this many seconds."""
    for scratch in folder.glob(f".{glob.escape(name) if name else '*'}.{'?' * 8}.part"):
        with suppress(OSError):
            if time.time() - scratch.stat().st_mtime >= older_than:
                shutil.rmtree(scratch) if scratch.is_dir() else scratch.unlink()


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding=encoding, newline="")


def save_arrays(path: Path, values: Mapping[str, Any]) -> None:
    """Store arrays as they are, and any other value as JSON, in one .npz file."""
    members: dict[str, Any] = {}
    for name, value in values.items():
        if isinstance(value, np.ndarray):
            members[name] = value
        else:
            members[f"{name}.json"] = np.frombuffer(json.dumps(value).encode(), np.uint8)
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez(file, allow_pickle=False, **members)


def load_arrays(path: Path, only: Iterable[str] | None = None) -> dict[str, Any]:
    """Read what `save_arrays` wrote. The zip format's checksums reveal damage."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            members = {member.removesuffix(".json"): member for member in stored.files}
            return {
                name: stored[name] if members[name] == name else json.loads(stored[members[name]].tobytes())
                for name in only or members
            }
    except (OSError, ValueError, KeyError, EOFError, NotImplementedError, zipfile.BadZipFile) as error:
        raise DamagedFileError(f"{path} is damaged ({error}). Delete it and run the command that made it.") from error
