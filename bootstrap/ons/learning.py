"""From a run, and any annotated documents, to a tagger."""

from collections.abc import Sequence
from pathlib import Path

from threadpoolctl import threadpool_limits

from bootstrap.evaluation.mpqa import AnnotatedDocument, read_mpqa
from bootstrap.lexicon import Clue
from bootstrap.ons.gold import Gold
from bootstrap.ons.supervised_learning import learn_supervised
from bootstrap.ons.tagger import Tagger
from bootstrap.ons.tokens import Tokens
from bootstrap.ons.unlabelled_learning import learn_unlabelled
from bootstrap.ons.vectors import Vectors
from bootstrap.runs import Run
from patterns.errors import LexbootError
from patterns.progress import log

MOST_CHARACTERS = 12_000_000  # About two million words. The word scores still come from the whole corpus.
FEWEST_ONS = 20


def train_tagger(
    run: Run,
    annotated: str | Path | Sequence[AnnotatedDocument] | None = None,
    clues: Sequence[Clue] = (),
) -> Tagger:
    """The run must have been updated with `SEED_LIST` among its added lists. Nothing is written."""
    documents = read_mpqa(annotated) if isinstance(annotated, str | Path) else annotated
    if documents and (count := sum(len(document.ons) for document in documents)) < FEWEST_ONS:
        raise LexbootError(f"The annotated documents hold {count} ons, and {FEWEST_ONS} are needed. Give more of them.")
    pipeline = run.text.pipeline
    log.info("Training the on tagger.")
    with threadpool_limits(1, "blas"):  # so that rounding does not depend on the number of cores
        vectors = Vectors(run)
        tokens = Tokens(pipeline.parse_whole(run.text.sample(MOST_CHARACTERS)))
        tagger = Tagger(learn_unlabelled(run, tokens, vectors, clues), parser=pipeline.parser)
        if documents:
            corpus = pipeline.parse_whole(document.document for document in documents)
            forms = vectors.forms(tokens.corpus, corpus)
            tokens, gold = Tokens(corpus), Gold.align(corpus, documents)
            tagger.supervised = learn_supervised(tokens, tagger.unlabelled.read(tokens), gold, forms)
    return tagger
