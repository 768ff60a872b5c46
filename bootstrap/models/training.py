"""Fitting the classifier and the tagger, and the encoder that they may share."""

from collections.abc import Sequence
from functools import cache, partial

from bootstrap.annotation.mpqa import AnnotatedDocument
from bootstrap.models.data import TrainingData
from bootstrap.models.encoder import Encoder
from bootstrap.models.fine_tuning import examples_of, fine_tune
from bootstrap.models.ons.tagger import Tagger
from bootstrap.models.ons.training import fit_tagger
from bootstrap.models.sentences.classifier import Classifier
from bootstrap.models.sentences.training import fit_classifier
from patterns.runtime.errors import LexbootError


def fit_models(
    data: TrainingData, encoder: str | None = None, gpu: bool = False, epochs: int | None = None
) -> tuple[Classifier, Tagger]:
    fitted_classifier = cache(partial(fit_classifier, data))
    tagger, classifier = fit_tagger(data, meanwhile=fitted_classifier), fitted_classifier()
    if encoder:
        pipeline = data.task.source.pipeline
        examples = examples_of(data.annotated, pipeline, by_word=True) + examples_of(
            data.labelled, pipeline, by_word=False
        )
        tuned = fine_tune(encoder, examples, gpu, epochs)
        for model, gold in ((classifier, data.with_sentence_labels), (tagger, data.annotated)):
            if gold:
                model.encoder, model.has_encoder = tuned, True
    return classifier, tagger


def check_options(gold: Sequence[AnnotatedDocument], encoder: str | None, gpu: bool, epochs: int | None) -> None:
    """Whatever can be refused is refused before the long work."""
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
