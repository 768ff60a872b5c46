"""The trained classifier and tagger as a Python user holds them: texts in, DataFrames out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bootstrap.inputs import Texts, as_documents, as_paths
from bootstrap.model_files import warn_if_stale
from bootstrap.ons import Tagger
from bootstrap.ons.view import VIEW as ONS
from bootstrap.output import View
from bootstrap.sentences import view
from bootstrap.sentences.classifier import Classifier
from bootstrap.sentences.storage import load_classifier
from patterns.corpus import Document
from patterns.pipeline import Pipeline
from patterns.reading.documents import read_documents
from patterns.workers import Workers

if TYPE_CHECKING:
    import pandas

    from bootstrap.runs import Run


@dataclass(repr=False)
class Model:
    classifier: Classifier
    tagger: Tagger

    @classmethod
    def open(cls, run: str | Path, gpu: bool = False) -> Model:
        """The models that `train` saved in a run's folder."""
        classifier = load_classifier(Path(run), gpu)
        model = cls(classifier, Tagger.load(run, gpu, classifier.encoder))
        warn_if_stale(Path(run))
        return model

    def classify(
        self,
        texts: Texts,
        method: str | None = None,
        *,
        by_document: bool = False,
        text_column: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> pandas.DataFrame:
        """A row for each sentence or, with `by_document`, for each text."""
        results = self.classifier.by_document(*self._input(texts, text_column, Workers(workers, scheduler)), method)
        if by_document:
            return _table(map(view.share, results), view.DOCUMENTS)
        return _table((row for result in results for row in result.rows), view.SENTENCES)

    def tag(
        self,
        texts: Texts,
        threshold: float | None = None,
        *,
        text_column: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> pandas.DataFrame:
        """A row for each on. `source` is the text of its agent, where the sentence names one."""
        rows = self.tagger.tag(*self._input(texts, text_column, Workers(workers, scheduler)), threshold)
        return _table((row | {"source": row["source"] and row["source"]["text"]} for row in rows), ONS)

    def _input(self, texts: Texts, text_column: str | None, workers: Workers) -> tuple[Iterable[Document], Pipeline]:
        paths = as_paths(texts)
        documents = read_documents(paths, text_column) if paths else as_documents(texts, text_column)
        return documents, Pipeline(self.classifier.parser, workers, cached=bool(paths))


def train(
    run: Run | str | Path,
    clues: str | Path | Iterable[str | Path] = (),
    *,
    annotated: str | Path | None = None,
    labelled: str | Path | pandas.DataFrame | None = None,
    encoder: str | None = None,
    epochs: int | None = None,
    gpu: bool = False,
    text_column: str | None = None,
) -> Model:
    """Train the classifier and the tagger, and save them if the run has a folder. No labels are needed.

    `clues` are lexicon files, `annotated` is an MPQA doclist, and `labelled` is a table with a text and a label column.
    """
    from bootstrap import training
    from bootstrap.inputs import column_of
    from bootstrap.runs import Run
    from bootstrap.sentences.labelled import labelled_sentences

    gold: Any = labelled
    if labelled is not None and not isinstance(labelled, str | Path):
        documents, labels = as_documents(labelled, text_column), column_of(labelled, "label").astype(object).fillna("")
        gold = labelled_sentences((f"Row {d.id}", d.text, label) for d, label in zip(documents, labels, strict=True))
    lexicons = [clues] if isinstance(clues, str | Path) else clues
    opened = run if isinstance(run, Run) else Run.open(run)
    return Model(*training.train(opened, lexicons, annotated, gold, encoder, gpu, epochs, text_column))


def _table(rows: Iterable[dict[str, Any]], layout: View) -> pandas.DataFrame:
    import pandas

    return pandas.DataFrame(list(rows), columns=list(layout.columns))
