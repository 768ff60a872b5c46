"""From a run to its trained models."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from bootstrap.annotation.labelled import labelled_sentences, read_labelled
from bootstrap.annotation.mpqa import AnnotatedDocument, read_mpqa
from bootstrap.api.inputs import as_documents, column_of
from bootstrap.api.models import Model
from bootstrap.models.data import TrainingData
from bootstrap.models.ons.unlabelled_training import SEED_LIST
from bootstrap.models.sentences.clues import as_clues, lists_needed
from bootstrap.models.training import check_options, fit_models
from bootstrap.runs.lexicons import open_lexicon
from bootstrap.runs.model_files import lexicon_digest, replace_models
from bootstrap.runs.run import Run
from patterns.runtime.files import digest
from patterns.runtime.progress import log

if TYPE_CHECKING:
    import pandas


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
    run = run if isinstance(run, Run) else Run.open(run)
    lexicons = [clues] if isinstance(clues, str | Path) else clues
    outside = [clue for path in lexicons for clue in as_clues(open_lexicon(Path(path)))]
    documents, rows = read_mpqa(annotated) if annotated else [], _labelled(labelled, text_column)
    run.task.source.documents()  # A run of extractions has no text, and is refused before the long work.
    check_options([*documents, *rows], encoder, gpu, epochs)

    data = training_data(run)
    data.clues, data.annotated, data.labelled = outside, documents, rows
    lexicon = lexicon_digest(run.folder) if run.folder else ""
    model = Model(*fit_models(data, encoder, gpu, epochs))
    if run.folder:
        sentences = [(row.document.text, row.sentences) for row in rows]
        given = {
            "clues": outside,
            "annotated": documents,
            "labelled": sentences,
            "encoder": encoder and (encoder, epochs),
        }
        options = {name: digest(repr(value)) for name, value in given.items() if value}
        replace_models(run.folder, options, lexicon, model.save)
    return model


def training_data(run: Run) -> TrainingData:
    """Grow the bundled lists that the models need beside the run's own words."""
    task = run.task
    wanted = [*lists_needed(task, run.learned), SEED_LIST]
    if added := [name for name in wanted if name not in task.added_lists]:
        log.info(f"Growing the bundled seed lists {', '.join(added)}. Their words can be reviewed like any others.")
    task.added_lists = wanted + [name for name in task.added_lists if name not in wanted]
    run.update()
    return TrainingData(task, run.learned, run.entries(), run.labels())


def _labelled(table: str | Path | pandas.DataFrame | None, text_column: str | None) -> list[AnnotatedDocument]:
    if table is None or isinstance(table, str | Path):
        return read_labelled(Path(table), text_column) if table else []
    documents, labels = as_documents(table, text_column), column_of(table, "label").astype(object).fillna("")
    return labelled_sentences((f"Row {d.id}", d.text, label) for d, label in zip(documents, labels, strict=True))
