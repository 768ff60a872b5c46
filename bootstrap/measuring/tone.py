"""How the words before a match change it: negation, intensifiers and contrast. They need no parse."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from bootstrap.lexicon.entry import Entry
from patterns.corpus import Corpus, Floats, Ints
from patterns.languages import Language

# These were chosen on the even-numbered half of each rated set of Hutto and Gilbert (2014).
REACH = 6  # words before a match that can negate it, within its clause
LATE_REACH = 3  # words after it, in languages whose denial can end the clause
NEGATED = -0.5  # "not good" is less than "bad"
INTENSIFIED, TONED_DOWN, SHOUTED = 1.8, 0.6, 1.8
BEFORE_CONTRAST = 0.4
EXCLAIMED = 0.4  # what each of the first three exclamation marks adds to a document's sum, in its own direction
DAMPING = 2.1  # in usual words. It keeps one or two words from making a tone of ±1.

OTHER, SHOUT, SYMBOL, DENIAL, UNDENIAL, INTENSIFIER, DOWNTONER, CONTRAST, LATE_DENIAL, EXCLAMATION = range(10)
POLE_ENDING = r"(?:iv[aeio]?s?|ifs?|ief|ieve)"  # as in positive, positivo, positif and positief
POLES = {
    1: re.compile(rf"\b(?:posit{POLE_ENDING}|pos|posemo)\b"),
    -1: re.compile(rf"\b(?:n[eé]gat{POLE_ENDING}|neg|negemo)\b"),
}


def valences(entries: Sequence[Entry], shares: Floats) -> Floats | None:
    """For each entry, where a usual word has 1 or -1. None if the lexicon has neither signs nor both poles."""
    ratings = np.array([(entry.weight or 0) * (entry.status == "listed") for entry in entries])
    signs = {name: _sign(name) for name in {entry.category for entry in entries}}
    by_category = (
        np.array([signs[entry.category] for entry in entries]) * shares**2
    )  # A doubtful word is also a mild one.
    if not (ratings < 0).any():
        if not {1, -1} <= set(signs.values()):
            return None
        ratings = ratings * np.sign(by_category)
    return np.where(ratings, ratings / abs(ratings[ratings != 0]).mean(), by_category) if ratings.any() else by_category


def _sign(category: str) -> int:
    return sum(sign for sign, pattern in POLES.items() if pattern.search(category.lower().replace("_", " ")))


def cue_words(language: Language) -> dict[str, int]:
    kinds = (
        language.denials,
        language.undenials,
        language.intensifiers,
        language.downtoners,
        language.contrasts,
        language.late_denials,
    )
    return {word: kind for kind, words in enumerate(kinds, DENIAL) for word in words} | {"!": EXCLAMATION}


def kind_of(cues: dict[str, int], string: str) -> int:
    usual = SYMBOL if not any(map(str.isalnum, string)) else SHOUT if len(string) > 2 and string.isupper() else OTHER
    return cues.get(string.lower().replace("’", "'"), usual)


class Cues:
    def __init__(self, corpus: Corpus, kinds: Mapping[str, int]) -> None:
        self.corpus = corpus
        self.kind = np.fromiter(map(kinds.__getitem__, corpus.strings), np.uint8).take(corpus.form)
        self.is_word = (self.kind != SYMBOL) & (self.kind != EXCLAMATION)

    def denials(self, first: Ints) -> Ints:
        """For matches that start at these tokens, the token that negates each, or -1."""
        found, looking = np.full(len(first), -1), np.ones(len(first), bool)
        opening = self._sentence_bounds(first)[0]
        for distance in range(1, REACH + 1):
            token = np.maximum(first - distance, 0)
            looking &= (first - distance >= opening) & self.is_word[token] & (self.kind[token] != CONTRAST)
            denies = looking & np.isin(self.kind[token], (DENIAL, LATE_DENIAL))
            found = np.where(denies & (self.kind.take(token + 1, mode="clip") != UNDENIAL), token, found)
            looking &= ~denies
        if (is_late := self.kind == LATE_DENIAL).any():  # "Der Plan überzeugt mich nicht."
            is_late &= ~np.append(self.is_word[1:], False)
            looking, closing = found < 0, self._sentence_bounds(first)[1]
            for distance in range(1, LATE_REACH + 1):
                token = np.minimum(first + distance, closing - 1)
                looking &= self.is_word[token] & (token > first)
                found = np.where(looking & is_late[token], token, found)
        return found

    def tones(self, first: Ints, document: Ints, valence: Floats, denial: Ints) -> Floats:
        """For each document, from -1 to 1, given its matches. A long one's is (positive - negative) / their sum."""
        corpus, (opening, closing) = self.corpus, self._sentence_bounds(first)
        before = np.where(first > opening, self.kind[first - 1], OTHER)
        value = valence * np.select(
            [denial >= 0, before == INTENSIFIER, before == DOWNTONER], [NEGATED, INTENSIFIED, TONED_DOWN], 1
        )
        value[np.isin(first, denial)] = 0  # "No" is a negative word, unless it negates another.
        value *= np.where(self.kind[first] == SHOUT, SHOUTED, 1)
        own, later = np.searchsorted(np.flatnonzero(self.kind == CONTRAST), [first, closing])
        value *= np.where(later > own, BEFORE_CONTRAST, 1)

        bounds = corpus.document_token_starts
        net, gross = (np.bincount(document, own, len(bounds) - 1) for own in (value, abs(value)))
        marks = np.diff(np.searchsorted(np.flatnonzero(self.kind == EXCLAMATION), bounds))
        stress = EXCLAIMED * marks.clip(max=3) * np.sign(net)
        return (net + stress) / np.hypot(gross + abs(stress), DAMPING)

    def _sentence_bounds(self, tokens: Ints) -> tuple[Ints, Ints]:
        following = np.searchsorted(self.corpus.sentence_starts, tokens, "right")
        return self.corpus.sentence_starts[following - 1], self.corpus.sentence_starts[following]
