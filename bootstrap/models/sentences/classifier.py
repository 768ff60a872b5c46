"""A trained classifier: every method's labels, with the evidence for them."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.matching import TermMatcher
from bootstrap.models.annotator import Annotator
from bootstrap.models.encoder import Encoder, EncoderInput
from bootstrap.models.sentences.features import AnalysedBatch, SentenceFeatures, analyse
from bootstrap.models.sentences.published import OBJECTIVE, SUBJECTIVE, UNKNOWN, Round, rules
from bootstrap.models.sentences.scorer import Scorer
from patterns.corpus import Corpus, Floats, Ints
from patterns.corpus.results import Result
from patterns.languages import Language
from patterns.languages.plain import readable
from patterns.runtime.errors import LexbootError

METHODS = ("rules", "rules+patterns", "bayes", "self-trained", "self-trained-rules")
LABELS = {SUBJECTIVE: "subjective", OBJECTIVE: "objective", UNKNOWN: "unknown"}
# Tuned on a held-out quarter of MPQA's doclist.train. Their sum is under 1, since an encoder is overconfident.
ENCODER_WEIGHT, LINEAR_WEIGHT = 0.55, 0.3
LEAST_P = 0.0001  # Probabilities are kept this far from 0 and 1, so that their log odds are finite.


class Predictions(NamedTuple):
    """For each sentence."""

    label: Ints
    """A key of `LABELS`."""
    p_subjective: Floats


@dataclass(repr=False, eq=False)
class Classifier(Annotator):
    NAME, FILE = "sentence classifier", "classifier.npz"

    clues: list[Entry]
    n_vouched: int
    """How many of the clues, from the first, were chosen by people. The rest are our suggestions."""
    scorer: Scorer
    first: Round
    self_trained: Round
    pattern_texts: dict[int, str]

    def __post_init__(self) -> None:
        self.matcher = TermMatcher(self.clues)

    def check(self, option: str | None) -> None:
        if option not in (None, *METHODS):
            raise LexbootError(
                f"There is no method {option!r}. Leave it out for ours, or choose: {', '.join(METHODS)}."
            )

    def round_of(self, method: str | None) -> Round:
        return self.first if method in ("rules+patterns", "bayes") else self.self_trained

    def _decide(self, seen: SentenceFeatures, method: str | None) -> Predictions:
        if method and "rules" in method:
            labels = rules(seen) if method == "rules" else self.round_of(method).rules(seen)
            return Predictions(labels, (labels + 1) / 2)
        return _from_log_odds((self.round_of(method) if method else self.scorer).log_odds(seen))

    def rows(self, corpus: Corpus, option: str | None = None) -> list[list[Result]]:
        self.check(method := option)
        batch = analyse(corpus, self.parser.language, self.matcher, self.n_vouched)
        labels, chances = self._decide(batch.features, method)
        rows: list[Result] = []
        columns = (corpus.document_of_sentence, *corpus.sentence_spans, labels, chances)
        for number, start, end, label, p in zip(*(column.tolist() for column in columns), strict=True):
            document = corpus.documents[number]
            where = {"doc": document.id, "start": start, "end": end, "text": document.text[start:end]}
            rows.append(where | {"label": LABELS[label], "p_subjective": p, "clues": [], "patterns": []})
        self._add_clues(rows, corpus, batch)
        if method != "rules":
            self._add_patterns(rows, corpus, batch, self.round_of(method))
        if self.encoder and rows and not method:
            _blend(rows, self.encoder, self.parser.language)
        return [rows[first:stop] for first, stop in pairwise(corpus.document_starts.tolist())]

    def _add_clues(self, rows: list[Result], corpus: Corpus, batch: AnalysedBatch) -> None:
        first, stop, clue = batch.clues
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

    def _add_patterns(self, rows: list[Result], corpus: Corpus, batch: AnalysedBatch, learned: Round) -> None:
        sentence, key, token = batch.features.patterns
        side = learned.patterns.sides(batch.features)
        columns = (sentence, key, corpus.start[token], corpus.end[token], side)
        for number, found, start, end, label in zip(*(c[side != UNKNOWN].tolist() for c in columns), strict=True):
            pattern = {"text": self.pattern_texts[found], "start": start, "end": end, "label": LABELS[label]}
            rows[number]["patterns"].append(pattern)


def _blend(rows: list[Result], encoder: Encoder, language: Language) -> None:
    """The encoder reads one sentence well, and the linear model knows its document."""
    encoded, _ = encoder.read([EncoderInput(readable(row["text"], language)) for row in rows])
    linear = np.array([row["p_subjective"] for row in rows])
    labels, chances = _from_log_odds(ENCODER_WEIGHT * encoded + LINEAR_WEIGHT * _log_odds(linear))
    for row, label, p in zip(rows, labels.tolist(), chances.tolist(), strict=True):
        row |= {"label": LABELS[label], "p_subjective": p}


def _log_odds(p: Floats) -> Floats:
    p = p.clip(LEAST_P, 1 - LEAST_P)
    return np.log(p / (1 - p))


def _from_log_odds(log_odds: Floats) -> Predictions:
    p = ((1 + np.tanh(log_odds / 2)) / 2).round(4)
    return Predictions(np.where(p >= 0.5, SUBJECTIVE, OBJECTIVE), p)
