"""Scores for the words of any text, from their vectors, so that the classifier holds beyond its own corpus."""

from collections import Counter

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from bootstrap.learning.task import Task
from bootstrap.models.sentences.clues import CONTENT_TAGS, Clues
from bootstrap.models.sentences.features import look_up
from bootstrap.models.sentences.scorer import EverydayWords, WordWeights
from bootstrap.models.word_keys import hash_strings, spelled, vocabulary
from bootstrap.vectors import WordVectors
from patterns.corpus import Floats, hash_rows

SEED_LIST = "evaluative"
FEWEST_USES = 3  # A rarer word's score is too unsure to teach.
SEED, ANCHOR = 12, 3  # how many of the corpus's words each counts for
TEACHERS = 8_000  # The corpus's words together count for this many, so that a small corpus gives the same level.
USUAL_SCORE = 0.14  # The mean over all words is held at this, since the learner scores a small corpus's words lower.
# What an everyday score is worth for a word that the corpus lacks, and at most for one that it has.
UNSEEN, SEEN, UNSEEN_RARITY = 0.6, 0.35, 0.6
AMPLE = 100_000  # sentences, with which the corpus's own words need no help
TRUST = 2.5  # the inverse of the L2 penalty
SPREAD = 0.79  # The variance of the English encoder's vectors. Others are scaled to it, to meet the same penalty.


def learn_everyday(task: Task, vectors: WordVectors, clues: Clues) -> EverydayWords:
    numbers, uses, scores = vocabulary(task.index), Counter[str](), Counter[str]()
    for word, count in zip(spelled(task.index, numbers), task.index.counts[numbers].tolist(), strict=True):
        uses.update({word[0]: count})
        scores.update({word[0]: count * clues.scores.get(word, 0)})
    rejected = {lemma for lemma, _ in clues.rejected}
    seeds = {seed.term for seed in task.bundled(SEED_LIST)} - rejected
    anchors = {lemma for lemma, _ in clues.anchors}
    words = sorted({*vectors.everyday_words(), *uses, *seeds, *anchors})
    is_seed, is_anchor, is_rejected = (np.array([word in own for word in words]) for own in (seeds, anchors, rejected))
    score = np.array([scores[word] / (uses[word] or 1) for word in words])
    teaches = np.array([uses[word] >= FEWEST_USES for word in words])
    # The words that a small corpus lacks are mostly neutral, and stand in for those of a larger one.
    weight = teaches + ~teaches * max(0, TEACHERS - teaches.sum()) / max((~teaches).sum(), 1)

    points = vectors(words)
    with threadpool_limits(1, "blas"):  # so that rounding does not depend on the number of cores
        points = points - points.mean(axis=0)
        points *= np.sqrt(SPREAD / points.var(axis=0).sum()).round(1)  # Rounded, it is the same for any corpus.
        subjective = _chances(
            points, np.maximum(score, is_seed | is_anchor), np.select([is_seed, is_anchor], [SEED, ANCHOR], weight)
        )
        evaluative = _chances(points, is_seed * 1.0, np.where(is_seed, SEED, weight * (1 - score) ** 2 * ~is_anchor))
    log_odds = logit(subjective.clip(0.001, 0.999))
    subjective = expit(log_odds + brentq(lambda shift: expit(log_odds + shift).mean() - USUAL_SCORE, -15, 15))
    keys, first = np.unique(hash_strings(words), return_index=True)
    columns = (np.maximum(column, is_seed) * ~is_rejected for column in (subjective, evaluative))
    return EverydayWords(keys, *(column[first].astype(np.float32).round(3) for column in columns))


def filled(lexicon: WordWeights, everyday: EverydayWords, n_sentences: int) -> WordWeights:
    """With the everyday words that the corpus lacks, or has too seldom for the learner to be sure of."""
    lemmas, tags = np.tile(everyday.keys, len(CONTENT_TAGS)), hash_strings(CONTENT_TAGS).repeat(len(everyday.keys))
    order = np.argsort(added := hash_rows(lemmas, tags))
    keys = np.union1d(added, lexicon.keys)
    floor = look_up(added[order], np.tile(everyday.subjective, len(CONTENT_TAGS))[order], keys)
    floor *= np.where(np.isin(keys, lexicon.keys), SEEN * max(0, 1 - n_sentences / AMPLE), UNSEEN)
    rarity = look_up(lexicon.keys, lexicon.rarity, keys, UNSEEN_RARITY)
    cooccurrence, score = (look_up(lexicon.keys, column, keys) for column in (lexicon.cooccurrence, lexicon.score))
    return WordWeights(keys, *np.array([rarity, cooccurrence, np.maximum(score, floor)], np.float32))


def _chances(points: Floats, wanted: Floats, weights: Floats) -> Floats:
    """A logistic regression on soft labels, in which each word stands once on either side."""
    sides = np.concatenate([weights * wanted, weights * (1 - wanted)])
    rows = np.flatnonzero(sides)
    model = LogisticRegression(max_iter=300).fit(points[rows % len(points)], rows < len(points), TRUST * sides[rows])
    return model.predict_proba(points)[:, 1]
