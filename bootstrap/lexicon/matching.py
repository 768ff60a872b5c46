"""Finding entries in a parsed corpus, as joins on its columns."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from fnmatch import fnmatchcase
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from bootstrap.lexicon.entry import Entry, TermWord
from patterns.corpus import Corpus, Ints, Mask, ranges, starts_of
from patterns.corpus.memo import Memo
from patterns.languages import Language
from patterns.parsers.words import WordSplitter, has_symbols

INITIALS = 3  # A string is tried only against the wildcards that start with as many of its letters.


class TermMatches(NamedTuple):
    """In order of first token, then stop token, then entry."""

    first: Ints
    stop: Ints
    entry: Ints
    """Indexes the matcher's `entries`."""


class Spellings:
    """Numbers the distinct words of a lexicon, and tells which of them a string is. Several wildcards may fit one."""

    def __init__(self, words: Iterable[TermWord]) -> None:
        self.numbers = {spelling: n for n, spelling in enumerate(sorted(set(map(self._spelling, words))))}
        self.exact: dict[str, tuple[int, ...]] = {
            text: (number,) for (text, is_wildcard), number in self.numbers.items() if not is_wildcard
        }
        self.wildcards: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for (text, is_wildcard), number in self.numbers.items():
            if is_wildcard:
                self.wildcards[re.split(r"[*?]", text)[0][:INITIALS]].append((text.replace("[", "[[]"), number))
        self.initials = sorted({len(start) for start in self.wildcards})

    def number(self, word: TermWord) -> int:
        return self.numbers[self._spelling(word)]

    def of(self, string: str) -> tuple[int, ...]:
        found = self.exact.get(string := _folded(string), ())
        for length in self.initials:
            if (alike := self.wildcards.get(string[:length])) and length <= len(string):
                found += tuple(number for pattern, number in alike if fnmatchcase(string, pattern))
        return found

    @staticmethod
    def _spelling(word: TermWord) -> tuple[str, bool]:
        return _folded(word.text), word.match == "wildcard" and ("*" in word.text or "?" in word.text)


