import pytest

from patterns.languages.english.tags import complete_tags


@pytest.mark.parametrize(
    ("tag", "features"),
    [
        ("VBN", "Tense=Past|VerbForm=Part"),
        ("VBG", "Tense=Pres|VerbForm=Part"),
        ("VB", "VerbForm=Inf"),
        ("VBD", "Tense=Past|VerbForm=Fin"),
        ("VBP", "Tense=Pres|VerbForm=Fin"),
    ],
)
def test_a_verbs_tag_and_features_each_give_the_other(tag, features):
    assert complete_tags(tag, "") == complete_tags("_", features) == (tag, features)


def test_what_a_treebank_states_stands():
    assert complete_tags("VBG", "VerbForm=Ger") == ("VBG", "Tense=Pres|VerbForm=Ger")
    assert complete_tags("JJ", "Tense=Past|VerbForm=Part") == ("JJ", "Tense=Past|VerbForm=Part")
    assert complete_tags("_", "") == ("_", "")
