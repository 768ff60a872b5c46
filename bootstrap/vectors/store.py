"""The cache of word vectors. It goes word by word, so another corpus or part of speech pays only for its new words."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing

import numpy as np

from patterns.corpus import Floats
from patterns.runtime.cache import cache_folder
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log

PATIENCE = 60  # seconds to wait for another command's write


def cached_rows(name: str, words: Sequence[str], compute: Callable[[list[str]], Floats], store: bool) -> Floats:
    """A row for each word, of which there must be one at least. `name` tells what `compute` computes."""
    path = cache_folder() / "vectors" / f"{name}.sqlite"
    path.parent.mkdir(exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=PATIENCE)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (word TEXT PRIMARY KEY, row BLOB)")
            query = "SELECT word, row FROM vectors WHERE word IN (SELECT value FROM json_each(?))"
            rows = dict(database.execute(query, [json.dumps(list(words))]))
            if new := [word for word in dict.fromkeys(words) if word not in rows]:
                fresh = dict(zip(new, (row.tobytes() for row in compute(new).astype(np.float16)), strict=True))
                rows |= fresh
                if store:
                    with database:
                        database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", fresh.items())
    except sqlite3.OperationalError as error:
        raise LexbootError(f"Cannot use the cache file {path}: {error}. Check that the disk has room.") from error
    except sqlite3.DatabaseError:
        log.warning(f"The cache file {path} is damaged. Computing it again.")
        path.unlink()
        return cached_rows(name, words, compute, store)
    return np.frombuffer(b"".join(rows[word] for word in words), np.float16).reshape(len(words), -1).astype(np.float32)
