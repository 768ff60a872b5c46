"""From a run to its trained models."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bootstrap.annotation.brat import read_annotated
from bootstrap.annotation.labelled import labelled_sentences, read_labelled
from bootstrap.annotation.mpqa import AnnotatedDocument
from bootstrap.api.inputs import as_documents, column_of
from bootstrap.api.models import Model
from bootstrap.lexicon.seeds import bundled_lists
from bootstrap.models.data import TrainingData
from bootstrap.models.ons.unlabelled_training import SEED_LIST
from bootstrap.models.sentences.clues import NOUN_LIST, OTHER_LIST, as_clues, lists_needed
from bootstrap.models.training import check_options, fit_models
from bootstrap.runs.lexicons import open_lexicon
from bootstrap.runs.model_files import lexicon_digest, remembered_options, replace_models
from bootstrap.runs.run import Run
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import digest
from patterns.runtime.places import found_path, stored_path
from patterns.runtime.progress import log

if TYPE_CHECKING:
    import pandas


Files = str | Path | Iterable[str | Path] | None
FILE_OPTIONS = ("clues", "annotated", "labelled")


def train(
    run: Run | str | Path,
    clues: Files = (),
    *,
    annotated: Files = None,
    labelled: Files | pandas.DataFrame = None,
    encoder: str | None = None,
    epochs: int | None = None,
    gpu: bool = False,
    text_column: str | None = None,
    fresh: bool = False,
) -> Model:
    """Train the classifier and the tagger, and save them if the run has a folder. No labels are needed.

    `clues` are lexicon files, `annotated` MPQA doclists or brat folders, and `labelled` tables with a text and a
    label column. An option that is left out stays as in the folder's last training, unless `fresh` is set.
    """
    run = run if isinstance(run, Run) else Run.open(run)
    language = run.task.source.pipeline.language
    if missing := {NOUN_LIST, OTHER_LIST, SEED_LIST} - bundled_lists(language).keys():
        raise LexbootError(
            f"Training needs a record of {language.name}, with its closed classes and the seed lists "
            f"{', '.join(sorted(missing))}. docs/languages.md shows how to add one. Learning and measuring need none."
        )
    frame = labelled if hasattr(labelled, "columns") else None
    files = dict(zip(FILE_OPTIONS, map(_paths, (clues, annotated, labelled if frame is None else None)), strict=True))
    given: dict[str, Any] = files | {"encoder": encoder, "epochs": epochs, "text_column": text_column}
    if run.folder and not fresh:
        given |= _remembered(
            run.folder,
            {name for name, value in given.items() if value} | ({"labelled"} if frame is not None else set()),
        )
    encoder, epochs, text_column = given["encoder"], given["epochs"], given["text_column"]

    outside = [clue for path in given["clues"] for clue in as_clues(open_lexicon(path))]
    documents = [document for path in given["annotated"] for document in read_annotated(path)]
    rows = [row for path in given["labelled"] for row in read_labelled(path, text_column)]
    rows += [] if frame is None else _labelled(frame, text_column)
    run.task.source.documents()  # A run of extractions has no text, and is refused before the long work.
    check_options([*documents, *rows], encoder, gpu, epochs)

    lexicon = lexicon_digest(run.folder, run.review) if run.folder else ""
    data = training_data(run)
    data.clues, data.annotated, data.labelled = outside, documents, rows
    model = Model(*fit_models(data, encoder, gpu, epochs))
    if run.folder:
        sentences = [(row.document.text, row.sentences) for row in rows]
        held = {
            "clues": outside,
            "annotated": documents,
            "labelled": sentences,
            "encoder": encoder and (encoder, epochs),
        }
        options = {name: digest(repr(value)) for name, value in held.items() if value}
        replace_models(run.folder, options, _stored(given, run.folder), lexicon, model.save, run.review)
    return model


def training_data(run: Run) -> TrainingData:
    wanted = [*lists_needed(run.task, run.learned), SEED_LIST]
    if added := [name for name in wanted if name not in run.task.added_lists]:
        log.info(f"Growing the bundled seed lists {', '.join(added)} into clues, which you can review in the sheet.")
    grown = run.with_clues(wanted)
    return TrainingData(run.task, grown.learned, grown.entries(), grown.labels())


def _paths(files: Files) -> list[Path]:
    return [Path(files)] if isinstance(files, str | Path) else [Path(file) for file in files or ()]


def _stored(given: dict[str, Any], folder: Path) -> dict[str, Any]:
    stored = given | {name: [stored_path(path, folder) for path in given[name]] for name in FILE_OPTIONS}
    if given["encoder"] and Path(given["encoder"]).is_dir():
        stored["encoder"] = stored_path(Path(given["encoder"]), folder)
    if not (given["annotated"] or given["labelled"]):  # A DataFrame is not kept, and an encoder needs its labels.
        stored |= {"encoder": None, "epochs": None}
    return {name: value for name, value in stored.items() if value}


def _remembered(folder: Path, given_now: set[str]) -> dict[str, Any]:
    options = {name: value for name, value in remembered_options(folder).items() if name not in given_now}
    for name in options.keys() & FILE_OPTIONS:
        options[name] = [found_path(stored, folder) for stored in options[name]]
        if gone := [path for path in options[name] if not path.exists()]:
            raise LexbootError(
                f"The last training used --{name} {gone[0]}, which is gone. Give --{name} again, or --fresh."
            )
    if "#" in options.get("encoder", ""):
        options["encoder"] = str(found_path(options["encoder"], folder))
    if options:
        flags = " ".join(f"--{name.replace('_', '-')}" for name in options)
        log.info(f"Keeping {flags} from the last training. --fresh forgets them.")
    return options


def _labelled(table: pandas.DataFrame, text_column: str | None) -> list[AnnotatedDocument]:
    documents, labels = as_documents(table, text_column), column_of(table, "label").astype(object)
    labels = labels.where(labels.notna(), "")
    return labelled_sentences((f"Row {d.id}", d.text, label) for d, label in zip(documents, labels, strict=True))
