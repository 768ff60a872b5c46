"""A trained tagger, and the ons that it finds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints

import numpy as np

from bootstrap.encoder import Encoder
from bootstrap.model_files import read_model
from bootstrap.ons import encoded
from bootstrap.ons.sources import noun_phrases
from bootstrap.ons.supervised import Supervised, kind_features
from bootstrap.ons.tokens import Tokens
from bootstrap.ons.unlabelled import THRESHOLD, Unlabelled, sigmoid
from bootstrap.output import DocumentResult, Row, annotate
from patterns.corpus import Corpus, Document, Floats, Ints
from patterns.errors import LexbootError
from patterns.parsers import Parser
from patterns.pipeline import Pipeline
from patterns.storage import DamagedFileError, save_arrays

FORMAT = 1
MODEL_FILE = "tagger.npz"
LOWEST_THRESHOLD = 0.01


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
class Tagger:
    unlabelled: Unlabelled
    supervised: Supervised | None = None
    encoder: Encoder | None = None
    parser: Parser = field(default_factory=Parser)

    def find(self, corpus: Corpus, threshold: float | None = None) -> Ons:
        """The ons of a parsed corpus whose confidence reaches the threshold."""
        threshold = _checked(threshold)
        if not len(corpus):
            return Ons(*np.empty((len(Ons._fields), 0), np.int64))
        tokens = Tokens(corpus)
        reading = self.unlabelled.read(tokens, THRESHOLD if self.supervised else min(threshold, THRESHOLD))
        tags, kinds = encoded.predict(self.encoder, corpus) if self.encoder else (None, None)
        spans = self.supervised.find(tokens, reading, tags) if self.supervised else reading.spans
        first, stop, confidence = spans.where(spans.confidence >= threshold)

        heads = tokens.heads_of(first, stop)
        subjective = reading.subjective_log_odds[heads]
        if self.supervised:
            subjective = self.supervised.kind.scores(kind_features(tokens, reading, first, stop))
        if kinds is not None:
            subjective = encoded.blend(subjective, kinds[heads])
        return Ons(first, stop, confidence, sigmoid(subjective), *noun_phrases(tokens, heads, first, stop))

    def rows(self, corpus: Corpus, threshold: float | None = None) -> list[list[Row]]:
        """For each document of a parsed corpus, which must have its `documents`, a row for each on."""
        ons = self.find(corpus, threshold)
        sentence = corpus.sentence_of_token[ons.first]
        columns = [corpus.document_of_sentence[sentence], corpus.start[ons.first], corpus.end[ons.stop - 1]]
        columns += [np.where(ons.source_first < 0, -1, corpus.start[ons.source_first]), corpus.end[ons.source_stop - 1]]
        columns += [bounds[sentence] for bounds in corpus.sentence_spans]
        chances = np.column_stack([ons.confidence, ons.p_subjective]).astype(float).round(3).tolist()
        rows: list[list[Row]] = [[] for _ in corpus.documents]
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

    def tag(
        self, documents: Iterable[Document], pipeline: Pipeline | None = None, threshold: float | None = None
    ) -> Iterator[Row]:
        """Stream a row for each on."""
        return (row for result in self.by_document(documents, pipeline, threshold) for row in result.rows)

    def by_document(
        self, documents: Iterable[Document], pipeline: Pipeline | None = None, threshold: float | None = None
    ) -> Iterator[DocumentResult]:
        """With no pipeline, the text goes through the parser that the tagger learned with, and is not cached."""
        job, pipeline = (
            partial(self.rows, threshold=_checked(threshold)),
            pipeline or Pipeline(self.parser, cached=False),
        )
        if not self.encoder:
            return annotate(job, documents, pipeline)
        batches = pipeline.parse(documents)  # The encoder stays in this process.
        return (result for corpus in batches for result in map(DocumentResult, corpus.documents, job(corpus)))

    def save(self, folder: str | Path) -> None:
        stored = {"format": FORMAT, "parser": vars(self.parser), "has_encoder": self.encoder is not None}
        arrays = _flattened(self.unlabelled, "unlabelled") | _flattened(self.supervised, "supervised")
        save_arrays(Path(folder) / MODEL_FILE, stored | arrays)

    @classmethod
    def load(cls, folder: str | Path, gpu: bool = False, encoder: Encoder | None = None) -> Tagger:
        """`encoder` is the folder's own, if the classifier has loaded it already."""
        path = Path(folder) / MODEL_FILE
        stored = read_model(path, "on tagger", FORMAT)
        try:
            return cls(
                _restored(Unlabelled, stored, "unlabelled"),
                None if "supervised" in stored else _restored(Supervised, stored, "supervised"),
                (encoder or Encoder.load(Path(folder), gpu)) if stored["has_encoder"] else None,
                Parser(**stored["parser"]),
            )
        except (KeyError, TypeError) as error:
            raise DamagedFileError(f"{path} is damaged ({error}). Run: bootstrap train {folder}") from error


def _checked(threshold: float | None) -> float:
    if threshold is not None and not LOWEST_THRESHOLD <= threshold <= 1:
        raise LexbootError(
            f"The threshold is {threshold}. Give a confidence from {LOWEST_THRESHOLD} to 1, such as 0.8."
        )
    return threshold or THRESHOLD


def _quotation(document: Document, start: int, end: int) -> Row:
    return {"start": start, "end": end, "text": document.text[start:end]}


def _flattened(model: Any, name: str) -> dict[str, Any]:
    if not is_dataclass(model):
        return {name: model}
    return {k: v for f in fields(model) for k, v in _flattened(getattr(model, f.name), f"{name}.{f.name}").items()}


def _restored(kind: Any, stored: dict[str, Any], name: str) -> Any:
    if not is_dataclass(kind):
        return stored[name]
    return kind(*(_restored(part, stored, f"{name}.{key}") for key, part in get_type_hints(kind).items()))  # type: ignore[operator]
