"""A corpus as a run knows it: where its documents are, how they are parsed, and its cached index."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

from patterns.autoslog.index import Index
from patterns.autoslog.indexing import INDEX_VERSION, index_batch
from patterns.autoslog.merging import build_index
from patterns.autoslog.utah import read_extractions
from patterns.corpus import Document, hash_rows
from patterns.languages import ENGLISH
from patterns.pipeline import Pipeline
from patterns.reading.cleaning import distinct
from patterns.reading.demo import demo_documents
from patterns.reading.documents import read_documents
from patterns.runtime.cache import cache_folder, cached_arrays
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import digest
from patterns.runtime.progress import log
from patterns.templates.terms import Term


@dataclass
class TextSource:
    """Files, documents in memory or a file of extractions. With none of them, the demo corpus."""

    paths: Sequence[Path] = ()
    text_column: str | None = None
    in_memory: Sequence[Document] | None = field(default=None, repr=False)
    extractions: Path | None = None
    pipeline: Pipeline = field(default_factory=Pipeline)

    def __post_init__(self) -> None:
        if self.extractions and self.paths:
            raise LexbootError("--extractions takes the place of a corpus. Give it or --corpus, not both.")
        if [str(path) for path in self.paths] == ["-"]:  # Standard input can be read only once.
            self.in_memory, self.paths = list(read_documents(self.paths, self.text_column)), ()

    @property
    def is_demo(self) -> bool:
        return not self.paths and self.in_memory is None and not self.extractions

    def in_language(self, name: str | None) -> TextSource:
        """For the language of this name or, with none, for that of the text."""
        if self.is_demo or self.extractions:
            pipeline = self.pipeline.in_language(name or ENGLISH.code, ())
            if self.is_demo and pipeline.language is not ENGLISH:
                raise LexbootError(f"The demo corpus is in English. Give {pipeline.language.name} text with --corpus.")
        else:
            pipeline = self.pipeline.in_language(name, _silently(self.documents()))
        return replace(self, pipeline=pipeline)

    def documents(self) -> Iterator[Document]:
        """The documents to learn from: none empty, none twice."""
        if self.extractions:
            raise LexbootError(f"{self.extractions} holds extractions and no text. Start a run with --corpus instead.")
        # Readers report what they skip, and the user needs to hear that only on the first pass.
        if self.is_demo:
            documents = demo_documents()
        else:
            documents = read_documents(self.paths, self.text_column) if self.paths else iter(self.in_memory or ())
        documents = distinct(documents, self.pipeline.language)
        return _silently(documents) if "_digests" in vars(self) else documents

    def sample(self, most_characters: int) -> Iterator[Document]:
        """All the documents or, past the limit, whole ones spread evenly over the corpus."""
        share = most_characters / max(1, sum(len(document.text) for document in self.documents()))
        seen = taken = 0
        for document in self.documents():
            if taken <= share * seen:
                taken += len(document.text)
                yield document
            seen += len(document.text)

    @cached_property
    def _digests(self) -> list[str]:
        return [digest(document.text, _parse_digest(document)) for document in self.documents()]

    @property
    def n_documents(self) -> int:
        return len(self._digests)

    def fingerprint(self, salt: str = "") -> str:
        """Changes when the text does."""
        if self.extractions:
            return digest(*self._extracted.words, *self._extracted.patterns, str(self._extracted.extractions.nnz))
        return digest(salt, *self._digests)

    @cached_property
    def _extracted(self) -> Index:
        assert self.extractions
        return read_extractions(self.extractions, self.pipeline.language)

    def index(self, wanted: Sequence[Term] = (), rare_terms: bool = False) -> Index:
        """`wanted` terms are indexed whatever their shape and count."""
        if self.extractions:
            return self._extracted
        if not self.n_documents:
            raise LexbootError("The corpus has no text. Give documents that hold sentences.")
        wanted = sorted(set(wanted))
        name = self.fingerprint(repr((self.pipeline.parser.fingerprint(), wanted, rare_terms)))
        path = cache_folder() / "corpora" / f"{name}-{INDEX_VERSION}.npz"
        language = self.pipeline.language
        job = partial(index_batch, language=language, wanted=wanted)
        batches = self.pipeline.map(job, self.documents(), self.n_documents)
        stored = cached_arrays(
            path, lambda: build_index(batches, language, wanted, rare_terms).to_arrays(), self.pipeline.memory is None
        )
        return Index.from_arrays(stored, language)


def _silently(documents: Iterator[Document]) -> Iterator[Document]:
    while True:
        log.addFilter(_nothing)
        try:
            document = next(documents, None)
        finally:
            log.removeFilter(_nothing)
        if document is None:
            return
        yield document


def _nothing(record: object) -> bool:
    return False


def _parse_digest(document: Document) -> str:
    if (parse := document.parse) is None:
        return ""
    return digest(*parse.strings, str(hash_rows(parse.lemma, parse.upos, parse.xpos, parse.dep, parse.head).sum()))
