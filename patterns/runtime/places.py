"""Paths as they are stored in files that may be passed on, without telling where their owner keeps things.

A stored path is `RELATIVE#ID`, or `*/NAME#ID` where a relative one would spell out the whole. The owner's state folder
knows the path of each id, so the file is still found after whatever refers to it has moved.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from patterns.runtime.files import digest

UNKNOWN = "*/"


def state_folder(part: str) -> Path:
    """Unlike the cache, it is never cleared. It holds paths and checksums, and no text."""
    folder = user_state_path("lexboot")
    folder.mkdir(0o700, parents=True, exist_ok=True)
    (folder / part).mkdir(exist_ok=True)
    return folder / part


def stored_path(path: Path, beside: Path | None = None) -> str:
    path = path.resolve()
    identifier, shown = digest(str(path))[:16], UNKNOWN + path.name
    with suppress(OSError):  # With no home to write to, the relative path has to do.
        (state_folder("places") / identifier).write_bytes(os.fsencode(path))
    shared = (
        next((folder for folder in (beside.resolve(), *beside.resolve().parents) if path.is_relative_to(folder)), None)
        if beside
        else None
    )
    if beside and shared and shared != shared.parent and shared not in Path.home().resolve().parents:
        shown = Path(os.path.relpath(path, beside.resolve())).as_posix()
    return f"{shown}#{identifier}"


def found_path(stored: str, beside: Path) -> Path:
    """It may not exist."""
    shown, identifier = re.fullmatch(r"(?s)(.*?)(?:#([0-9a-f]{16}))?", stored).groups()  # type: ignore[union-attr]
    path = Path(shown if shown.startswith(UNKNOWN) else os.path.normpath(beside.resolve() / shown))
    if identifier and not os.path.exists(path):  # noqa: PTH110 (Path.exists may raise)
        with suppress(OSError):
            return Path(os.fsdecode((state_folder("places") / identifier).read_bytes()))
    return path
