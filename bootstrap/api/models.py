"""The trained classifier and tagger as a Python user holds them: texts in, DataFrames out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bootstrap.api.inputs import Texts, as_documents, as_paths
from bootstrap.api.tagging import Tagging
from bootstrap.models.ons.tagger import Tagger
from bootstrap.models.sentences.classifier import Classifier
from bootstrap.models.writer import WriterClassifier
from bootstrap.output.sentences import DOCUMENTS, SENTENCES, shares
from bootstrap.runs.model_files import open_model
from patterns.corpus import Document
from patterns.pipeline import Pipeline
from patterns.reading.documents import read_documents
from patterns.runtime.workers import Workers

if TYPE_CHECKING:
    import pandas


@dataclass(repr=False)
class Model:
    classifier: Classifier
    tagger: Tagger

    @classmethod
    def open(cls, run: str | Path, gpu: bool = False) -> Model:
        """The models that `train` saved in a run's folder."""
        classifier = open_model(Classifier, Path(run), gpu)
        return cls(classifier, Tagger.open(Path(run), gpu, classifier.encoder))

    @property
    def writer(self) -> WriterClassifier:
        return WriterClassifier(self.classifier, self.tagger)

    def save(self, folder: Path) -> None:
        self.classifier.save(folder)
        self.tagger.save(folder)
        if encoder := self.classifier.encoder or self.tagger.encoder:
            encoder.save(folder)

    def classify(
        self,
        texts: Texts,
        method: str | None = None,
        *,
        writer: bool = False,
        by_document: bool = False,
        text_column: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> pandas.DataFrame:
        """A row for each sentence or, with `by_document`, for each text. `writer` leaves out reported opinion."""
        classifier = self.writer if writer else self.classifier
        results = classifier.apply(*self._input(texts, text_column, Workers(workers, scheduler)), method)
        return DOCUMENTS.data_frame(shares(results)) if by_document else SENTENCES.data_frame(results)

    def tag(
        self,
        texts: Texts,
        threshold: float | None = None,
        *,
        lexicon: Any = None,
        by_speaker: bool = False,
        by: str | Sequence[str] = (),
        text_column: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> pandas.DataFrame:
        """A row for each on or, with `by_speaker`, for each speaker. `lexicon` and `by` are as in `measure`."""
        job = Tagging(self.tagger, threshold, lexicon, by_speaker, [by] if isinstance(by, str) else by)
        return job.layout.data_frame(job.results(*self._input(texts, text_column, Workers(workers, scheduler))))

    def _input(self, texts: Texts, text_column: str | None, workers: Workers) -> tuple[Iterable[Document], Pipeline]:
        paths = as_paths(texts)
        documents = read_documents(paths, text_column) if paths else as_documents(texts, text_column)
        return documents, Pipeline(self.classifier.parser, workers, cached=bool(paths))
