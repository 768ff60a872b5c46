"""From a run, and any annotated documents, to a tagger."""

from threadpoolctl import threadpool_limits

from bootstrap.models.data import TrainingData
from bootstrap.models.ons.gold import Gold
from bootstrap.models.ons.supervised_training import learn_supervised
from bootstrap.models.ons.tagger import Tagger
from bootstrap.models.ons.tokens import Tokens
from bootstrap.models.ons.unlabelled_training import learn_unlabelled
from bootstrap.models.ons.vectors import TaggerVectors
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log

MOST_CHARACTERS = 12_000_000  # About two million words. The word scores still come from the whole corpus.
FEWEST_ONS = 20  # Annotation with fewer is refused, as too little to learn from.


def fit_tagger(data: TrainingData) -> Tagger:
    """The task must have `SEED_LIST` among its added lists."""
    with threadpool_limits(1, "blas"):  # so that rounding does not depend on the number of cores
        training = TaggerTraining(data)
        return training.with_annotation(training.without_labels())


class TaggerTraining:
    """In steps, since the middle one reads no text and so can run beside other work."""

    def __init__(self, data: TrainingData) -> None:
        documents, source = data.annotated, data.task.source
        if documents and (count := sum(len(document.ons) for document in documents)) < FEWEST_ONS:
            raise LexbootError(f"The annotated documents hold {count} ons, and {FEWEST_ONS} are needed. Give more.")
        self.data, self.pipeline = data, source.pipeline
        self.corpus = self.pipeline.parse_whole(source.sample(MOST_CHARACTERS))

    def without_labels(self) -> Tagger:
        self.vectors = TaggerVectors(self.data.task)
        tokens = Tokens(self.corpus, self.pipeline.language)
        return Tagger(learn_unlabelled(self.data, tokens, self.vectors), parser=self.pipeline.parser)

    def with_annotation(self, tagger: Tagger) -> Tagger:
        if documents := self.data.annotated:
            log.info("Training the on tagger on the annotated documents.")
            corpus = self.pipeline.parse_whole(document.document for document in documents)
            forms = self.vectors.forms(self.corpus, corpus)
            tokens, gold = Tokens(corpus, self.pipeline.language), Gold.align(corpus, documents)
            tagger.supervised = learn_supervised(tokens, tagger.unlabelled.weigh(tokens), gold, forms)
        return tagger
