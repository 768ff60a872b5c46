"""Learning the label-free tagger from a run's lexicon and text."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from bootstrap.learning.regression import sigmoid
from bootstrap.models.data import TrainingData
from bootstrap.models.ons.linear import KeyedValues, Linear, Template
from bootstrap.models.ons.sources import source_heads
from bootstrap.models.ons.tokens import Tokens
from bootstrap.models.ons.unlabelled import (
    CONTENT,
    EVEN,
    NEVER,
    SURE,
    UNKNOWN,
    Unlabelled,
    contexts,
    has_clause,
    is_personal,
)
from bootstrap.models.ons.vectors import TaggerVectors
from bootstrap.models.word_keys import TaggedWord, spelled, vocabulary, word_keys
from patterns.corpus import Floats, Ints, Mask

SEED_LIST = "ons"
CATEGORIES = ("speech", "private-state")
SPREAD = 0.2  # The scale of the vectors, beside the part of speech.
CLAUSE_WEIGHT = 8  # The most log odds that a word which usually takes a clause can lose without one.
PRIOR_USES = 3  # Pseudo-counts, which keep a rare word or pattern from scoring high by chance.
USES_OF_A_SEED, USES_OF_ANOTHER = 300, 30  # About as many uses are sampled, so that no word dominates.


def learn_unlabelled(data: TrainingData, tokens: Tokens, vectors: TaggerVectors) -> Unlabelled:
    categories = [data.task.clue_category(name) for name in CATEGORIES]
    verdicts = _verdicts(data, categories.__contains__)
    index, numbers = data.task.index, vocabulary(data.task.index)
    counts = dict.fromkeys(verdicts, 0) | dict(zip(spelled(index, numbers), index.counts[numbers], strict=True))
    words = sorted(counts)
    keys = word_keys(*zip(*words, strict=True))
    verdict = np.array([verdicts.get(word, 0) for word in words])
    speech, state = (_scores(data, name.__eq__, words) for name in categories)

    rows = np.flatnonzero(tokens.syntax.pos(*CONTENT) & np.isin(tokens.key, keys))
    order = np.argsort(keys)
    word = order[np.searchsorted(keys, tokens.key[rows], sorter=order)]
    source = source_heads(tokens)
    uses, features = np.bincount(word, minlength=len(words)), contexts(tokens, source, rows)
    context = _learn_context(features, verdict[word] > 0, uses[word], tokens.upos[rows])
    usage = context.scores(features) + 2 * is_personal(tokens)[source[rows]]

    points = np.hstack(
        [vectors.table(verdicts).look_up(keys) * SPREAD, np.equal.outer([pos for _, pos in words], CONTENT) * 3]
    )
    like_seeds = _like_seeds(points, np.array([counts[word] for word in words]), verdict)
    likeness = 0.3 * logit(np.maximum(speech, state).clip(0.02, 0.98)) + 0.7 * like_seeds
    log_odds = likeness + (np.bincount(word, usage, len(words)) - PRIOR_USES) / (uses + PRIOR_USES)
    helpers = {*tokens.language.light_verbs, *tokens.language.modals}  # Some treebanks make main verbs of modals.
    is_empty = [pos not in CONTENT or (pos == "VERB" and lemma in helpers) for lemma, pos in words]
    log_odds = np.select([verdict > 0, verdict < 0, is_empty], [SURE, NEVER, -2 * SURE], log_odds.clip(-2 * SURE, SURE))

    columns = [log_odds, speech, state, _subjective_scores(data, words)]
    table = KeyedValues.of(keys, np.column_stack(columns), np.array([UNKNOWN, 0, 0, 0]))
    phrases = [text for (text, _), verdict in verdicts.items() if verdict > 0 and (" " in text or "-" in text)]
    clause_share = np.bincount(word, has_clause(tokens)[rows], len(words)) / (uses + PRIOR_USES)
    needs_clause = KeyedValues.of(keys, CLAUSE_WEIGHT * clause_share * (1 - np.maximum(speech, state)))
    return Unlabelled(
        table, context, needs_clause, _score_patterns(tokens, table), sorted({*tokens.language.attributions, *phrases})
    )


def _verdicts(data: TrainingData, in_category: Callable[[str], bool]) -> dict[TaggedWord, int]:
    """1 for a seed or an accepted word, and -1 for a rejected one. Acceptance in either category wins."""
    seeds = [seed for seed in (*data.task.clue_seeds(SEED_LIST), *data.task.seeds) if in_category(seed.category)]
    verdicts = {(seed.term, seed.pos or "NOUN"): -1 if seed.negative else 1 for seed in seeds}
    entries = [entry for entry in data.entries if in_category(entry.category)]
    for status, verdict in (("rejected", -1), ("accepted", 1)):
        verdicts |= {(e.term.lower(), e.pos or "NOUN"): verdict for e in entries if e.status == status}
    return verdicts


def _scores(data: TrainingData, in_category: Callable[[str], bool], words: Sequence[TaggedWord]) -> Floats:
    """The reviewer's verdict on each word or, failing that, the learner's score."""
    own = [scores for name, scores in data.learned.affinity.items() if in_category(name)]
    best = np.max([np.zeros(len(data.task.index.words)), *own], axis=0)
    scores = dict(zip(spelled(data.task.index, np.flatnonzero(best)), best[best > 0], strict=True))
    scores |= {word: max(verdict, 0) for word, verdict in _verdicts(data, in_category).items()}
    return np.array([scores.get(word, 0.0) for word in words])


def _subjective_scores(data: TrainingData, words: Sequence[TaggedWord]) -> Floats:
    listed = {(clue.term.lower(), clue.words[-1].pos): 1.0 if clue.strength == "strong" else 0.5 for clue in data.clues}
    categories = data.subjective_categories

    def is_subjective(category: str) -> bool:
        return category.lower() in categories

    verdicts = _verdicts(data, is_subjective)
    vouched = [0 if word in verdicts else listed.get(word, listed.get((word[0], None), 0)) for word in words]
    return np.maximum(_scores(data, is_subjective, words), vouched)


def _learn_context(features: list[Template], is_seed: Mask, uses: Ints, upos: Ints) -> Linear:
    """Tell the contexts of seeds from those of other words. No word dominates, and each tag is balanced."""
    kept = np.random.default_rng(0).random(len(uses)) * uses < np.where(is_seed, USES_OF_A_SEED, USES_OF_ANOTHER)
    labels, tag = is_seed[kept], np.unique(upos[kept], return_inverse=True)[1]
    balance = (np.bincount(tag, labels) + 1) / (np.bincount(tag, ~labels) + 1)
    weights = np.where(labels, 1, balance[tag])
    return Linear.logistic([(column[kept],) for (column,) in features], labels, 0.1, weights)


def _like_seeds(points: Floats, counts: Ints, verdict: Ints) -> Floats:
    """Log odds that a word's vector is a seed's. Unlike the learner's scores, these favour everyday words."""
    if (verdict > 0).all() or not (verdict > 0).any():
        return np.zeros(len(points))
    weights = np.where(verdict == 0, np.log1p(counts) / 3, 2)
    model = LogisticRegression(class_weight="balanced", max_iter=300)
    return model.fit(points, verdict > 0, 0.1 * weights).decision_function(points)


def _score_patterns(tokens: Tokens, words: KeyedValues) -> KeyedValues:
    """Each pattern's share of on words among what it extracts: high for "voiced <dobj>"."""
    key, _, filler = tokens.patterns
    keys, pattern, counts = np.unique(key, return_inverse=True, return_counts=True)
    chances = sigmoid(2 * (words.look_up(tokens.key[filler])[:, 0] - EVEN / 2))
    scores = np.bincount(pattern, chances) / (counts + PRIOR_USES)
    return KeyedValues.of(keys[counts >= PRIOR_USES], scores[counts >= PRIOR_USES])
