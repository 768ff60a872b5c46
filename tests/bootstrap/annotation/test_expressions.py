import numpy as np

from bootstrap.annotation.expressions import in_expressions
from bootstrap.annotation.mpqa import AnnotatedDocument, GoldSentence
from tests.trees import corpus_of


def test_a_token_is_in_an_expression_if_it_overlaps_one():
    corpus = corpus_of("Ann/NNP/nsubj/2 hates/VBZ/root/0 tea/NN/obj/2")
    gold = AnnotatedDocument(corpus.documents[0], [GoldSentence(0, 13, "subjective", ((3, 8),))], [])
    assert np.array(in_expressions(corpus, [gold])).tolist() == [[False, True, False], [True] * 3]
