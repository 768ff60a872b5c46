from patterns.corpus import Corpus, Token
from tests.trees import parsed

MET = "Prime/JJ/amod/2 ministers=minister/NNS/nsubj/3 met=meet/VBD/root/0 San/NNP/compound/5 Jose/NNP/obj/3"
HID = "Ministers=minister/NNS/nsubj/2 hid=hide/VBD/root/0 cover/NN/compound/5 +-/HYPH/punct/5 +ups=up/NNS/obj/2"


def test_gathering_renumbers_heads_and_strings():
    corpus = Corpus.gather([(parsed(HID).parse, 0), (parsed(MET, MET).parse, 0)])
    assert corpus.decode(corpus.form[corpus.head])[4:7] == ["hid", "ministers", "met"]
    assert (corpus.sentence_starts.tolist(), corpus.document_starts.tolist()) == ([0, 5, 10, 15], [0, 1, 3])


def test_having_needs_every_feature_and_any_of_a_tokens_values():
    bundles = ["Tense=Past|VerbForm=Part", "Tense=Past|VerbForm=Fin", "PronType=Int,Rel", ""]
    corpus = Corpus.from_tokens([[[Token("x", "x", "X", "_", "dep", 0, 0, 1, feats) for feats in bundles]]])
    assert corpus.having("Tense=Past").tolist() == [True, True, False, False]
    assert corpus.having("VerbForm=Part", "Tense=Past").tolist() == [True, False, False, False]
    assert corpus.having("PronType=Rel").tolist() == [False, False, True, False]
    assert not corpus.having("Tense=Pa").any()
