"""What the classifier and the tagger share. Each is fitted to `TrainingData`, then applied, saved and opened here."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Self

from bootstrap.models.encoder import Encoder
from bootstrap.models.serialising import load_model, save_model
from patterns.corpus import Corpus, Document
from patterns.corpus.results import DocumentResult, Result, Waiting
from patterns.parsers import Parser
from patterns.pipeline import Pipeline


@dataclass(kw_only=True, repr=False, eq=False)
class Annotator(ABC):
    """A trained model that turns documents into rows of output. Its fields are what `save` stores."""

    NAME: ClassVar[str]
    FILE: ClassVar[str]

    parser: Parser = field(default_factory=Parser)
    """The parser that it was trained with."""
    has_encoder: bool = False
    encoder: Encoder | None = field(default=None, metadata={"stored": False})

    @abstractmethod
    def rows(self, corpus: Corpus, option: Any = None) -> list[list[Result]]:
        """Each parsed document's rows. The option is the classifier's method, or the tagger's threshold."""

    @abstractmethod
    def check(self, option: Any) -> None:
        """Refuse a bad option before any text is parsed."""

    def apply(
        self, documents: Iterable[Document], pipeline: Pipeline | None = None, option: Any = None
    ) -> Iterator[DocumentResult]:
        """Stream each document's rows. With no pipeline, nothing is cached."""
        self.check(option)
        pipeline, job = pipeline or Pipeline(self.parser, cached=False), partial(self.rows, option=option)
        waiting = Waiting(documents)
        # An encoder is too big to send to workers, so they only parse.
        batches = map(job, pipeline.parse(waiting)) if self.encoder else pipeline.map(job, waiting)
        return (DocumentResult(waiting.next(), rows) for batch in batches for rows in batch)

    def save(self, folder: Path) -> None:
        stored = copy(self)
        stored.parser = self.parser.stored()
        save_model(folder / self.FILE, stored)

    @classmethod
    def open(cls, folder: Path, gpu: bool = False, encoder: Encoder | None = None) -> Self:
        """`encoder` is the folder's own, if the other model has loaded it already."""
        model = load_model(folder / cls.FILE, cls)
        model.parser = model.parser.restored(folder, gpu)
        if model.has_encoder:
            model.encoder = encoder or Encoder.load(folder, gpu)
        return model
