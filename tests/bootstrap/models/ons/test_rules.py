import numpy as np
import pytest

from bootstrap.models.ons.linear import KeyedValues, Linear
from bootstrap.models.ons.tagger import Tagger
from bootstrap.models.ons.tokens import Tokens
from bootstrap.models.ons.unlabelled import SURE, UNKNOWN, Unlabelled
from bootstrap.models.word_keys import hash_strings, word_keys
from patterns.languages import ENGLISH
from tests.trees import corpus_of

WORDS = "add/VERB say/VERB tell/VERB point/VERB refuse/VERB comment/VERB criticize/VERB concern/NOUN afraid/ADJ"
CASES = {
    "The/DT/det/2 mayor/NN/nsubj/9 of/IN/case/4 Lima/NNP/nmod/2 ,/,/punct/2 Ana/NNP/appos/2 has/VBZ/aux/9 "
    "not/RB/advmod/9 said=say/VBN/root/0": [("has not said", "The mayor of Lima")],
    "Ana/NNP/nsubj/3 also/RB/advmod/3 pointed=point/VBD/root/0 out/RP/compound:prt/3": [("pointed out", "Ana")],
    "Ana/NNP/nsubj:pass/3 was/VBD/aux:pass/3 told=tell/VBN/root/0": [("was told", None)],
    "Ana/NNP/nsubj:pass/3 was/VBD/aux:pass/3 criticized=criticize/VBN/root/0 by/IN/case/5 Bo/NNP/obl:agent/3": [
        ("was criticized", "Bo")
    ],
    "Ana/NNP/nsubj/2 left/VBD/root/0 saying=say/VBG/advcl/2 nothing/NN/obj/3": [("saying", "Ana")],
    "It/PRP/nsubj/2 quoted/VBD/root/0 Bo/NNP/obj/2 as/IN/mark/5 saying=say/VBG/advcl/2": [("saying", "Bo")],
    "Ana/NNP/nsubj/2 refused=refuse/VBD/root/0 to/TO/mark/4 comment/VB/xcomp/2": [("refused to comment", "Ana")],
    "Ana/NNP/nsubj/2 voiced=voice/VBD/root/0 deep/JJ/amod/4 concern/NN/obj/2": [("voiced deep concern", "Ana")],
    "Ana/NNP/nsubj/2 noticed=notice/VBD/root/0 his/PRP$/nmod:poss/4 concern/NN/obj/2": [("concern", "his")],
    "We/PRP/nsubj/3 are/VBP/cop/3 afraid/JJ/root/0": [("are afraid", "We")],
    "According/VBG/case/3 to/IN/case/3 Bo/NNP/obl/5 it/PRP/nsubj/5 rained/VBD/root/0": [("According to", "Bo")],
    "Ana/NNP/nsubj/2 added=add/VBD/root/0 it/PRP/nsubj/4 rained/VBD/ccomp/2": [("added", "Ana")],
    "Ana/NNP/nsubj/2 added=add/VBD/root/0 sugar/NN/obj/2": [],
    "Ana/NNP/nsubj/2 made/VBD/root/0 a/DT/det/4 point/NN/obj/2": [],
}


@pytest.fixture(scope="module")
def tagger():
    keys = word_keys(*zip(*(word.split("/") for word in WORDS.split()), strict=True))
    words = KeyedValues.of(keys, np.tile([SURE, 1, 0, 0], (len(keys), 1)), np.array([UNKNOWN, 0, 0, 0]))
    context = Linear.of(np.zeros(1, np.uint64), np.zeros(1), np.zeros(1))
    return Tagger(
        Unlabelled(
            words,
            context,
            KeyedValues.of(word_keys(["add"], ["VERB"]), np.array([4])),
            KeyedValues.of(hash_strings(["active-object:voice"]), np.ones(1)),
            ["according to"],
        )
    )


@pytest.mark.parametrize("sentence", CASES)
def test_extent_and_source(tagger, sentence):
    [rows] = tagger.rows(corpus_of(sentence))
    assert [(row["text"], row["source"] and row["source"]["text"]) for row in rows] == CASES[sentence]


def test_a_sentence_does_not_depend_on_its_neighbours(tagger):
    together = tagger.find(Tokens(corpus_of(*CASES), ENGLISH), 0.35)[0].confidence
    assert len(together) == sum(map(len, CASES.values()))
    assert together.tolist() == [
        p for sentence in CASES for p in tagger.find(Tokens(corpus_of(sentence), ENGLISH), 0.35)[0].confidence
    ]


def test_each_cue_adds_half_to_the_log_odds(tagger):
    named = "Ana/NNP/nsubj/2 said=say/VBD/root/0 it/PRP/nsubj/4 rained/VBD/ccomp/2"
    hypothetical = "Signs/NNS/nsubj/3 may/MD/aux/3 say/VB/root/0"
    confidence = tagger.find(Tokens(corpus_of(named, hypothetical), ENGLISH), 0.35)[0].confidence
    assert np.log(confidence / (1 - confidence)) == pytest.approx([1 + 3 / 2, 1])
