"""The default classifier: the learner's word scores and a few grammatical cues, read in the light of the document."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from bootstrap.models.sentences.features import Occurrences, SentenceFeatures, look_up
from bootstrap.models.sentences.published import Patterns
from patterns.corpus import Floats, Ints

# Log odds for each unit of a measure. These and the constants below were chosen on MPQA's doclist.train.
WEIGHTS = {
    "cooccurrence": 0.45,
    "scores": 4.1,
    "subjective patterns": 0.6,
    "objective patterns": -0.2,
    "obligations": 1.6,
    "copulas": 0.55,
    "quotes": 0.3,
    "cardinals": -0.3,
    "nouns": -0.45,
}
BIAS = -1.15  # the log odds of a sentence with none of those
STRONG_CLUE, WEAK_CLUE = 1.1, 0.4  # What a clue that a person chose adds to the learner's score.
OWN, NEARBY, DOCUMENT = 0.85, 0.2, 0.5  # the weights of a sentence's score, its neighbours' and its document's
REACH, DECAY, MOST_SWAY = 5, 0.6, 3  # sentences each way; the weight kept at each step; the most log odds passed on
# With the scores of everyday words, these columns are weighed instead. They were chosen on MPQA's doclist.train,
# biomedical abstracts, and half of the rated tweets and product sentences.
EVERYDAY_WEIGHTS = {
    "bias": -0.75,
    "own": 0.73,
    "nearby": 0.36,
    "document": 0.5,
    "most subjective word": 0.7,
    "evaluative share": 1,
    "evaluative share in a short text": 3.9,
    "exclamation": 2.5,
}
SHORT_TEXT = 20  # words. In a text so short, one word of judgement is its whole point.
RARE = 1e-4  # A word in this share of the sentences, or fewer, counts almost in full.
LEVELLING, LEAST_SCALE = 1.25, 0.3  # the exponent and the floor of the scale in `Scorer.levelled`
UNKNOWN_RATE = 0.2  # How often an unseen word is taken to lie in a subjective expression.
SMOOTHING = 5  # Pseudo-counts, which keep a rare word's co-occurrence score near 0.


class WordWeights(NamedTuple):
    """Words by their sorted keys."""

    keys: Ints
    rarity: Floats
    cooccurrence: Floats
    score: Floats


class EverydayWords(NamedTuple):
    """Lemmas by their sorted keys, with scores from 0 to 1."""

    keys: Ints
    subjective: Floats
    evaluative: Floats
    """How much it is a word of everyday judgement, as "lousy" is and "concern" is not."""

    def columns(self, seen: SentenceFeatures) -> Floats:
        subjective, evaluative = (look_up(self.keys, column, seen.lemmas.key) for column in self[1:])
        highest, length = np.zeros(len(seen)), seen.counts["words"]
        np.maximum.at(highest, seen.lemmas.sentence, subjective)
        share = 3 * np.sqrt(seen.total(seen.lemmas, evaluative) / (length + 3))
        shortness = SHORT_TEXT / (SHORT_TEXT + np.bincount(seen.document, length)[seen.document])
        return np.column_stack([highest, share, share * shortness, seen.counts["exclamations"] > 0])


def weigh_words(seen: SentenceFeatures, anchors: Ints) -> tuple[Ints, Floats, Floats]:
    """Each word's key, rarity and co-occurrence: log(anchor words in its sentences / those expected by chance)."""
    is_anchor = np.isin(seen.words.key, anchors)
    others = seen.total(seen.words, is_anchor)[seen.words.sentence] - is_anchor
    keys, word, frequency = np.unique(seen.words.key, return_inverse=True, return_counts=True)
    cooccurrence = np.log((np.bincount(word, others) + SMOOTHING) / (frequency * others.mean() + SMOOTHING))
    # A common word has many uses, and is subjective in few of them.
    rarity = (np.log(frequency / len(seen) + RARE) / np.log(RARE)) ** 2
    return keys, rarity, cooccurrence


def in_context(seen: SentenceFeatures, own: Floats) -> Floats:
    """Columns for a sentence's own score, that of the sentences near it, and that of its whole document."""
    sway = own.clip(-MOST_SWAY, MOST_SWAY)  # One table of figures must not decide for its neighbours.
    near, weight = np.zeros(len(seen)), np.ones(len(seen))
    for distance in range(1, REACH + 1):
        for offset in (-distance, distance):
            near += DECAY ** (distance - 1) * seen.neighbour(sway, offset)
            weight += DECAY ** (distance - 1) * seen.neighbour(np.ones(len(seen)), offset)
    document = np.bincount(seen.document, sway) / (np.bincount(seen.document) + 1)
    return np.column_stack([own, near / weight, document[seen.document]])


