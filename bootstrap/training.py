"""From a run to its sentence classifier and its on tagger."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from bootstrap import ons
from bootstrap.encoder import Encoder
from bootstrap.evaluation.mpqa import AnnotatedDocument, read_mpqa
from bootstrap.fine_tuning import examples_of, fine_tune
from bootstrap.lexicon import Clue
from bootstrap.model_files import lexicon_digest, replace_models
from bootstrap.runs import Run
from bootstrap.sentences.classifier import Classifier
from bootstrap.sentences.clues import gather_clues, lists_needed, read_clues
from bootstrap.sentences.labelled import read_labelled
from bootstrap.sentences.learning import learn_classifier
from bootstrap.sentences.storage import save_classifier
from bootstrap.sentences.supervised import learn_correction
from patterns.errors import LexbootError
from patterns.progress import log
from patterns.storage import digest

Gold = str | Path | Sequence[AnnotatedDocument] | None


class Models(NamedTuple):
    classifier: Classifier
    tagger: ons.Tagger


def train(
    run: Run,
    clues: Iterable[str | Path | Clue] = (),
    annotated: Gold = None,
    labelled: Gold = None,
    encoder: str | None = None,
    gpu: bool = False,
    epochs: int | None = None,
    text_column: str | None = None,
) -> Models:
    """Train both models, and save them if the run has a folder.

    `clues` are lexicon files. `annotated` is an MPQA doclist, which teaches both models. `labelled` is a table of
    sentences, or the result of `labelled_sentences`, which teaches the classifier alone.
    """
    outside = [clue for given in clues for clue in ([given] if isinstance(given, Clue) else read_clues(Path(given)))]
    documents = read_mpqa(annotated) if isinstance(annotated, str | Path) else list(annotated or ())
    rows = read_labelled(Path(labelled), text_column) if isinstance(labelled, str | Path) else list(labelled or ())
    gold = [*documents, *rows]
    _check(run, gold, encoder, gpu, epochs)

    wanted = [*lists_needed(run), ons.SEED_LIST]
    if added := [name for name in wanted if name not in run.added_lists]:
        log.info(f"Growing the bundled seed lists {', '.join(added)}. Their words can be reviewed like any others.")
    run.added_lists = wanted + [name for name in run.added_lists if name not in wanted]
    run.update()
    lexicon = lexicon_digest(run.folder) if run.folder else ""

    classifier = learn_classifier(run.text, gather_clues(run, outside))
    if gold:
        classifier.graded.correction = learn_correction(classifier, run, gold)
    tagger = ons.train_tagger(run, documents or None, outside)
    if encoder:
        pipeline = run.text.pipeline
        examples = examples_of(documents, pipeline, by_word=True) + examples_of(rows, pipeline, by_word=False)
        classifier.encoder = fine_tune(encoder, examples, gpu, epochs)
        tagger.encoder = classifier.encoder if documents else None

    if run.folder:

        def save(folder: Path) -> None:
            save_classifier(classifier, folder)
            tagger.save(folder)
            if classifier.encoder:
                classifier.encoder.save(folder)

        sentences = [(row.document.text, row.sentences) for row in rows]
        given = {
            "clues": outside,
            "annotated": documents,
            "labelled": sentences,
            "encoder": encoder and (encoder, epochs),
        }
        options = {name: digest(repr(value)) for name, value in given.items() if value}
        replace_models(run.folder, options, lexicon, save)
    return Models(classifier, tagger)


def _check(run: Run, gold: Sequence[AnnotatedDocument], encoder: str | None, gpu: bool, epochs: int | None) -> None:
    """Whatever can be refused is refused before the long work."""
    run.text.documents()
    labels = {sentence.label for item in gold for sentence in item.sentences}
    if len(labels) == 1:
        raise LexbootError(f"Every labelled sentence is {labels.pop()}. Give some of each kind.")
    if gpu and not encoder:
        raise LexbootError("Only an encoder trains on a GPU. Add --encoder, or leave out --gpu.")
    if epochs is not None and not encoder:
        raise LexbootError("Only an encoder trains in epochs. Add --encoder, or leave out --epochs.")
    if epochs is not None and epochs < 1:
        raise LexbootError(f"An encoder cannot train for {epochs} epochs. Give 1 or more.")
    if encoder and not gold:
        raise LexbootError("An encoder learns from labels. Add --annotated DOCLIST or --labelled FILE.")
    if encoder:
        Encoder.open(encoder, gpu)
