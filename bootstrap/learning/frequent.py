"""Frequent words of a corpus, to choose seeds from."""

from typing import NamedTuple

import numpy as np

from bootstrap.learning.vocabulary import presentable, set_terms
from patterns.autoslog.source import TextSource
from patterns.runtime.errors import LexbootError
from patterns.templates.mentions import OPEN_CLASSES


class FrequentWord(NamedTuple):
    seed: str
    """As a seed file would have it."""
    occurrences: int


def frequent_words(source: TextSource, pos: str = "NOUN", top: int = 200) -> list[FrequentWord]:
    if (tag := pos.upper()) not in OPEN_CLASSES:
        raise LexbootError(f"There are no seeds of the kind {pos!r}. Choose one of {', '.join(OPEN_CLASSES)}.")
    index = source.index()
    words = np.flatnonzero(
        presentable(index, (index.tags == tag) & (~index.is_phrase | set_terms(index) | (tag == "PROPN")), None)
    )
    words = words[np.argsort(-index.counts[words], kind="stable")[:top]]
    return [FrequentWord(index.words[w] + ("" if tag == "NOUN" else f"/{tag}"), int(index.counts[w])) for w in words]
