"""What labelled sentences add to the default classifier."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, hstack
from threadpoolctl import threadpool_limits

from bootstrap.annotation.expressions import in_expressions
from bootstrap.annotation.labelled import covering
from bootstrap.annotation.mpqa import AnnotatedDocument
from bootstrap.learning.task import Task
from bootstrap.models.sentences.classifier import Classifier
from bootstrap.models.sentences.clues import CONTENT_TAGS
from bootstrap.models.sentences.expressions import expression_rates
from bootstrap.models.sentences.features import analyse, look_up
from bootstrap.models.sentences.probe import Probe, probe_features
from bootstrap.models.sentences.scorer import Correction, expression_columns
from bootstrap.models.sentences.validation import validated_weights
from bootstrap.models.word_keys import spelled, vocabulary, word_keys, words_of
from bootstrap.vectors import WordVectors
from patterns.corpus import Corpus, Floats, Ints, Mask

BIAS_PENALTY, COLUMN_PENALTY = 1, 10  # L2 penalties
WORD_PENALTIES = (4, 12, 40)  # Cross-validation chooses among these.
# Times the encoder's width and the root of the number of labels. Less would often win in cross-validation, where one
# source's sentences fall in every fold, and then lose on other sources.
PROBE_PENALTIES = (0.012, 0.048)
COMMON_WORD_SWAY = 0.1  # Labels move rare words most. This lets them move the commonest a little.


def add_labels(classifier: Classifier, task: Task, gold: Sequence[AnnotatedDocument]) -> Classifier:
    """Logistic regression that starts from the label-free odds, so a few labels refine the model and cannot wreck it.

    It weighs an encoder's view of the sentence or, in a run without vectors, the sentence's words.
    """
    corpus = task.source.pipeline.parse_whole(item.document for item in gold)
    seen = analyse(corpus, classifier.parser.language, classifier.matcher, classifier.n_vouched).features
    sentences, subjective = _align(corpus, gold)
    columns = classifier.scorer.without_labels(seen)[1][sentences]
    lexicon = classifier.scorer.lexicon
    keys = np.union1d(seen.words.key, lexicon.keys)
    word = np.searchsorted(keys, seen.words.key)
    rates: Floats = np.zeros(0)
    with threadpool_limits(1, "blas"):  # so that rounding does not depend on the number of cores
        inside, annotated = (mask[seen.words.token] for mask in in_expressions(corpus, gold))
        if (annotated & inside).any() and (annotated & ~inside).any():
            lemmas, vectors = _vectors(keys, _lemmas(task, corpus) if task.vectors else [], task.vectors)
            known = [look_up(lexicon.keys, column, keys) for column in (1 - lexicon.rarity, *lexicon[2:])]
            features = np.column_stack([*known, 3 * (lemmas @ vectors)]).astype(np.float32)
            rates, held_out = expression_rates(seen, word, inside & annotated, annotated, features)
            columns = np.hstack([columns, expression_columns(seen, held_out)[sentences]])
        fixed = np.repeat([BIAS_PENALTY, COLUMN_PENALTY], [1, columns.shape[1] - 1])
        if task.vectors:
            encoded = probe_features(corpus, classifier.parser.language)[sentences]
            centre, spread = encoded.mean(axis=0), encoded.std(axis=0) + 1e-3
            table = np.hstack([columns, (encoded - centre) / spread], dtype=np.float32)
        else:
            sway = np.sqrt(look_up(lexicon.keys, lexicon.rarity, keys, 1) + COMMON_WORD_SWAY)
            words = csr_array((sway[word], (seen.words.sentence, word)), shape=(len(seen), len(keys)))
            table = hstack([csr_array(columns), words[sentences]], "csr")
        choices = np.multiply(PROBE_PENALTIES, len(centre) * len(sentences) ** 0.5) if task.vectors else WORD_PENALTIES
        penalties = [np.pad(fixed, (0, table.shape[1] - len(fixed)), constant_values=choice) for choice in choices]
        prior = classifier.scorer.column_weights
        prior = np.pad(prior, (0, table.shape[1] - len(prior)))
        weights = validated_weights(prior, table, subjective, seen.document[sentences], penalties)
    if weights is None:
        return classifier
    of_columns, rest = np.split(weights, [len(fixed)])
    probe, by_key = None, np.zeros(len(keys))
    if task.vectors:
        probe = Probe(*np.split((rest / spread).astype(np.float32), 2))
        of_columns[0] -= centre @ (rest / spread)
    else:
        by_key = rest * sway
    correction = Correction(of_columns, by_key.astype(np.float32), keys, rates.astype(np.float32))
    return replace(classifier, scorer=replace(classifier.scorer, correction=correction), probe=probe)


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
