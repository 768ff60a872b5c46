from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from bootstrap.models.ons import crf
from bootstrap.models.ons.linear import KeyedValues, Linear
from bootstrap.models.ons.spans import BEGIN, END, INSIDE, OUTSIDE, SINGLE, Spans, tags_of


def by_enumeration(scores, transitions, offset):
    spans, total = Counter(), 0
    for tags in product(range(5), repeat=len(scores)):
        if all(crf.ALLOWED[step] for step in pairwise([OUTSIDE, *tags, OUTSIDE])):
            weight = np.exp(scores[range(len(tags)), tags].sum() + sum(transitions[step] for step in pairwise(tags)))
            total += weight
            firsts, lasts = (np.flatnonzero(np.isin(tags, [SINGLE, edge])) + offset for edge in (BEGIN, END))
            spans.update(dict.fromkeys(zip(firsts, lasts + 1, strict=True), weight))
    return {span: weight / total for span, weight in spans.items() if weight / total > crf.NEGLIGIBLE}


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.lists(st.integers(1, 4), min_size=1, max_size=3), st.integers(0, 10**6))
def test_span_probabilities_equal_a_sum_over_every_tagging(lengths, seed):
    random, starts = np.random.default_rng(seed), np.cumsum([0, *lengths])
    scores, transitions = random.normal(size=(starts[-1], 5)), random.normal(size=(5, 5))
    expected = {k: p for a, b in pairwise(starts) for k, p in by_enumeration(scores[a:b], transitions, a).items()}
    found = crf.candidate_spans(crf.forward_backward(scores, transitions, starts))
    assert {(first, stop): p for first, stop, p in zip(*found, strict=True)} == pytest.approx(expected)


def test_training_recovers_the_tags():
    tags, starts = np.tile([OUTSIDE, BEGIN, INSIDE, END, SINGLE], 10), np.arange(0, 51, 5)
    features = csr_array(np.eye(5, dtype=np.float32)[tags])
    weights, transitions = crf.fit(features, tags, starts, penalty=0.1)
    lattice = crf.forward_backward(features @ weights, transitions, starts)
    assert (lattice.alpha * lattice.beta)[range(50), tags].min() > 0.95


def test_a_span_gathers_its_rivals_and_a_doubtful_word_gives_way():
    candidates = Spans.of([(0, 1, 0.6), (0, 2, 0.2), (1, 2, 0.1), (5, 6, 0.25), (4, 6, 0.15)])
    best = crf.best_spans(candidates, np.array([0.8, 0.9, 0.3, 0.4, 0.4]))
    assert np.transpose(best) == pytest.approx(np.array([(0, 1, 0.8), (1, 2, 0.1), (4, 6, 0.4)]))


def test_a_span_that_holds_either_reading_wins():
    """The on is "drew", "attention" or both."""
    best = crf.best_spans(Spans.of([(0, 1, 0.45), (1, 2, 0.35), (0, 2, 0.2)]), np.array([0.65, 0.55, 1]))
    assert np.transpose(best) == pytest.approx(np.array([(0, 2, 1)]))


def test_the_chance_of_touching_an_on():
    """After a sentence of one token, two tokens have five equal readings: none, either, both apart, or one on."""
    lattice = crf.forward_backward(np.zeros((3, 5)), np.zeros((5, 5)), np.array([0, 1, 3]))
    spans = Spans.of([(0, 1, 0), (1, 2, 0), (2, 3, 0), (1, 3, 0)])
    assert crf.chance_of_touching(lattice, spans) == pytest.approx([1 / 2, 3 / 5, 3 / 5, 4 / 5])


def test_tags_of_adjacent_spans():
    tags = tags_of(Spans.of([(0, 1, 1), (1, 4, 1), (5, 7, 1)]), 7)
    assert tags.tolist() == [SINGLE, BEGIN, INSIDE, END, OUTSIDE, BEGIN, END]


def test_unseen_keys_and_features_get_the_default():
    table = KeyedValues.of(np.array([7, 3], np.uint64), np.array([0.5, 0.25]), -1)
    assert table.look_up(np.array([0, 3, 5, 7, 9], np.uint64)).tolist() == [-1, 0.25, -1, 0.5, -1]
    model = Linear.logistic([(np.array([1, 1, 2, 2]),)], np.array([True, True, False, False]), 10)
    yes, no, unseen = model.scores([(np.array([1, 2, 3]),)])
    assert no < unseen == model.bias[0] < yes
