"""The word vectors that come with a language's spaCy model."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from bootstrap.vectors import unit_rows
from patterns.corpus import Floats
from patterns.languages import Language
from patterns.parsers.models import model_strings
from patterns.runtime.downloads import fetch

SHORTEST_HEAD = 4  # letters of a compound's last part


class StaticVectors:
    def __init__(self, language: Language) -> None:
        from spacy.strings import StringStore
        from spacy.vectors import Vectors

        assert language.spacy_model
        self.language, self.folder = language, fetch(language.spacy_model)
        self.table: Any = Vectors(strings=StringStore()).from_disk(self.folder / "vocab", exclude=["strings"])

    def __call__(self, words: Sequence[str]) -> Floats:
        """Zero for a word that it lacks."""
        if self.table.mode == "floret":  # These are sums over a word's letters, so every word has one.
            return unit_rows(self.table.get_batch([self.table.strings.add(word) for word in words]))
        rows = np.array([self._row(word) for word in words])
        return unit_rows(self.table.data[rows]) * (rows >= 0)[:, None]

    def _row(self, word: str) -> int:
        """An unknown compound goes by its last part, as "Zukunftsangst" does by "Angst"."""
        last = len(word) - SHORTEST_HEAD if self.language.joins_words else 0
        for first in (0, *range(3, last + 1)):
            part = word[first:]
            for spelling in (part.capitalize() if word[:1].isupper() else part, part, part.lower(), part.title()):
                if (row := self.table.find(key=spelling)) >= 0:
                    return int(row)
        return -1

    def frequent_words(self) -> list[str]:
        """A row was trained for one frequent word, the first to have it, and is lent to rarer ones."""
        from spacy.strings import hash_string  # type: ignore[attr-defined]

        owners = {row: key for key, row in reversed(self.table.key2row.items())}
        keys, strings = set(owners.values()), model_strings(self.folder)
        return sorted({word.lower() for word in strings if word.isalpha() and hash_string(word) in keys})
