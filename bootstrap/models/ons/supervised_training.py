"""Learning the supervised tagger from annotated ons."""

from itertools import compress

import numpy as np

from bootstrap.models.ons import crf
from bootstrap.models.ons.attribution.completing import Choosers, learn_choosers
from bootstrap.models.ons.attribution.trees import Trees
from bootstrap.models.ons.gold import Gold
from bootstrap.models.ons.linear import KeyedValues, Linear, frequent_keys, matrix
from bootstrap.models.ons.network_training import learn_network
from bootstrap.models.ons.spans import OUTSIDE, TAGS, Spans
from bootstrap.models.ons.supervised import Supervised, kind_features, sparse_features
from bootstrap.models.ons.tokens import Tokens
from bootstrap.models.ons.unlabelled import WordEvidence

PENALTY = 1.5  # L2, on the CRF's weights; tuned on a held-out quarter of MPQA's doclist.train


def learn_supervised(tokens: Tokens, evidence: WordEvidence, gold: Gold, vectors: KeyedValues) -> Supervised:
    templates = [tuple(column[:-1] for column in template) for template in sparse_features(tokens, evidence)]
    is_on = gold.tags != OUTSIDE
    keys = frequent_keys(templates, is_on | np.roll(is_on, 1) | np.roll(is_on, -1))
    weights, transitions = crf.fit(matrix(keys, templates), gold.tags, tokens.corpus.sentence_starts, PENALTY)
    del templates
    return Supervised(
        Linear.of(keys, weights, np.zeros(len(TAGS))),
        transitions,
        learn_network(tokens, evidence, gold, vectors),
        _learn_kind(tokens, evidence, gold) if gold.has_kind.any() else None,
        _learn_choosers(tokens, evidence, gold) if any(gold.contents) else None,
    )


def _learn_kind(tokens: Tokens, evidence: WordEvidence, gold: Gold) -> Linear:
    first, stop, subjective = gold.first[gold.has_kind], gold.stop[gold.has_kind], gold.subjective[gold.has_kind]
    return Linear.logistic(kind_features(tokens, evidence, first, stop), subjective, 0.3)


def _learn_choosers(tokens: Tokens, evidence: WordEvidence, gold: Gold) -> Choosers:
    known = np.array([content is not None for content in gold.contents])
    spans = Spans(gold.first, gold.stop, np.ones(len(known))).where(known)
    contents = [content for content in gold.contents if content is not None]
    return learn_choosers(Trees(tokens), spans, evidence.source, list(compress(gold.sources, known)), contents)
