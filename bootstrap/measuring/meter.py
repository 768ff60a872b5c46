"""A lexicon, applied to documents."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.matching import TermMatcher, untagged
from bootstrap.measuring.tone import Cues, cue_words, kind_of, valences
from patterns.corpus import Corpus, Document, Floats, Ints, Mask, hash_rows
from patterns.corpus.memo import Memo
from patterns.corpus.results import Waiting
from patterns.languages import Language
from patterns.pipeline import Pipeline

PER_WORDS = 1000  # Rates are matches in this many words.


class Hits(NamedTuple):
    """A row for each match in each category, in the order of the text."""

    document: Ints
    start: Ints
    end: Ints
    entry: Ints
    category: Ints
    share: Floats
    """What it counts for."""
    negated: Mask
    word: Ints
    """Indexes the batch's `spellings`."""


@dataclass
class Measured:
    """A batch of documents."""

    words: Ints
    counts: Floats
    """Document × category, as is `negated`."""
    negated: Floats
    tone: Floats | None
    hits: Hits
    spellings: list[str]
    """What was matched: an entry's term or, for a wildcard, the word that it stood for."""
    documents: Sequence[Document] = ()


class Meter:
    def __init__(self, entries: Sequence[Entry], language: Language) -> None:
        """An unreviewed word counts for its score, and any other for 1."""
        self.matcher, self.language, self.cues = TermMatcher(entries), language, cue_words(language)
        self.kinds = Memo(partial(kind_of, self.cues))
        numbers: dict[str, int] = {}
        self.category = np.array([numbers.setdefault(entry.category, len(numbers)) for entry in entries])
        self.categories = list(numbers)
        self.shares = np.array([(entry.weight or 0) if entry.status == "unreviewed" else 1 for entry in entries], float)
        self.valences = valences(entries, self.shares)
        self.needs_parser = any(entry.pos or "lemma" in entry.match for entry in entries) or not language.has_spaces

    def measure(self, documents: Iterable[Document], pipeline: Pipeline) -> Iterator[Measured]:
        waiting = Waiting(documents)
        batches = (
            pipeline.map(self.count, waiting)
            if self.needs_parser
            else pipeline.map_unparsed(self._count_texts, waiting)
        )
        for batch in batches:
            batch.documents = [waiting.next() for _ in batch.words]
            yield batch

    def _count_texts(self, texts: list[str]) -> Measured:
        return self.count(self.matcher.splitter(self.language, self.cues)(texts))

    def count(self, corpus: Corpus) -> Measured:
        first, stop, entry = self.matcher.find(corpus, untagged(corpus) if self.needs_parser else None)
        own = _outermost(first, stop, self.category[entry], self.shares[entry], len(corpus))
        first, stop, entry = first[own], stop[own], entry[own]
        cues, bounds = Cues(corpus, self.kinds), corpus.document_token_starts
        document, denial = np.searchsorted(bounds, first, "right") - 1, cues.denials(first)
        category, share = self.category[entry], self.shares[entry]

        shape = len(bounds) - 1, len(self.categories)
        counts, negated = (
            np.bincount(document * shape[1] + category, weights, shape[0] * shape[1]).astype(np.float64).reshape(shape)
            for weights in (share, share * (denial >= 0))
        )
        tone = None
        if self.valences is not None:
            toned = np.flatnonzero(self.valences[entry])
            # "No fun" is not also "fun". But a word that is listed on both sides counts on both, and cancels out.
            outer = toned[_outermost(first[toned], stop[toned], np.zeros_like(toned), share[toned], len(corpus))]
            toned = toned[np.isin(first[toned] * len(corpus) + stop[toned], first[outer] * len(corpus) + stop[outer])]
            tone = cues.tones(first[toned], document[toned], self.valences[entry[toned]], denial[toned])
        words = np.diff(bounds) - np.diff(np.searchsorted(np.flatnonzero(~cues.is_word), bounds))
        word, spellings = self._spellings(corpus, first, stop, entry)
        hits = Hits(document, corpus.start[first], corpus.end[stop - 1], entry, category, share, denial >= 0, word)
        return Measured(words, counts, negated, tone, hits, spellings)

    def _spellings(self, corpus: Corpus, first: Ints, stop: Ints, entry: Ints) -> tuple[Ints, list[str]]:
        keys = hash_rows(entry, *(corpus.form[ends] * self._is_wildcard[entry] for ends in (first, stop - 1)))
        _, examples, word = np.unique(keys, return_index=True, return_inverse=True)
        entries, strings, form = self.matcher.entries, corpus.strings, corpus.form
        return word, [
            " ".join([strings[n] for n in form[a:b].tolist()]).lower()
            if entries[e].match == "wildcard"
            else entries[e].term
            for a, b, e in zip(*(column[examples].tolist() for column in (first, stop, entry)), strict=True)
        ]

    @cached_property
    def _is_wildcard(self) -> Mask:
        return np.array([entry.match == "wildcard" for entry in self.matcher.entries])


def _outermost(first: Ints, stop: Ints, group: Ints, share: Floats, n_tokens: int) -> Ints:
    """The matches that lie within no other of their group, in order. Of two on the same words, the weightier stays."""
    first, stop = first + group * (n_tokens + 1), stop + group * (n_tokens + 1)
    order = np.lexsort((-share, -stop, first))
    reach = np.maximum.accumulate(stop[order])
    return np.sort(order[np.diff(reach, prepend=0) > 0])