class TermMatcher:
    """Matches ignore letter case, and stay within a sentence."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        self._splitter: WordSplitter | None = None
        self.strong = np.array([entry.strength == "strong" for entry in self.entries], bool)
        self.weak = np.array([entry.strength == "weak" for entry in self.entries], bool)
        # One treebank keeps "anti-war" whole where another splits it, so an entry may have two spellings.
        spellings = [
            (number, words) for number, entry in enumerate(self.entries) for words in _tokenisations(entry.words)
        ]
        self.spellings = Spellings(word for _, spelling in spellings for word in spelling)
        self._fitting = Memo(self.spellings.of)
        spellings.sort(key=lambda spelling: self.spellings.number(spelling[1][0]))
        words: list[TermWord] = [word for _, spelling in spellings for word in spelling]
        # Number 0 stands for every tag that no entry has.
        self._tag_ids = {tag: n for n, tag in enumerate(sorted({tag for word in words for tag in word.tags}), 1)}
        self._text = np.array([self.spellings.number(word) for word in words], np.int64)
        self._stemmed = np.array([word.match == "lemma" for word in words], bool)
        self._tag_bits = np.array([sum(1 << self._tag_ids[tag] for tag in word.tags) or -1 for word in words], np.int64)
        self._clue = np.array([number for number, _ in spellings], np.int64)
        self._length = np.array([len(spelling) for _, spelling in spellings], np.int64)
        self._first_word = starts_of(self._length)[:-1]
        self._spellings_from = np.searchsorted(self._text[self._first_word], np.arange(len(self.spellings.numbers) + 1))

    def splitter(self, language: Language, further: Container[str] = ()) -> WordSplitter:
        """For finding spellings with no parser. It is made once, and also keeps the `further` words."""
        if self._splitter is None:
            whole = (word for entry in self.entries for word in entry.term.split() if entry.match != "wildcard")
            self._splitter = WordSplitter(language, partial(self._is_wanted, further), filter(has_symbols, whole))
        return self._splitter

    def _is_wanted(self, further: Container[str], word: str) -> bool:
        folded = word.lower().replace("’", "'")
        return (
            folded in self.spellings.exact
            or folded in further
            or bool(self.spellings.initials and self.spellings.of(word))
        )

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_splitter": None}  # Its table is too big to send to a worker with each batch.

    def find(self, corpus: Corpus, untagged: Mask | None = None) -> TermMatches:
        """Every match of every entry, overlapping or not. The `untagged` tokens fit any part of speech."""
        fitting = list(map(self._fitting.__getitem__, corpus.strings))
        sizes, numbers = np.fromiter(map(len, fitting), np.int64), np.fromiter(chain.from_iterable(fitting), np.int64)
        n_numbers = len(self.spellings.numbers)
        pairs = np.sort(np.repeat(np.arange(len(sizes)), sizes) * n_numbers + numbers)

        def spelled(strings: Ints, text: Ints) -> Mask:
            wanted = strings.astype(np.int64) * n_numbers + text
            return pairs.take(np.searchsorted(pairs, wanted), mode="clip") == wanted

        tag_bit = np.ones(len(corpus.strings), np.int64)
        for tag, number in self._tag_ids.items():
            if tag in corpus.strings:
                tag_bit[corpus.strings.index(tag)] = 1 << number
        form, lemma, is_known = corpus.form, corpus.lemma, sizes > 0

        by_form = np.flatnonzero(is_known[form])
        by_lemma = np.flatnonzero(is_known[lemma] & (lemma != form)) if self._stemmed.any() else by_form[:0]
        strings = np.concatenate([form[by_form], lemma[by_lemma]])
        first = np.repeat(np.concatenate([by_form, by_lemma]), sizes[strings])
        opening = numbers[ranges(starts_of(sizes)[strings], sizes[strings])]
        counts = np.diff(self._spellings_from)[opening]
        first = np.repeat(first, counts)
        spelling = ranges(self._spellings_from[opening], counts)

        found = [np.empty((3, 0), np.int64)]
        sentence_stop = corpus.sentence_starts[np.searchsorted(corpus.sentence_starts, first, "right")]
        fits, place = first + self._length[spelling] <= sentence_stop, 0
        while fits.any():
            first, spelling = first[fits], spelling[fits]
            token, word = first + place, self._first_word[spelling] + place
            text = self._text[word]
            fits = spelled(form[token], text) | (self._stemmed[word] & spelled(lemma[token], text))
            is_tagged_so = self._tag_bits[word] & tag_bit[corpus.upos[token]] != 0
            fits &= is_tagged_so if untagged is None else is_tagged_so | untagged[token]
            place += 1
            done = fits & (self._length[spelling] == place)
            found.append(np.stack([first[done], first[done] + place, self._clue[spelling[done]]]))
            fits &= ~done
        matches = np.concatenate(found, axis=1)
        matches = matches[:, np.lexsort(matches[::-1])]
        return TermMatches(*matches[:, np.diff(matches, prepend=-1).any(axis=0)])  # Form and lemma may both fit.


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


def _tokenisations(words: tuple[TermWord, ...]) -> Iterable[tuple[TermWord, ...]]:
    pieces = tuple(piece for word in words for piece in word.pieces())
    return dict.fromkeys([words, pieces, *(words[0].segmentations() if len(words) == 1 else ())])


def _folded(text: str) -> str:
    return text.lower().replace("’", "'")


def untagged(corpus: Corpus) -> Mask:
    """A tagger falls back on these for informal text: "HATE it" is a name, and "Great!" an interjection."""
    is_title = np.array([string.istitle() for string in corpus.strings], bool)[corpus.form]
    return corpus.among(corpus.upos, "INTJ", "X") | (corpus.among(corpus.upos, "PROPN") & ~is_title)
