"""A trained classifier: every method's labels, with the evidence for them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bootstrap.encoder import Encoder, Passage
from bootstrap.lexicon.matching import ClueMatcher
from bootstrap.output import DocumentResult, Row, annotate
from bootstrap.sentences.graded import Graded
from bootstrap.sentences.observations import Observations, Reading, observe
from bootstrap.sentences.published import OBJECTIVE, SUBJECTIVE, UNKNOWN, Round, rules
from patterns.corpus import Corpus, Document, Floats, Ints
from patterns.errors import LexbootError
from patterns.parsers import Parser
from patterns.pipeline import Pipeline

METHODS = ("rules", "rules+patterns", "bayes", "self-trained", "self-trained-rules")
LABELS = {SUBJECTIVE: "subjective", OBJECTIVE: "objective", UNKNOWN: "unknown"}
ENCODER_WEIGHT, LINEAR_WEIGHT = 0.55, 0.3  # Their sum is under 1, since an encoder is overconfident.
ENCODED_AT_ONCE = 512  # sentences
LEAST_P = 0.0001


class Predictions(NamedTuple):
    """For each sentence."""

    label: Ints
    """A key of `LABELS`."""
    p_subjective: Floats


@dataclass
class Classifier:
    matcher: ClueMatcher
    n_vouched: int
    graded: Graded
    first: Round
    self_trained: Round
    pattern_texts: dict[int, str] = field(repr=False)
    parser: Parser = field(default_factory=Parser)
    encoder: Encoder | None = None

    def predict(self, corpus: Corpus, method: str | None = None) -> list[Row]:
        """A row for each sentence of a parsed corpus, which must have its `documents`."""
        check_method(method)
        results = map(DocumentResult, corpus.documents, self._rows(method, corpus))
        return [row for result in self._with_encoder(results, method) for row in result.rows]

    def classify(
        self, documents: Iterable[Document], pipeline: Pipeline | None = None, method: str | None = None
    ) -> Iterator[Row]:
        """Stream a row for each sentence."""
        return (row for result in self.by_document(documents, pipeline, method) for row in result.rows)

    def by_document(
        self, documents: Iterable[Document], pipeline: Pipeline | None = None, method: str | None = None
    ) -> Iterator[DocumentResult]:
        """With no pipeline, the text goes through the parser that the classifier learned with, and is not cached."""
        check_method(method)
        job = partial(replace(self, encoder=None)._rows, method)
        return self._with_encoder(annotate(job, documents, pipeline or Pipeline(self.parser, cached=False)), method)

    def round_of(self, method: str | None) -> Round:
        return self.first if method in ("rules+patterns", "bayes") else self.self_trained

    def _decide(self, seen: Observations, method: str | None) -> Predictions:
        if method and "rules" in method:
            labels = rules(seen) if method == "rules" else self.round_of(method).rules(seen)
            return Predictions(labels, (labels + 1) / 2)
        return _from_log_odds((self.round_of(method) if method else self.graded).log_odds(seen))

    def _rows(self, method: str | None, corpus: Corpus) -> list[list[Row]]:
        reading = observe(corpus, self.matcher, self.n_vouched)
        labels, chances = self._decide(reading.observations, method)
        rows: list[Row] = []
        columns = (corpus.document_of_sentence, *corpus.sentence_spans, labels, chances)
        for number, start, end, label, p in zip(*(column.tolist() for column in columns), strict=True):
            document = corpus.documents[number]
            where = {"doc": document.id, "start": start, "end": end, "text": document.text[start:end]}
            rows.append(where | {"label": LABELS[label], "p_subjective": p, "clues": [], "patterns": []})
        self._add_clues(rows, corpus, reading)
        if method != "rules":
            self._add_patterns(rows, corpus, reading, self.round_of(method))
        return [rows[first:stop] for first, stop in pairwise(corpus.document_starts.tolist())]

    def _add_clues(self, rows: list[Row], corpus: Corpus, reading: Reading) -> None:
        first, stop, clue = reading.clues
        columns = (
            corpus.sentence_of_token[first],
            corpus.start[first],
            corpus.end[stop - 1],
            self.matcher.strong[clue],
        )
        for sentence, start, end, strong in zip(*(column.tolist() for column in columns), strict=True):
            row = rows[sentence]
            text = row["text"][start - row["start"] : end - row["start"]]
            row["clues"].append({"text": text, "start": start, "end": end, "strength": "strong" if strong else "weak"})

    def _add_patterns(self, rows: list[Row], corpus: Corpus, reading: Reading, learned: Round) -> None:
        sentence, key, token = reading.observations.patterns
        side = learned.patterns.sides(reading.observations)
        columns = (sentence, key, corpus.start[token], corpus.end[token], side)
        for number, found, start, end, label in zip(*(c[side != UNKNOWN].tolist() for c in columns), strict=True):
            pattern = {"text": self.pattern_texts[found], "start": start, "end": end, "label": LABELS[label]}
            rows[number]["patterns"].append(pattern)

    def _with_encoder(self, results: Iterable[DocumentResult], method: str | None) -> Iterator[DocumentResult]:
        if method or not self.encoder:
            yield from results
            return
        waiting: list[DocumentResult] = []
        size = 0
        for result in results:
            waiting.append(result)
            if (size := size + len(result.rows) + 1) >= ENCODED_AT_ONCE:
                yield from _blended(waiting, self.encoder)
                waiting, size = [], 0
        yield from _blended(waiting, self.encoder)


def check_method(method: str | None) -> None:
    if method not in (None, *METHODS):
        raise LexbootError(f"There is no method {method!r}. Leave it out for ours, or choose: {', '.join(METHODS)}.")


def _blended(results: list[DocumentResult], encoder: Encoder) -> list[DocumentResult]:
    """The encoder reads one sentence well, and the linear model knows its document."""
    if rows := [row for result in results for row in result.rows]:
        encoded, _ = encoder.read([Passage(" ".join(row["text"].split())) for row in rows])
        linear = np.array([row["p_subjective"] for row in rows])
        labels, chances = _from_log_odds(ENCODER_WEIGHT * encoded + LINEAR_WEIGHT * _log_odds(linear))
        for row, label, p in zip(rows, labels.tolist(), chances.tolist(), strict=True):
            row |= {"label": LABELS[label], "p_subjective": p}
    return results


def _log_odds(p: Floats) -> Floats:
    p = p.clip(LEAST_P, 1 - LEAST_P)
    return np.log(p / (1 - p))


def _from_log_odds(log_odds: Floats) -> Predictions:
    p = ((1 + np.tanh(log_odds / 2)) / 2).round(4)
    return Predictions(np.where(p >= 0.5, SUBJECTIVE, OBJECTIVE), p)
