"""Tagging, with what may follow it: a lexicon's matches in each content, and totals by speaker."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from bootstrap.measuring.grouping import Grouper
from bootstrap.measuring.speakers import speaker_rows
from bootstrap.models.ons.tagger import Tagger
from bootstrap.output.layout import Layout
from bootstrap.output.ons import MEASURED_ONS, ONS
from bootstrap.output.speakers import speaker_layout, speaker_results
from patterns.corpus import Document
from patterns.corpus.results import DocumentResult
from patterns.pipeline import Pipeline
from patterns.runtime.errors import LexbootError
from patterns.runtime.workers import Workers


@dataclass
class Tagging:
    tagger: Tagger
    threshold: float | None = None
    lexicon: Any = None
    """As `measure` takes it."""
    by_speaker: bool = False
    by: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.by and not self.by_speaker:
            raise LexbootError("--by groups the table of speakers. Add --by-speaker.")
        self.grouper, self.measurement = Grouper(self.by), None
        if self.lexicon:
            from bootstrap.api.measuring import Measurement

            self.measurement = Measurement.of(self.lexicon, False, (), False, self.tagger.parser.language_code)
        self.categories = self.measurement.meter.categories if self.measurement else []

    @property
    def layout(self) -> Layout:
        if self.by_speaker:
            return speaker_layout(self.grouper, self.categories)
        return MEASURED_ONS if self.measurement else ONS

    def results(self, documents: Iterable[Document], pipeline: Pipeline) -> Iterator[DocumentResult]:
        results = self.tagger.apply(documents, pipeline, self.threshold)
        if self.measurement:
            from bootstrap.measuring.contents import measure_contents

            # The workers are busy with the ons.
            alone = Pipeline(self.measurement.parser, Workers(1), cached=False, is_chosen=True)
            results = measure_contents(results, self.measurement.meter, alone)
        if self.by_speaker:
            results = speaker_results(speaker_rows(results, self.grouper, self.categories), self.grouper)
        return results
