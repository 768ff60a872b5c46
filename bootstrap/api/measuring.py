"""Measuring documents with a run's lexicon or a dictionary."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bootstrap.api.inputs import Texts, as_documents, as_paths
from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.formats import read_lexicon, spelled_entries
from bootstrap.measuring.drivers import drivers
from bootstrap.measuring.groups import Tally
from bootstrap.measuring.meter import Measured, Meter
from bootstrap.output import measures
from bootstrap.output.layout import Layout
from patterns.corpus import Document
from patterns.corpus.results import DocumentResult
from patterns.parsers import Parser
from patterns.pipeline import Pipeline
from patterns.reading.documents import peeked, read_documents
from patterns.reading.foreign import detect_language
from patterns.runtime.errors import LexbootError
from patterns.runtime.workers import Workers

if TYPE_CHECKING:
    import pandas

LIKELY = 0.2  # The least score of an unreviewed word that is counted. Lower ones add only noise to the tone.
DRIVERS_NAMED = 5

Lexicon = Any
"""A `Run`, a run's folder, a lexicon file, a dict of word lists by category, or a list of these."""


def measure(
    lexicon: Lexicon,
    texts: Texts,
    *,
    unreviewed: bool = False,
    by: str | Sequence[str] = (),
    hits: bool = False,
    text_column: str | None = None,
    language: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> pandas.DataFrame:
    """A row for each text; with `by`, for each group and category; with `hits`, for each match.

    The table's `attrs["drivers"]` names the words that drive each category and each difference between groups.
    """
    paths = as_paths(texts)
    ahead, documents = peeked(read_documents(paths, text_column) if paths else as_documents(texts, text_column))
    job = Measurement.of(lexicon, unreviewed, [by] if isinstance(by, str) else by, hits, language, ahead)
    pipeline = Pipeline(job.parser, Workers(workers, scheduler), cached=bool(paths))
    table = job.layout.data_frame(job.results(documents, pipeline))
    table.attrs["drivers"] = job.summary()
    return table


@dataclass
class Measurement:
    meter: Meter
    parser: Parser
    tally: Tally
    lists_hits: bool
    is_chosen: bool
    """Whether the language is the text's or the user's, and not a run's."""

    @classmethod
    def of(
        cls,
        lexicon: Lexicon,
        unreviewed: bool,
        by: Sequence[str],
        hits: bool,
        language: str | None,
        documents: Iterable[Document] = (),
    ) -> Measurement:
        """With no run and no language, the documents tell the language."""
        if by and hits:
            raise LexbootError("--hits lists matches, which --by would add up. Give one or the other.")
        opened = [_open(one, unreviewed) for one in (lexicon if isinstance(lexicon, list | tuple) else [lexicon])]
        parser = next((parser for _, parser in opened if parser), None)
        if unreviewed and not parser:
            raise LexbootError("Only a run has unreviewed words. Give a run's folder, or leave out --unreviewed.")
        if parser and language and Parser(language_code=language).language is not parser.language:
            raise LexbootError(f"The lexicon is of a run in {parser.language.name}. Give text in that language.")
        is_chosen = bool(language or not parser)
        parser = parser or Parser(language_code=language or detect_language(documents).code)
        meter = Meter([entry for entries, _ in opened for entry in entries], parser.language)
        return cls(meter, parser, Tally(meter.categories, meter.valences is not None, by), hits, is_chosen)

    @property
    def layout(self) -> Layout:
        if self.tally.by:
            return measures.group_layout(self.tally)
        return measures.HITS if self.lists_hits else measures.document_layout(self.meter.categories)

    def batches(self, documents: Iterable[Document], pipeline: Pipeline, in_step: bool = False) -> Iterator[Measured]:
        """A document in another language is left out or, to keep the rows `in_step` with the texts, counts as empty."""
        pipeline = replace(pipeline, is_chosen=self.is_chosen)
        own = (
            replace(document, text="", parse=None) if is_foreign else document
            for document, is_foreign in pipeline.marked(documents)
            if in_step or not is_foreign
        )
        for batch in self.meter.measure(own, pipeline):
            self.tally.add(batch)
            yield batch

    def results(self, documents: Iterable[Document], pipeline: Pipeline) -> Iterator[DocumentResult]:
        for batch in self.batches(documents, pipeline, in_step=not self.tally.by):
            if not self.tally.by:
                yield from (measures.hit_results if self.lists_hits else measures.document_results)(self.meter, batch)
        if self.tally.by:
            yield from measures.group_results(self.tally)

    def summary(self) -> list[str]:
        """Once all results are out."""
        return list(measures.driver_lines(drivers(self.meter.categories, self.tally.groups(), DRIVERS_NAMED)))


def _open(lexicon: Lexicon, unreviewed: bool) -> tuple[list[Entry], Parser | None]:
    """Its entries and, for a run, its parser."""
    if isinstance(lexicon, Mapping):
        return spelled_entries(lexicon), None
    run = lexicon
    if isinstance(lexicon, str | PathLike):
        path = Path(lexicon)
        if not (path.is_dir() or path.with_name("run.json").exists()):
            return read_lexicon(path, unstated="spelling"), None
        from bootstrap.runs.lexicons import run_at  # A dictionary needs none of what a run imports.

        if not (run := run_at(path)):
            return read_lexicon(path, unstated="spelling"), None
    from bootstrap.output.export import chosen_entries

    entries = chosen_entries(run, unreviewed, least_score=LIKELY)
    return entries, run.task.source.pipeline.parser
