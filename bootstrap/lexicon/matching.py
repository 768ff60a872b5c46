"""Finding entries in a parsed corpus, as joins on its columns."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from bootstrap.lexicon.entry import Entry, TermWord
from patterns.corpus import Corpus, Ints, ranges, starts_of


class TermMatches(NamedTuple):
    """In order of first token, then stop token, then entry."""

    first: Ints
    stop: Ints
    entry: Ints
    """Indexes the matcher's `entries`."""


class TermMatcher:
    """Matches ignore letter case, and stay within a sentence."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        self.strong = np.array([entry.strength == "strong" for entry in self.entries], bool)
        self.weak = np.array([entry.strength == "weak" for entry in self.entries], bool)
        # One treebank keeps "anti-war" whole where another splits it, so an entry may have two spellings.
        spellings = [
            (number, words)
            for number, entry in enumerate(self.entries)
            for words in dict.fromkeys([entry.words, tuple(piece for word in entry.words for piece in word.pieces())])
        ]
        spellings.sort(key=lambda spelling: _folded(spelling[1][0].text))
        words: list[TermWord] = [word for _, spelling in spellings for word in spelling]
        # Number 0 stands for every string, or tag, that no entry has.
        self._ids = {text: n for n, text in enumerate(sorted({_folded(word.text) for word in words}), 1)}
        self._tag_ids = {tag: n for n, tag in enumerate(sorted({tag for word in words for tag in word.tags}), 1)}
        self._text = np.array([self._ids[_folded(word.text)] for word in words], np.int32)
        self._stemmed = np.array([word.match == "lemma" for word in words], bool)
        self._tag_bits = np.array([sum(1 << self._tag_ids[tag] for tag in word.tags) or -1 for word in words], np.int64)
        self._clue = np.array([number for number, _ in spellings], np.int64)
        self._length = np.array([len(spelling) for _, spelling in spellings], np.int64)
        self._first_word = starts_of(self._length)[:-1]
        self._spellings_from = np.searchsorted(self._text[self._first_word], np.arange(len(self._ids) + 2))

    def find(self, corpus: Corpus) -> TermMatches:
        """Every match of every entry, overlapping or not."""
        ids = np.array([self._ids.get(_folded(string), 0) for string in corpus.strings], np.int32)
        tag_bit = np.ones(len(corpus.strings), np.int64)
        for tag, number in self._tag_ids.items():
            if tag in corpus.strings:
                tag_bit[corpus.strings.index(tag)] = 1 << number
        form, lemma = ids[corpus.form], ids[corpus.lemma]

        by_form, by_lemma = np.flatnonzero(form), np.flatnonzero((lemma != form) & (lemma > 0))
        opening = np.concatenate([form[by_form], lemma[by_lemma]])
        counts = np.diff(self._spellings_from)[opening]
        first = np.repeat(np.concatenate([by_form, by_lemma]), counts)
        spelling = ranges(self._spellings_from[opening], counts)

        found = [np.empty((3, 0), np.int64)]
        sentence_stop = corpus.sentence_starts[1:][corpus.sentence_of_token]
        fits, place = first + self._length[spelling] <= sentence_stop[first], 0
        while fits.any():
            first, spelling = first[fits], spelling[fits]
            token, word = first + place, self._first_word[spelling] + place
            text = self._text[word]
            fits = (form[token] == text) | (self._stemmed[word] & (lemma[token] == text))
            fits[fits] = self._tag_bits[word[fits]] & tag_bit[corpus.upos[token[fits]]] != 0
            place += 1
            done = fits & (self._length[spelling] == place)
            found.append(np.stack([first[done], first[done] + place, self._clue[spelling[done]]]))
            fits &= ~done
        matches = np.concatenate(found, axis=1)
        return TermMatches(*matches[:, np.lexsort(matches[::-1])])


def distinct_spans(matcher: TermMatcher, corpus: Corpus) -> TermMatches:
    """The matches that the subjectivity rules count: no names, and no token twice.

    Where matches overlap, strong beats weak beats neither; then the longer wins, then the earlier.
    """
    first, stop, entry = matches = matcher.find(corpus)
    other_words = starts_of((~corpus.among(corpus.upos, "PROPN", "PUNCT")).view(np.int8))
    rivals = np.flatnonzero(other_words[stop] > other_words[first])
    rivals = rivals[np.lexsort(((first - stop)[rivals], ~matcher.weak[entry[rivals]], ~matcher.strong[entry[rivals]]))]
    chosen, taken = np.zeros(len(first), bool), np.zeros(len(corpus), bool)
    while len(rivals):  # Each round keeps the matches that outrank all that they overlap, and drops those.
        lengths = (stop - first)[rivals]
        tokens, bounds = ranges(first[rivals], lengths), starts_of(lengths)[:-1]
        rank = np.repeat(np.arange(len(rivals)), lengths)
        best = np.full(len(corpus), len(rivals))
        np.minimum.at(best, tokens, rank)
        wins = np.logical_and.reduceat(best[tokens] == rank, bounds)
        chosen[rivals[wins]] = True
        taken[tokens[wins[rank]]] = True
        rivals = rivals[~np.logical_or.reduceat(taken[tokens], bounds)]
    return TermMatches(*(column[chosen] for column in matches))


def _folded(text: str) -> str:
    return text.lower().replace("’", "'")
