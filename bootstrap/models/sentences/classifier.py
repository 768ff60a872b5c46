"""A trained classifier: every method's labels, with the evidence for them."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bootstrap.learning.regression import sigmoid
from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.matching import TermMatcher
from bootstrap.models.annotator import Annotator
from bootstrap.models.encoder import Encoder, EncoderInput
from bootstrap.models.sentences.features import AnalysedBatch, SentenceFeatures, analyse
from bootstrap.models.sentences.probe import Probe
from bootstrap.models.sentences.published import OBJECTIVE, SUBJECTIVE, UNKNOWN, Round, rules
from bootstrap.models.sentences.reasons import heaviest, token_weights
from bootstrap.models.sentences.scorer import Scorer
from patterns.corpus import Corpus, Floats, Ints, Mask
from patterns.corpus.results import Result
from patterns.languages import Language
from patterns.languages.plain import readable
from patterns.runtime.errors import LexbootError

METHODS = ("rules", "rules+patterns", "bayes", "self-trained", "self-trained-rules")
LABELS = {SUBJECTIVE: "subjective", OBJECTIVE: "objective", UNKNOWN: "unknown"}
# Tuned on a held-out quarter of MPQA's doclist.train. Their sum is under 1, since an encoder is overconfident.
ENCODER_WEIGHT, LINEAR_WEIGHT = 0.55, 0.3
# With no labels: a narrative of named people is seldom the writer's opinion. Chosen on CheckThat's train_en.
WRITER_SCALE, WRITER_BIAS, WRITER_WEIGHTS = 0.6, 0.4, {"past tenses": -0.6, "names": -0.35}
MOST_LOG_ODDS = 9  # that the linear model brings to that mixture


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
    probe: Probe | None = None

    def __post_init__(self) -> None:
        self.matcher = TermMatcher(self.clues)

    def check(self, option: str | None) -> None:
        if option not in (None, *METHODS):
            raise LexbootError(
                f"There is no method {option!r}. Leave it out for ours, or choose: {', '.join(METHODS)}."
            )

    def round_of(self, method: str | None) -> Round:
        return self.first if method in ("rules+patterns", "bayes") else self.self_trained

    def _by_published(self, seen: SentenceFeatures, method: str) -> Predictions:
        if "rules" in method:
            labels = rules(seen) if method == "rules" else self.round_of(method).rules(seen)
            return Predictions(labels, (labels + 1) / 2)
        return _from_log_odds(self.round_of(method).log_odds(seen))

    def _by_default(self, corpus: Corpus, batch: AnalysedBatch, of_writer: bool) -> tuple[Predictions, Floats]:
        """Also each token's weight."""
        seen, log_odds = batch.features, self.scorer.log_odds(batch.features)
        weights = token_weights(self.scorer, corpus, batch)
        if self.probe and len(corpus):
            of_sentences, of_tokens = self.probe.weigh(corpus, self.parser.language, batch.kept)
            log_odds, weights = log_odds + of_sentences, weights + of_tokens
        if of_writer and not self.scorer.correction:
            narrative = sum(weight * np.log1p(seen.counts[name]) for name, weight in WRITER_WEIGHTS.items())
            log_odds, weights = WRITER_SCALE * log_odds + WRITER_BIAS + narrative, WRITER_SCALE * weights
        if (
            self.encoder and len(corpus) and not of_writer
        ):  # It reads one sentence well, and the rest know its document.
            encoded = _encoded(corpus, self.encoder, self.parser.language)
            log_odds = ENCODER_WEIGHT * encoded + LINEAR_WEIGHT * log_odds.clip(-MOST_LOG_ODDS, MOST_LOG_ODDS)
        return _from_log_odds(log_odds), weights

    def rows(self, corpus: Corpus, option: str | None = None, attributed: Mask | None = None) -> list[list[Result]]:
        """With `attributed`, those tokens are someone else's, and only the writer's opinion counts."""
        self.check(method := option)
        batch = analyse(corpus, self.parser.language, self.matcher, self.n_vouched, attributed)
        if method:
            labels, chances = self._by_published(batch.features, method)
        else:
            (labels, chances), weights = self._by_default(corpus, batch, attributed is not None)
        rows: list[Result] = []
        columns = (corpus.document_of_sentence, *corpus.sentence_spans, labels, chances)
        for number, start, end, label, p in zip(*(column.tolist() for column in columns), strict=True):
            document = corpus.documents[number]
            where = {"doc": document.id, "start": start, "end": end, "text": document.text[start:end]}
            rows.append(where | {"label": LABELS[label], "p_subjective": p, "clues": [], "patterns": [], "reasons": []})
        self._add_clues(rows, corpus, batch)
        if method != "rules":
            self._add_patterns(rows, corpus, batch, self.round_of(method))
        if not method:
            _add_reasons(rows, corpus, batch, weights, labels == SUBJECTIVE)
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
            row["clues"].append(_part(row, start, end) | {"strength": "strong" if strong else "weak"})

    def _add_patterns(self, rows: list[Result], corpus: Corpus, batch: AnalysedBatch, learned: Round) -> None:
        sentence, key, token = batch.features.patterns
        side = learned.patterns.sides(batch.features)
        columns = (sentence, key, corpus.start[token], corpus.end[token], side)
        for number, found, start, end, label in zip(*(c[side != UNKNOWN].tolist() for c in columns), strict=True):
            pattern = {"text": self.pattern_texts[found], "start": start, "end": end, "label": LABELS[label]}
            rows[number]["patterns"].append(pattern)


def _add_reasons(
    rows: list[Result], corpus: Corpus, batch: AnalysedBatch, weights: Floats, is_subjective: Mask
) -> None:
    candidates = np.zeros(len(corpus), bool)
    candidates[batch.counted["words"]] = candidates[batch.counted["exclamations"]] = True
    tokens = heaviest(corpus, weights, is_subjective, candidates)
    columns = (corpus.sentence_of_token[tokens], corpus.start[tokens], corpus.end[tokens], weights[tokens].round(2) + 0)
    for sentence, start, end, weight in zip(*(column.tolist() for column in columns), strict=True):
        row = rows[sentence]
        row["reasons"].append(_part(row, start, end) | {"weight": weight})


def _part(row: Result, start: int, end: int) -> Result:
    return {"text": row["text"][start - row["start"] : end - row["start"]], "start": start, "end": end}


def _encoded(corpus: Corpus, encoder: Encoder, language: Language) -> Floats:
    spans = zip(corpus.document_of_sentence, *corpus.sentence_spans, strict=True)
    return encoder.read(
        [EncoderInput(readable(corpus.documents[n].text[start:end], language)) for n, start, end in spans]
    )[0]


def _from_log_odds(log_odds: Floats) -> Predictions:
    p = sigmoid(log_odds).round(4)
    return Predictions(np.where(p >= 0.5, SUBJECTIVE, OBJECTIVE), p)
