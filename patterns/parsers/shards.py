"""The cache of parsed text. Documents are stored many to a shard, and found one by one by their content."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields
from functools import lru_cache
from pathlib import Path

import numpy as np

from patterns.corpus import Corpus
from patterns.parsers import Parser
from patterns.runtime.cache import cache_folder
from patterns.runtime.files import DamagedFileError, digest, load_arrays, save_arrays
from patterns.runtime.progress import log

STORED = [field.name for field in fields(Corpus) if field.name != "documents"]

Memory = dict[str, tuple[Corpus, int]]


class ShardCache:
    def __init__(self, parser: Parser, memory: Memory | None = None) -> None:
        """With `memory`, new parses go there and not to disk."""
        self.memory = memory
        # A new column retires the shards, but leaves the fingerprint by which a run tells that its models are stale.
        self.folder = cache_folder() / "parsed" / f"{parser.fingerprint()}-{digest(*STORED)[:8]}"
        self.places: dict[str, tuple[Path, int]] = {}
        self._load = lru_cache(maxsize=4)(self._read)
        for path in sorted(self.folder.glob("*.npz")):
            try:
                keys = load_arrays(path, ["keys"])["keys"]
                self.places.update((key, (path, number)) for number, key in enumerate(keys))
            except DamagedFileError:
                _discard(path)

    def find(self, keys: Iterable[str]) -> dict[str, tuple[Corpus, int]]:
        """For each text that is cached, by its digest: a corpus that holds it, and its number there."""
        wanted: dict[Path, dict[str, int]] = defaultdict(dict)
        found: Memory = {}
        for key in keys:
            if self.memory and key in self.memory:
                found[key] = self.memory[key]
            elif key in self.places:
                path, number = self.places[key]
                wanted[path][key] = number
        # Shard by shard, keeping only what is wanted, since a reordered corpus draws on many shards at once.
        for path, numbers in wanted.items():
            if (shard := self._load(path)) is not None:
                part = Corpus.gather([(shard, number) for number in numbers.values()])
                found |= {key: (part, place) for place, key in enumerate(numbers)}
        return found

    def add(self, keys: list[str], shard: Corpus) -> None:
        if self.memory is not None:
            self.memory.update((key, (shard, number)) for number, key in enumerate(keys))
            return
        path = self.folder / f"{digest(*keys)}.npz"
        columns = {name: getattr(shard, name) for name in STORED}
        for name, column in columns.items():
            if isinstance(column, np.ndarray):
                columns[name] = column.astype(np.min_scalar_type(column.max(initial=0)))
        save_arrays(path, columns | {"keys": keys})

    def _read(self, path: Path) -> Corpus | None:
        try:
            columns = load_arrays(path, STORED)
        except DamagedFileError:
            _discard(path)
            return None
        return Corpus(columns.pop("strings"), **{name: column.astype(np.int32) for name, column in columns.items()})


def _discard(path: Path) -> None:
    if path.exists():
        log.warning(f"The cache file {path} is damaged. Its text will be parsed again.")
        path.unlink(missing_ok=True)
