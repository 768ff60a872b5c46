"""What labelled sentences add to the default classifier."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, hstack
from threadpoolctl import threadpool_limits

from bootstrap.annotation.expressions import in_expressions
from bootstrap.annotation.labelled import covering
from bootstrap.annotation.mpqa import AnnotatedDocument
from bootstrap.learning.regression import fit_correction
from bootstrap.learning.task import Task
from bootstrap.models.sentences.classifier import Classifier
from bootstrap.models.sentences.clues import CONTENT_TAGS
from bootstrap.models.sentences.expressions import expression_rates
from bootstrap.models.sentences.features import analyse, look_up
from bootstrap.models.sentences.scorer import Correction, expression_columns
from bootstrap.models.word_keys import spelled, vocabulary, word_keys, words_of
from bootstrap.vectors import WordVectors
from patterns.corpus import Corpus, Floats, Ints, Mask

BIAS_PENALTY, COLUMN_PENALTY, WORD_PENALTY, WORD_PENALTY_BESIDE_SPANS = 1, 10, 4, 12  # L2 penalties
COMMON_WORD_SWAY = 0.1  # Labels move rare words most. This lets them move the commonest a little.


def learn_correction(classifier: Classifier, task: Task, gold: Sequence[AnnotatedDocument]) -> Correction:
    """Logistic regression that starts from the label-free odds, so a few labels refine the model and cannot wreck it.

    Each word's weight is its own plus a share that goes by its vector, which carries labels over to unseen words.
    """
    corpus = task.source.pipeline.parse_whole(item.document for item in gold)
    seen = analyse(corpus, classifier.parser.language, classifier.matcher, classifier.n_vouched).features
    sentences, subjective = _align(corpus, gold)
    start, columns = (array[sentences] for array in classifier.scorer.without_labels(seen))
    lexicon = classifier.scorer.lexicon
    keys = np.union1d(seen.words.key, lexicon.keys)
    sway = np.sqrt(look_up(lexicon.keys, lexicon.rarity, keys, 1) + COMMON_WORD_SWAY)
    cells = (seen.words.sentence, np.searchsorted(keys, seen.words.key))
    words = csr_array((sway[cells[1]], cells), shape=(len(seen), len(keys)))[sentences]
    lemmas, vectors = _vectors(keys, _lemmas(task, corpus) if task.vectors else [], task.vectors)
    used = np.unique(words.indices)
    with threadpool_limits(1, "blas"):  # so that rounding does not depend on the number of cores
        rates: Floats = np.zeros(0)
        word_penalty = WORD_PENALTY
        inside, annotated = (mask[seen.words.token] for mask in in_expressions(corpus, gold))
        if (annotated & inside).any() and (annotated & ~inside).any():
            known = [look_up(lexicon.keys, column, keys) for column in (1 - lexicon.rarity, *lexicon[2:])]
            features = np.column_stack([*known, 3 * (lemmas @ vectors)]).astype(np.float32)
            rates, held_out = expression_rates(seen, cells[1], inside & annotated, annotated, features)
            columns = np.hstack([columns, expression_columns(seen, held_out)[sentences]])
            word_penalty = WORD_PENALTY_BESIDE_SPANS
        dense = np.hstack([columns, (words @ lemmas) @ vectors])
        sizes = [1, columns.shape[1] - 1, vectors.shape[1], len(used)]
        penalty = np.repeat([BIAS_PENALTY, COLUMN_PENALTY, word_penalty, word_penalty], sizes)
        weights = fit_correction(start, hstack([csr_array(dense), words[:, used]], "csr"), subjective, penalty)
        of_columns, of_vectors, of_words = np.split(weights, [columns.shape[1], dense.shape[1]])
        by_key = lemmas @ (vectors @ of_vectors)
    by_key[used] += of_words
    return Correction(of_columns, (by_key * sway).astype(np.float32), keys, rates.astype(np.float32))


def _align(corpus: Corpus, gold: Sequence[AnnotatedDocument]) -> tuple[Ints, Mask]:
    spans = list(zip(*(column.tolist() for column in corpus.sentence_spans), strict=True))
    bounds, sentences, subjective = corpus.document_starts.tolist(), [], []
    for item, first, stop in zip(gold, bounds, bounds[1:], strict=False):
        for sentence in item.sentences:
            if (place := covering(sentence, spans[first:stop])) is not None:
                sentences.append(first + place)
                subjective.append(sentence.label == "subjective")
    return np.array(sentences, int), np.array(subjective, bool)


def _lemmas(task: Task, labelled: Corpus) -> list[str]:
    words = (*spelled(task.index, vocabulary(task.index)), *words_of(labelled))
    return sorted({lemma for lemma, pos in words if pos in CONTENT_TAGS})


def _vectors(keys: Ints, lemmas: list[str], pretrained: WordVectors | None) -> tuple[csr_array, Floats]:
    """Which lemma each content word has, and the lemmas' centred vectors."""
    wanted = word_keys(lemmas * len(CONTENT_TAGS), (tag for tag in CONTENT_TAGS for _ in lemmas))
    _, rows, places = np.intersect1d(keys, wanted, return_indices=True)
    cells = (rows, np.tile(np.arange(len(lemmas)), len(CONTENT_TAGS))[places])
    vectors = pretrained(lemmas) if pretrained and lemmas else np.zeros((0, 0))
    centre = vectors.sum(axis=0) / max(len(lemmas), 1)
    return csr_array((np.ones(len(rows)), cells), shape=(len(keys), len(lemmas))), vectors - centre
