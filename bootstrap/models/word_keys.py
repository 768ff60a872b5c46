"""Words as the classifier and the tagger know them: by hashes, which mean the same in every batch of text."""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from patterns.corpus import Corpus, Ints, Mask, hash_rows

if TYPE_CHECKING:
    from patterns.autoslog.index import Index

MOST_WORDS = 15_000  # of the corpus's commonest, which bounds a model's size

TaggedWord = tuple[str, str]
"""A lemma in lower case, and its part of speech."""


def hash_strings(strings: Iterable[str]) -> Ints:
    return np.array([zlib.crc32(string.lower().encode()) for string in strings], np.uint64)


def word_keys(lemmas: Iterable[str], tags: Iterable[str]) -> Ints:
    return hash_rows(hash_strings(lemmas), hash_strings(tags))


def places_of(keys: Ints, wanted: Ints) -> Ints:
    """Where each wanted key stands among the sorted `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[places] == wanted, places, -1)


def vocabulary(index: Index) -> Ints:
    """The commonest words that are not names."""
    usable = np.flatnonzero((index.tags != "PROPN") & ~index.is_phrase)
    return np.sort(usable[np.argsort(-index.counts[usable], kind="stable")[:MOST_WORDS]])


def spelled(index: Index, numbers: Ints) -> list[TaggedWord]:
    return [(index.words[number].lower(), index.pos[number]) for number in numbers.tolist()]


def is_common(corpus: Corpus) -> Mask:
    return ~corpus.among(corpus.upos, "PROPN", "NUM")


def words_of(corpus: Corpus) -> set[TaggedWord]:
    common = is_common(corpus)
    return set(
        zip(map(str.lower, corpus.decode(corpus.lemma[common])), corpus.decode(corpus.upos[common]), strict=True)
    )
