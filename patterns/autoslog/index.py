"""Which patterns extract which words: the one index that serves every learner."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from patterns.corpus import Ints, Mask
from patterns.languages import Language

EXAMPLES_PER_WORD, DOCUMENTS_PER_WORD = 3, 20


class Example(NamedTuple):
    sentence: str
    start: int
    end: int


@dataclass
class Index:
    language: Language
    words: list[str]
    pos: list[str]
    counts: Ints
    patterns: list[str]
    """As they are printed."""
    is_autoslog: Mask
    """False for the further contexts, which the published algorithms do not use."""
    extractions: csr_array
    """Pattern × word counts."""
    documents: csr_array
    """Word × document: the first few that have each word."""
    inflections: dict[str, list[int]] = field(default_factory=dict)
    """Words by any other form that the text has them in."""
    sentences: list[str] = field(default_factory=list)
    example_rows: Ints = field(default_factory=lambda: np.empty((0, 4), np.int32))
    """(word, sentence, start, end), sorted by word."""
    n_tokens: int = 0

    @cached_property
    def spellings(self) -> dict[str, list[int]]:
        """Words by their lower-case text, one for each part of speech."""
        numbers = defaultdict(list)
        for number, word in enumerate(self.words):
            numbers[word.lower()].append(number)
        return dict(numbers)

    @cached_property
    def tags(self) -> NDArray[np.str_]:
        return np.array(self.pos, str)

    @cached_property
    def is_phrase(self) -> Mask:
        return np.array([" " in word for word in self.words], bool)

    def number(self, word: str, pos: str) -> int | None:
        return next((n for n in self.spellings.get(word.lower(), ()) if self.pos[n] == pos), None)

    def readings(self, text: str) -> list[int]:
        """The words that this may be a form of, the most frequent first."""
        text = " ".join(text.lower().split())
        return sorted(
            {*self.spellings.get(text, ()), *self.inflections.get(text, ())}, key=lambda n: (-self.counts[n], n)
        )

    def look_up(self, text: str, *tags: str) -> int | None:
        """The word that a user means by this text, whatever its case or inflection: the most frequent reading."""
        text = " ".join(text.lower().split())
        readings = [n for n in (*self.spellings.get(text, ()), *self.inflections.get(text, ())) if self.pos[n] in tags]
        readings = readings or [n for n in self.spellings.get(text.replace(" ", "-"), ()) if self.pos[n] in tags]
        if not readings and "ss" in text.casefold():  # In capitals, "ß" is "SS".
            readings = [n for n in self._folded.get(text.casefold(), ()) if self.pos[n] in tags]
        if not readings:  # The corpus may have the word, but not in this form.
            stems = [
                text.removesuffix(ending) + end
                for tag in tags
                for ending, end in self.language.endings.get(tag, ())
                if text.endswith(ending)
            ]
            readings = [
                n for stem in stems if len(stem) > 2 for n in self.spellings.get(stem, ()) if self.pos[n] in tags
            ]
            readings = [n for n in readings if self.pos[n] != "PROPN"]
        return max(readings, key=lambda number: self.counts[number], default=None)

    @cached_property
    def _folded(self) -> dict[str, list[int]]:
        return {text.casefold(): words for text, words in self.spellings.items() if "ss" in text.casefold()}

    def examples(self, word: int) -> list[Example]:
        first, stop = np.searchsorted(self._example_words, [word, word + 1])
        return [Example(self.sentences[row[1]], row[2], row[3]) for row in self.example_rows[first:stop].tolist()]

    @cached_property
    def _example_words(self) -> Ints:
        return self.example_rows[:, 0].astype(np.int64)

    def only(self, keep: Mask) -> Index:
        """Without the other words. The patterns keep their numbers."""
        kept, numbers = np.flatnonzero(keep), np.cumsum(keep) - 1
        inflections = {form: numbers[own][keep[own]].tolist() for form, own in self.inflections.items()}
        examples = self.example_rows[keep[self.example_rows[:, 0]]]
        shown, sentence = np.unique(examples[:, 1], return_inverse=True)
        return replace(
            self,
            words=[self.words[word] for word in kept.tolist()],
            pos=self.tags[kept].tolist(),
            counts=self.counts[kept],
            extractions=self.extractions[:, kept],
            documents=self.documents[kept],
            inflections={form: own for form, own in inflections.items() if own},
            sentences=[self.sentences[number] for number in shown.tolist()],
            example_rows=np.column_stack([numbers[examples[:, 0]], sentence, examples[:, 2:]]).astype(np.int32),
        )

    def to_arrays(self) -> dict[str, Any]:
        stored: dict[str, Any] = {column.name: getattr(self, column.name) for column in fields(self)[1:]}
        for name in _MATRICES:
            matrix = stored.pop(name)
            stored |= {f"{name}_{part}": getattr(matrix, part) for part in ("data", "indices", "indptr", "shape")}
        return stored

    @classmethod
    def from_arrays(cls, stored: dict[str, Any], language: Language) -> Index:
        for name in _MATRICES:
            parts = tuple(stored.pop(f"{name}_{part}") for part in ("data", "indices", "indptr"))
            stored[name] = csr_array(parts, shape=tuple(stored.pop(f"{name}_shape")))
        return cls(language, **stored)


_MATRICES = ("extractions", "documents")


def count_pairs(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows), np.int32), (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)
