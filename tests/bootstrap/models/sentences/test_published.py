from math import log

import numpy as np
import pytest

from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.matching import TermMatcher
from bootstrap.models.sentences.features import Occurrences, SentenceFeatures, analyse
from bootstrap.models.sentences.published import COUNTED, Patterns, Round, most_confident_half, rules
from bootstrap.models.sentences.scorer import in_context, weigh_words
from patterns.corpus import Corpus, Token
from patterns.languages import ENGLISH
from patterns.languages.universal import completed

S, U, OBJ = 1, 0, -1


def occurrences(pairs=()):
    sentence, key = np.array(pairs, int).reshape(-1, 2).T
    return Occurrences(sentence, key.astype(np.uint64), sentence)


def seen(document, words=(), patterns=(), **counts):
    counts = {name: np.array(counts.get(name, [0] * len(document))) for name in COUNTED}
    return SentenceFeatures(np.array(document), counts, *map(occurrences, (words, patterns, (), (), ())))


@pytest.mark.parametrize(
    ("strong", "weak", "label"),
    [
        ([0, 2, 0], [0, 0, 0], S),
        ([0, 1, 0], [0, 9, 0], U),
        ([1, 0, 0], [1, 0, 1], OBJ),
        ([1, 0, 1], [0, 0, 0], U),
        ([0, 0, 0], [1, 1, 1], U),
    ],
)
def test_the_rules_for_the_middle_of_three_sentences(strong, weak, label):
    assert rules(seen([0, 0, 0], strong=strong, weak=weak))[1] == label


def test_context_stops_at_a_documents_edge():
    assert rules(seen([0, 1, 2], strong=[2, 0, 2])).tolist() == [S, OBJ, S]
    assert in_context(seen([0, 0, 1]), np.array([1.0, 2.0, 8.0])).tolist() == [[1, 1, 1], [2, 0.5, 1], [8, 0, 1.5]]


def test_patterns_act_as_clues():
    three = seen([0, 1, 2], strong=[1, 0, 1], weak=[0, 5, 0])
    assert rules(three, np.array([1, 0, 0]), np.array([0, 1, 1])).tolist() == [S, OBJ, U]


def test_pattern_thresholds_are_inclusive_and_unknown_sentences_do_not_count():
    tallies = {1: (19, 1), 2: (18, 2), 3: (4, 0), 4: (3, 17), 5: (4, 16), 6: (0, 5)}
    pairs = [(side, key) for key, counts in tallies.items() for side, n in enumerate(counts) for _ in range(n)]
    learned = Patterns.learn(seen([0, 1, 2], patterns=[*pairs, (2, 3), (2, 1)]), np.array([S, OBJ, U]))
    assert [column.tolist() for column in learned] == [[1, 4, 6], [20, 20, 5], [19 / 20, 3 / 20, 0]]
    assert learned.labels.tolist() == [S, OBJ, OBJ]


def test_naive_bayes_by_hand():
    training, labels = seen([0, 1, 2, 3], strong=[2, 3, 0, 0], modals=[1, 0, 0, 0]), np.array([S, S, OBJ, OBJ])
    learned = Round.learn(training, labels, Patterns.learn(training, labels))
    odds = learned.log_odds(seen([0, 1], strong=[7, 0], modals=[1, 0]))
    assert odds == pytest.approx([log(3 / 1 * 2 / 1), log(1 / 3 * 2 / 3)])


def test_self_training_keeps_the_surest_half():
    assert most_confident_half(np.array([0.1, -3, 2, -0.5, 2, 9])).tolist() == [U, OBJ, S, U, U, S]


def test_a_word_is_not_its_own_company():
    words = [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3)]
    keys, rarity, company = weigh_words(seen([0, 1, 2], words=words), np.array([1], np.uint64))
    assert keys.tolist() == [1, 2, 3]
    assert company == pytest.approx([log(5 / (5 + 1 / 5)), log(6 / (5 + 2 / 5)), log(5 / (5 + 2 / 5))])
    assert rarity[0] > rarity[1] == rarity[2]


def test_what_is_counted_in_a_sentence():
    tagged = (
        "We/PRON/PRP will/AUX/MD not/ADV/RB must/AUX/MD really/ADV/RB fear/VERB/VB two/NUM/CD Fear/PROPN/NNP odd/ADJ/JJ"
    )
    tokens = [Token(w, w, upos, xpos, "dep", 0, 0, 0) for w, upos, xpos in (t.split("/") for t in tagged.split())]
    matcher = TermMatcher([Entry("fear", "c", strength="strong"), Entry("odd", "c", "ADJ", strength="weak")])
    found = analyse(completed(Corpus.from_tokens([[tokens]]), ENGLISH), ENGLISH, matcher, n_vouched=1).features
    assert {name: found.counts[name].item() for name in COUNTED} == dict.fromkeys(COUNTED, 1)
    assert (found.vouched_strong.token.tolist(), found.vouched_weak.token.tolist()) == ([5], [])
    assert 7 not in found.words.token
