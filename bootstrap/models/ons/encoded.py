"""What a fine-tuned encoder says about each token: its place in an on, and the on's kind."""

from itertools import pairwise

import numpy as np

from bootstrap.models.encoder import PLACES, Encoder, inputs_of
from patterns.corpus import Corpus, Floats

OWN_WEIGHT, ENCODER_WEIGHT = 0.4, 0.5  # of each model's scores; tuned on a held-out quarter of MPQA's doclist.train


def predict(encoder: Encoder, corpus: Corpus) -> tuple[Floats, Floats]:
    """For each token, the log probability of each tag, and the log odds that an on there is subjective.

    Both are NaN for a token that the encoder did not reach.
    """
    _, tags = encoder.read(inputs_of(corpus, pairwise(corpus.sentence_starts.tolist())))
    outside, objective, subjective = np.split(tags + 1e-9, [1, 1 + len(PLACES)], axis=1)
    return np.log(np.hstack([outside, objective + subjective])), np.log(subjective.sum(1) / objective.sum(1))


def blend(own: Floats, encoded: Floats) -> Floats:
    """Where the encoder did not reach, the tagger's own scores stand."""
    return np.where(np.isnan(encoded), own, OWN_WEIGHT * own + ENCODER_WEIGHT * encoded)
