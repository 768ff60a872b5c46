"""AutoSlog-TS (Riloff 1996): the patterns that tell relevant text from irrelevant text."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from patterns.autoslog.index import count_pairs
from patterns.autoslog.indexing import IDEAL_EXAMPLE
from patterns.autoslog.relevance import relevance
from patterns.corpus import Corpus, Document, Ints
from patterns.languages import Language
from patterns.languages.plain import readable
from patterns.pipeline import Pipeline
from patterns.reading.cleaning import distinct
from patterns.runtime.errors import LexbootError
from patterns.templates import Extractions, Syntax, extract

FILLERS_SHOWN = 5
LONGEST_EXAMPLE = 400  # characters


class RankedPattern(NamedTuple):
    pattern: str
    key: str
    frequency: int
    relevant: int
    p: float
    score: float
    fillers: list[str]
    """The words that it extracts most often from the relevant text."""
    example: str


def rank_patterns(
    relevant: Iterable[Document], irrelevant: Iterable[Document], pipeline: Pipeline | None = None, min_count: int = 2
) -> list[RankedPattern]:
    """The patterns with at least `min_count` relevant occurrences, best first. A tie goes to the higher P, then by key.

    A document or sentence that one side repeats counts once.
    """
    pipeline = pipeline or Pipeline()
    tally, language = _Tally(), pipeline.language
    job = partial(_observe, language)
    pattern, filler, sentence = tally.add_relevant(pipeline.map(job, distinct(relevant, language)))
    inside = np.bincount(pattern, minlength=len(tally.numbers))
    if not (inside >= min_count).any():
        raise LexbootError(
            f"No pattern occurs {min_count} times in the relevant text. Give more, or lower --min-count."
        )
    frequency, p, score = relevance(inside, tally.count_irrelevant(pipeline.map(job, distinct(irrelevant, language))))

    keys, words, sentences = list(tally.numbers), list(tally.words), list(tally.sentences)
    fillers = count_pairs(pattern, filler, (len(keys), len(words)))
    lengths = np.array([len(text) for text in sentences])
    by_fit = np.lexsort((sentence, abs(lengths[sentence] - IDEAL_EXAMPLE), pattern))
    example = sentence[by_fit[np.searchsorted(pattern[by_fit], np.arange(len(keys))).clip(max=len(by_fit) - 1)]]
    ranked = []
    for n in np.flatnonzero(inside >= max(min_count, 1)).tolist():
        own = slice(*fillers.indptr[n : n + 2])
        usual = [words[w] for w in fillers.indices[own][np.argsort(-fillers.data[own], kind="stable")[:FILLERS_SHOWN]]]
        figures = int(frequency[n]), int(inside[n]), float(p[n]), float(score[n])
        ranked.append(
            RankedPattern(tally.texts[keys[n]], keys[n], *figures, usual, sentences[example[n]][:LONGEST_EXAMPLE])
        )
    return sorted(ranked, key=lambda row: (-round(row.score, 9), -row.p, row.key))


@dataclass
class _Batch:
    found: Extractions
    filler: list[str]
    """For each match, as is `sentence`."""
    sentence: Ints
    sentences: list[str]


def _observe(language: Language, corpus: Corpus) -> _Batch:
    found = extract(Syntax(corpus, language))
    sentences = [readable(corpus.sentence_text(number), language) for number in range(corpus.n_sentences)]
    return _Batch(found, corpus.decode(corpus.lemma[found.filler]), corpus.sentence_of_token[found.filler], sentences)


class _Tally:
    """Only the relevant text's patterns are kept, so a large irrelevant corpus costs little memory."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.texts: dict[str, str] = {}
        self.words: dict[str, int] = {}
        self.sentences: dict[str, int] = {}

    def add_relevant(self, batches: Iterable[_Batch]) -> Ints:
        """The pattern, filler and sentence of each occurrence."""
        occurrences: list[Ints] = [np.empty((3, 0), np.int32)]
        for batch in batches:
            patterns = _number(batch.found.keys, self.numbers)
            for key, text in zip(batch.found.keys, batch.found.texts, strict=True):
                self.texts.setdefault(key, text)
            sentence = _number_new(batch.sentences, self.sentences)[batch.sentence]
            rows = np.stack([patterns[batch.found.pattern], _number(batch.filler, self.words), sentence])
            occurrences.append(rows[:, sentence >= 0])
        return np.concatenate(occurrences, axis=1)

    def count_irrelevant(self, batches: Iterable[_Batch]) -> Ints:
        counts = np.zeros(len(self.numbers), np.int64)
        seen: dict[str, int] = {}
        for batch in batches:
            pattern = np.array([self.numbers.get(key, -1) for key in batch.found.keys], np.int64)[batch.found.pattern]
            np.add.at(counts, pattern[(pattern >= 0) & (_number_new(batch.sentences, seen)[batch.sentence] >= 0)], 1)
        return counts


def _number(texts: list[str], numbers: dict[str, int]) -> Ints:
    return np.array([numbers.setdefault(text, len(numbers)) for text in texts], np.int32)


def _number_new(texts: list[str], numbers: dict[str, int]) -> Ints:
    """-1 for a text that has been seen."""
    return np.array([-1 if text in numbers else numbers.setdefault(text, len(numbers)) for text in texts], np.int32)