def expression_columns(seen: SentenceFeatures, rates: Floats) -> Floats:
    """From a rate for each word's occurrence: the highest, a damped sum, the mean, and that sum in the context."""
    highest = np.zeros(len(seen))
    np.maximum.at(highest, seen.words.sentence, rates)
    amount = np.log1p(3 * seen.total(seen.words, rates**2))
    mean = seen.total(seen.words, rates) / (seen.total(seen.words, np.ones(len(rates))) + 1)
    return 2 * np.column_stack([highest, amount, 3 * mean, in_context(seen, 2 * amount - 2)[:, 1:]])


@dataclass
class Scorer:
    lexicon: WordWeights
    patterns: Patterns
    scale: float = 1.0
    correction: Correction | None = None
    everyday: EverydayWords | None = None
    """None in a run without vectors."""

    def levelled(self, seen: SentenceFeatures) -> Scorer:
        """More clues should sharpen the judgement, not make the whole corpus more subjective."""
        learned, vouched = (part.sum() for part in self._scores(seen))
        return replace(self, scale=max(LEAST_SCALE, float(learned / max(learned + vouched, 1)) ** LEVELLING))

    def measures(self, seen: SentenceFeatures) -> Floats:
        """A row for each sentence, in the order of `WEIGHTS`. All but co-occurrence have diminishing returns."""
        subjective, objective = self.patterns.counts(seen)
        scores = self.scale * np.add(*self._scores(seen))
        amounts = {**seen.counts, "scores": scores, "subjective patterns": subjective, "objective patterns": objective}
        damped = [np.log1p(amounts[name]) for name in WEIGHTS if name != "cooccurrence"]
        return np.column_stack([self._total(seen, seen.words, self.lexicon.cooccurrence), *damped])

    def _scores(self, seen: SentenceFeatures) -> tuple[Floats, Floats]:
        """Two totals for each sentence: of the learner's word scores, and of the clues that people chose."""
        _, rarity, _, score = self.lexicon
        # A strong clue is subjective in nearly every use, so being common counts less against it.
        strong = self._total(seen, seen.vouched_strong, np.sqrt(rarity), 1)
        weak = self._total(seen, seen.vouched_weak, rarity, 1)
        return self._total(seen, seen.words, rarity * score), STRONG_CLUE * strong + WEAK_CLUE * weak

    def _total(self, seen: SentenceFeatures, words: Occurrences, values: Floats, missing: float = 0) -> Floats:
        return seen.total(words, look_up(self.lexicon.keys, values, words.key, missing))

    def log_odds(self, seen: SentenceFeatures) -> Floats:
        log_odds, features = self.without_labels(seen)
        if correction := self.correction:
            if len(correction.rates):
                rates = look_up(correction.keys, correction.rates, seen.words.key, UNKNOWN_RATE)
                features = np.hstack([features, expression_columns(seen, rates)])
            log_odds += _weighted(features, correction.dense)
            log_odds += seen.total(seen.words, look_up(correction.keys, correction.words, seen.words.key))
        return log_odds

    def without_labels(self, seen: SentenceFeatures) -> tuple[Floats, Floats]:
        """The log odds, and the columns that a correction weighs."""
        measured = self.measures(seen)
        context = in_context(seen, _weighted(measured, list(WEIGHTS.values())) + BIAS)
        everyday = [self.everyday.columns(seen)] if self.everyday else []
        columns = np.column_stack([np.ones(len(seen)), context, *everyday, measured])
        return _weighted(columns, self.column_weights), columns

    @property
    def column_weights(self) -> Floats:
        """With no labels. The measures, which come last, count only through the sentence's own score."""
        first = list(EVERYDAY_WEIGHTS.values()) if self.everyday else [0, OWN, NEARBY, DOCUMENT]
        return np.pad(first, (0, len(WEIGHTS)))


class Correction(NamedTuple):
    """What labelled sentences add: weights for the columns, and for words by their sorted keys."""

    dense: Floats
    words: Floats
    keys: Ints
    rates: Floats
    """How often each word lies in a subjective expression. Empty if the labels came without spans."""


def _weighted(columns: Floats, weights: Floats | list[float]) -> Floats:
    """BLAS would round a row differently according to its place in the batch."""
    return (columns * weights).sum(axis=1)
