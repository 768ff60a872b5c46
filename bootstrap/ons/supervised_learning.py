"""Learning the supervised tagger from annotated ons."""

import numpy as np

from bootstrap.ons import chain
from bootstrap.ons.gold import Gold
from bootstrap.ons.linear import Linear, Table, frequent_keys, matrix
from bootstrap.ons.network_learning import learn_network
from bootstrap.ons.spans import OUTSIDE, TAGS
from bootstrap.ons.supervised import Supervised, kind_features, sparse_features
from bootstrap.ons.tokens import Tokens
from bootstrap.ons.unlabelled import Reading

PENALTY = 1.5


def learn_supervised(tokens: Tokens, reading: Reading, gold: Gold, vectors: Table) -> Supervised:
    templates = [tuple(column[:-1] for column in template) for template in sparse_features(tokens, reading)]
    is_on = gold.tags != OUTSIDE
    keys = frequent_keys(templates, is_on | np.roll(is_on, 1) | np.roll(is_on, -1))
    weights, transitions = chain.fit(matrix(keys, templates), gold.tags, tokens.corpus.sentence_starts, PENALTY)
    del templates
    return Supervised(
        Linear.of(keys, weights, np.zeros(len(TAGS))),
        transitions,
        learn_network(tokens, reading, gold, vectors),
        Linear.logistic(kind_features(tokens, reading, gold.first, gold.stop), gold.subjective, 0.3),
    )
