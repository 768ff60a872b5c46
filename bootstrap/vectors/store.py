"""The cache of word vectors. It goes word by word, so another corpus or part of speech pays only for its new words."""

import json
import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import closing

import numpy as np

from patterns.corpus import Floats
from patterns.runtime.cache import cache_folder
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log

PATIENCE = 60  # seconds to wait for another command's write

Memory = dict[str, dict[str, bytes]]
"""For each name, the rows by word."""

_turns: dict[str, threading.Lock] = {}


def cached_rows(
    name: str, words: Sequence[str], compute: Callable[[list[str]], Floats], memory: Memory | None = None
) -> Floats:
    """A row for each word, of which there must be one at least. `name` tells what `compute` computes.

    With `memory`, new rows go there and not to disk.
    """
    with _turns.setdefault(name, threading.Lock()):  # Training's two threads want much the same words at once.
        rows = _rows(name, words, compute, memory)
    return np.frombuffer(b"".join(rows[word] for word in words), np.float16).reshape(len(words), -1).astype(np.float32)


def _rows(
    name: str, words: Sequence[str], compute: Callable[[list[str]], Floats], memory: Memory | None
) -> dict[str, bytes]:
    held = {} if memory is None else memory.setdefault(name, {})
    path = cache_folder() / "vectors" / f"{name}.sqlite"
    path.parent.mkdir(exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=PATIENCE)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (word TEXT PRIMARY KEY, row BLOB)")
            query = "SELECT word, row FROM vectors WHERE word IN (SELECT value FROM json_each(?))"
            rows = held | dict(database.execute(query, [json.dumps(list(words))]))
            if new := [word for word in dict.fromkeys(words) if word not in rows]:
                fresh = dict(zip(new, (row.tobytes() for row in compute(new).astype(np.float16)), strict=True))
                rows |= fresh
                held |= fresh
                if memory is None:
                    with database:
                        database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", fresh.items())
    except sqlite3.OperationalError as error:
        raise LexbootError(f"Cannot use the cache file {path}: {error}. Check that the disk has room.") from error
    except sqlite3.DatabaseError:
        log.warning(f"The cache file {path} is damaged. Computing it again.")
        path.unlink()
        return _rows(name, words, compute, memory)
    return rows
