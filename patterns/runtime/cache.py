"""The cache: whatever can be computed or downloaded again."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from patterns.runtime.errors import LexbootError
from patterns.runtime.files import DamagedFileError, load_arrays, save_arrays
from patterns.runtime.progress import log

PARTS = {
    "downloads": "the parser model, encoders and demo corpus",
    "parsed": "parsed text",
    "corpora": "pattern indexes",
    "vectors": "word vectors",
    "checkpoints": "interrupted fine-tuning",
}


def cache_folder() -> Path:
    """Made if need be, and closed to other accounts, since it holds the user's text."""
    # Always a folder of our own, so that clearing it is safe wherever the variable points.
    chosen = os.environ.get("BOOTSTRAP_CACHE")
    folder = Path(chosen).expanduser() / "lexboot-cache" if chosen else user_cache_path("lexboot")
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise LexbootError(
            f"Cannot make the cache {folder}: {error.strerror}. Set BOOTSTRAP_CACHE to a folder that you can write to."
        ) from error
    if os.name == "posix" and folder.stat().st_mode & 0o077:
        try:
            folder.chmod(0o700)
        except OSError as error:  # It is someone else's, or on a read-only disk.
            if os.access(folder, os.W_OK):
                raise LexbootError(
                    f"Other accounts can read the cache {folder}, which would hold your text. "
                    "Set BOOTSTRAP_CACHE to a folder of your own."
                ) from error
    return folder


def cached_arrays(path: Path, compute: Callable[[], dict[str, Any]], store: bool = True) -> dict[str, Any]:
    """What is stored at `path`, computed and stored first if it is absent or damaged."""
    if path.exists():
        try:
            return load_arrays(path)
        except DamagedFileError:
            log.warning(f"The cache file {path} is damaged. Computing it again.")
    values = compute()
    if store:
        save_arrays(path, values)
    return values


def cache_sizes() -> dict[str, int]:
    """Bytes in each part."""
    return {part: sum(f.stat().st_size for f in (cache_folder() / part).rglob("*") if f.is_file()) for part in PARTS}


def clear_cache() -> None:
    for part in PARTS:
        if (cache_folder() / part).exists():
            shutil.rmtree(cache_folder() / part)
