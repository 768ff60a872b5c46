"""The words that weighed most in each of the default classifier's labels."""

import numpy as np

from bootstrap.models.sentences.features import AnalysedBatch, Occurrences, look_up
from bootstrap.models.sentences.published import OBJECTIVE, SUBJECTIVE
from bootstrap.models.sentences.scorer import STRONG_CLUE, WEAK_CLUE, WEIGHTS, Scorer
from patterns.corpus import Corpus, Floats, Ints, Mask

MOST_REASONS = 3


def token_weights(scorer: Scorer, corpus: Corpus, batch: AnalysedBatch) -> Floats:
    """Each of the scorer's terms, shared among the tokens that make it up. The sentence's context is left out."""
    seen, lexicon, sentence, weights = batch.features, scorer.lexicon, corpus.sentence_of_token, np.zeros(len(corpus))
    columns = scorer.column_weights
    columns = columns + (scorer.correction.dense[: len(columns)] if scorer.correction else 0)
    of_measures = columns[1] * np.array(list(WEIGHTS.values())) + columns[-len(WEIGHTS) :]
    terms = dict(zip(WEIGHTS, (scorer.measures(seen) * of_measures).T, strict=True))

    def spread(words: Occurrences, values: Floats | float) -> Floats:
        return np.bincount(words.token, np.broadcast_to(values, len(words.token)), len(corpus)).astype(float)

    def of_words(keys: Ints, values: Floats) -> Floats:
        return spread(seen.words, look_up(keys, values, seen.words.key))

    def share(term: Floats, parts: Floats | Ints) -> Floats:
        return term[sentence] * parts / np.bincount(sentence, parts, len(seen)).clip(1e-9)[sentence]

    weights += of_measures[0] * of_words(lexicon.keys, lexicon.cooccurrence)
    vouched = spread(seen.vouched_strong, STRONG_CLUE) + spread(seen.vouched_weak, WEAK_CLUE)
    weights += share(terms["scores"], of_words(lexicon.keys, lexicon.rarity * lexicon.score) + vouched / 2)
    sides = scorer.patterns.sides(seen)
    for name, side in (("subjective patterns", SUBJECTIVE), ("objective patterns", OBJECTIVE)):
        weights += share(terms[name], spread(seen.patterns, (sides == side) * 1.0))
    for name in (name for name in WEIGHTS if name in batch.counted):
        weights += share(terms[name], np.bincount(batch.counted[name], minlength=len(corpus)))
    if everyday := scorer.everyday:
        highest, usual, short, exclaimed = (everyday.columns(seen) * columns[4 : -len(WEIGHTS)]).T
        subjective, evaluative = (
            spread(seen.lemmas, look_up(everyday.keys, own, seen.lemmas.key)) for own in everyday[1:]
        )
        weights += share(highest, subjective**4) + share(usual + short, evaluative)
        weights += share(exclaimed, np.bincount(batch.counted["exclamations"], minlength=len(corpus)))
    if scorer.correction:
        weights += of_words(scorer.correction.keys, scorer.correction.words)
    return weights


def heaviest(corpus: Corpus, weights: Floats, is_subjective: Mask, candidates: Mask) -> Ints:
    """The tokens that speak most for their sentence's label. If none does, the one that speaks least against it."""
    tokens = np.flatnonzero(candidates)
    sentence = corpus.sentence_of_token[tokens]
    support = np.where(is_subjective[sentence], weights[tokens], -weights[tokens]).round(2)
    order = np.lexsort((-support, sentence))
    rank = np.arange(len(order)) - np.searchsorted(sentence, sentence)
    return tokens[order[(rank == 0) | ((rank < MOST_REASONS) & (support[order] > 0))]]
