"""The `noun * pattern` lines that Utah's Basilisk 2.0 reads, as an index."""

import gzip
import zlib
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from patterns.autoslog.index import Index, count_pairs
from patterns.languages import Language
from patterns.reading.text import cannot_read, decode, read_bytes
from patterns.runtime.errors import LexbootError


def read_extractions(path: Path, language: Language) -> Index:
    words: dict[str, int] = {}
    patterns: dict[str, int] = {}
    pairs = []
    for number, line in enumerate(_text(path).splitlines(), 1):
        phrase, star, pattern = line.partition(" * ")
        if not star:
            phrase, star, pattern = line.rpartition("*")
        if not line.strip():
            continue
        if not (phrase.strip() and pattern.strip()):
            raise LexbootError(f"{path}, line {number}: {line.strip()[:60]!r} is not of the form `noun * pattern`.")
        head = phrase.split()[-1].lower()
        pairs.append(
            (patterns.setdefault(" ".join(pattern.split()), len(patterns)), words.setdefault(head, len(words)))
        )
    if not pairs:
        raise LexbootError(f"{path} is empty. Give a file of `noun * pattern` lines.")
    pattern_of, word_of = np.array(pairs).T
    return Index(
        language,
        words=list(words),
        pos=["NOUN"] * len(words),
        counts=np.bincount(word_of),
        patterns=list(patterns),
        is_autoslog=np.ones(len(patterns), bool),
        extractions=count_pairs(pattern_of, word_of, (len(patterns), len(words))),
        documents=csr_array((len(words), 0), dtype=np.int32),
    )


def _text(path: Path) -> str:
    data = read_bytes(path)
    try:
        return decode(gzip.decompress(data) if path.suffix.lower() == ".gz" else data, str(path))
    except (OSError, EOFError, zlib.error) as error:
        raise cannot_read(path, error) from error
