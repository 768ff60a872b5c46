"""Annotated subjective expressions, laid over the tokens of a parsed corpus."""

from collections.abc import Sequence

import numpy as np

from bootstrap.annotation.mpqa import AnnotatedDocument
from patterns.corpus import Corpus, Mask


def in_expressions(corpus: Corpus, gold: Sequence[AnnotatedDocument]) -> tuple[Mask, Mask]:
    """Which tokens lie in one, and for which that is known: a table's subjective sentences come without spans."""
    inside, known = np.zeros(len(corpus), bool), np.zeros(len(corpus), bool)
    bounds = corpus.document_token_starts
    for item, first, stop in zip(gold, bounds, bounds[1:], strict=False):
        known[first:stop] = all(s.expressions or s.label == "objective" for s in item.sentences)
        for start, end in (span for sentence in item.sentences for span in sentence.expressions):
            inside[first:stop] |= (corpus.start[first:stop] < end) & (corpus.end[first:stop] > start)
    return inside, known
