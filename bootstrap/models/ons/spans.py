"""Ons as runs of tokens, and as a tag on each token."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from patterns.corpus import Corpus, Floats, Ints, Mask

TAGS = ("outside", "single", "begin", "inside", "end")
OUTSIDE, SINGLE, BEGIN, INSIDE, END = range(len(TAGS))
LONGEST_ON = 8  # tokens


class Spans(NamedTuple):
    first: Ints
    stop: Ints
    confidence: Floats

    @classmethod
    def of(cls, rows: Sequence[Sequence[float]]) -> "Spans":
        first, stop, confidence = np.array(rows).reshape(-1, 3).T
        return cls(first.astype(np.int64), stop.astype(np.int64), confidence.clip(max=1))

    def where(self, keep: Mask) -> "Spans":
        return Spans(self.first[keep], self.stop[keep], self.confidence[keep])


def tags_of(spans: Spans, length: int) -> Ints:
    edges = np.zeros(length + 1, np.int64)
    edges[spans.first] += 1
    edges[spans.stop] -= 1
    tags = edges.cumsum()[:-1] * INSIDE
    tags[spans.first], tags[spans.stop - 1] = BEGIN, END
    tags[spans.first[spans.stop - spans.first == 1]] = SINGLE
    return tags


def is_word(corpus: Corpus) -> Mask:
    return np.array([any(map(str.isalnum, string)) for string in corpus.strings], bool)[corpus.form]
