"""A trained tagger, and the ons that it finds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bootstrap.models.annotator import Annotator
from bootstrap.models.ons import encoded
from bootstrap.models.ons.sources import noun_phrases
from bootstrap.models.ons.supervised import Supervised, kind_features
from bootstrap.models.ons.tokens import Tokens
from bootstrap.models.ons.unlabelled import THRESHOLD, Unlabelled, sigmoid
from patterns.corpus import Corpus, Document, Floats, Ints
from patterns.corpus.results import Result
from patterns.runtime.errors import LexbootError

LOWEST_THRESHOLD = 0.01  # the least confidence that a user may ask for


class Ons(NamedTuple):
    """In order, and none overlapping another. Positions count the corpus's tokens."""

    first: Ints
    stop: Ints
    confidence: Floats
    p_subjective: Floats
    source_first: Ints
    """-1 where the sentence names no source."""
    source_stop: Ints


@dataclass(repr=False, eq=False)
class Tagger(Annotator):
    NAME, FILE = "on tagger", "tagger.npz"

    unlabelled: Unlabelled
    supervised: Supervised | None = None

    def check(self, option: float | None) -> None:
        if option is not None and not LOWEST_THRESHOLD <= option <= 1:
            raise LexbootError(
                f"The threshold is {option}. Give a confidence from {LOWEST_THRESHOLD} to 1, such as 0.8."
            )

    def find(self, corpus: Corpus, threshold: float | None = None) -> Ons:
        """The ons of a parsed corpus whose confidence reaches the threshold."""
        self.check(threshold)
        threshold = threshold or THRESHOLD
        if not len(corpus):
            return Ons(*np.empty((len(Ons._fields), 0), np.int64))
        tokens = Tokens(corpus, self.parser.language)
        evidence = self.unlabelled.weigh(tokens, THRESHOLD if self.supervised else min(threshold, THRESHOLD))
        tags, kinds = encoded.predict(self.encoder, corpus) if self.encoder else (None, None)
        spans = self.supervised.find(tokens, evidence, tags) if self.supervised else evidence.spans
        first, stop, confidence = spans.where(spans.confidence >= threshold)

        heads = tokens.heads_of(first, stop)
        subjective = evidence.subjective_log_odds[heads]
        if self.supervised:
            subjective = self.supervised.kind.scores(kind_features(tokens, evidence, first, stop))
        if kinds is not None:
            subjective = encoded.blend(subjective, kinds[heads])
        return Ons(
            first, stop, confidence, sigmoid(subjective), *noun_phrases(tokens, evidence.source[heads], first, stop)
        )

    def rows(self, corpus: Corpus, option: float | None = None) -> list[list[Result]]:
        ons = self.find(corpus, option)
        sentence = corpus.sentence_of_token[ons.first]
        columns = [corpus.document_of_sentence[sentence], corpus.start[ons.first], corpus.end[ons.stop - 1]]
        columns += [np.where(ons.source_first < 0, -1, corpus.start[ons.source_first]), corpus.end[ons.source_stop - 1]]
        columns += [bounds[sentence] for bounds in corpus.sentence_spans]
        chances = np.column_stack([ons.confidence, ons.p_subjective]).astype(float).round(3).tolist()
        rows: list[list[Result]] = [[] for _ in corpus.documents]
        for places, (confidence, p) in zip(np.transpose(columns).tolist(), chances, strict=True):
            number, start, end, source_start, source_end, sentence_start, sentence_end = places
            document = corpus.documents[number]
            rows[number].append(
                {
                    "doc": document.id,
                    **_quotation(document, start, end),
                    "confidence": confidence,
                    "kind": "subjective" if p >= 0.5 else "objective",
                    "p_subjective": p,
                    "source": _quotation(document, source_start, source_end) if source_start >= 0 else None,
                    "sentence_start": sentence_start,
                    "sentence_end": sentence_end,
                }
            )
        return rows


def _quotation(document: Document, start: int, end: int) -> Result:
    return {"start": start, "end": end, "text": document.text[start:end]}
