"""From a run, and any annotated documents, to a tagger."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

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


def fit_tagger(data: TrainingData, meanwhile: Callable[[], object] = lambda: None) -> Tagger:
    """The task must have `SEED_LIST` among its added lists.

    What reads no text runs on another core, so this one is free for `meanwhile`.
    """
    documents, pipeline = data.annotated, data.task.source.pipeline
    if documents and (count := sum(len(document.ons) for document in documents)) < FEWEST_ONS:
        raise LexbootError(f"The annotated documents hold {count} ons, and {FEWEST_ONS} are needed. Give more.")

    # With BLAS on one thread, rounding does not depend on the number of cores.
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(1) as other_core:
        vectors = other_core.submit(TaggerVectors, data.task)
        corpus = pipeline.parse_whole(data.task.source.sample(MOST_CHARACTERS))
        unlabelled = other_core.submit(
            lambda: learn_unlabelled(data, Tokens(corpus, pipeline.language), vectors.result())
        )
        meanwhile()
        tagger = Tagger(unlabelled.result(), parser=pipeline.parser)
        if documents:
            log.info("Training the on tagger on the annotated documents.")
            annotated = pipeline.parse_whole(document.document for document in documents)
            forms = vectors.result().forms(corpus, annotated)
            tokens, gold = Tokens(annotated, pipeline.language), Gold.align(annotated, documents)
            tagger.supervised = learn_supervised(tokens, tagger.unlabelled.weigh(tokens), gold, forms)
    return tagger
