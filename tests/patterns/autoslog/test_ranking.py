from math import log2

import numpy as np
import pytest

from patterns.autoslog.ranking import rank_patterns
from patterns.autoslog.relevance import relevance
from patterns.corpus import Corpus, Document, Token
from patterns.pipeline import Pipeline
from patterns.runtime.errors import LexbootError

PIPELINE = Pipeline(cached=False)


def clause(noun, verb):
    text = f"{noun} {verb}ed"
    tokens = [
        Token(noun, noun, "NOUN", "NN", "nsubj", 2, 0, len(noun)),
        Token(f"{verb}ed", verb, "VERB", "VBD", "root", 0, len(noun) + 1, len(text)),
    ]
    return Document(text, text, Corpus.from_tokens([[tokens]]))


def clauses(verb, nouns):
    return [clause(noun, verb) for noun in nouns.split()]


def test_relevance():
    frequency, p, score = relevance(np.array([8, 4, 1, 0, 0]), np.array([0, 12, 0, 3, 0]))
    assert frequency.tolist() == [8, 16, 1, 3, 0]
    assert p.tolist() == [1, 1 / 4, 1, 0, 0]
    assert score.tolist() == [3, 2 / 4, 0, 0, 0]


def test_patterns_are_ranked_with_their_counts_and_examples():
    relevant = clauses("talk", "mayor cook judge clerk") + clauses("crash", "car bus van") + clauses("yawn", "cat")
    irrelevant = clauses("talk", "aunt uncle niece son") + clauses("walk", "dog hen")
    first, second = rank_patterns(relevant, irrelevant, PIPELINE)
    assert first[:6] == ("<subj> crashed", "subject-active:crash", 3, 3, 1, pytest.approx(log2(3)))
    assert (first.fillers, first.example) == (["car", "bus", "van"], "car crashed")
    assert second[:6] == ("<subj> talked", "subject-active:talk", 8, 4, 1 / 2, 1)
    assert rank_patterns(relevant, irrelevant, PIPELINE, min_count=1)[-1].pattern == "<subj> yawned"


def test_batches_and_repeats_change_nothing(monkeypatch):
    relevant, irrelevant = clauses("talk", "mayor cook") + clauses("crash", "car bus"), clauses("talk", "aunt")
    expected = rank_patterns(relevant, irrelevant, PIPELINE)
    assert {ranked.pattern for ranked in expected} == {"<subj> crashed", "<subj> talked"}
    monkeypatch.setattr("patterns.pipeline.BATCH_CHARACTERS", 1)
    padded = [Document("", f"{d.text} ***", d.parse) for d in relevant + irrelevant]
    assert rank_patterns(relevant * 2 + padded[:4], irrelevant + padded[4:], PIPELINE) == expected


def test_too_little_text_is_explained():
    with pytest.raises(LexbootError, match="--min-count"):
        rank_patterns(clauses("talk", "mayor"), clauses("talk", "aunt"), PIPELINE)
