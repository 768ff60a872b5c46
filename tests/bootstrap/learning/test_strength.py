import pytest

from bootstrap.learning.strength import is_subjective
from bootstrap.vectors.pretrained import Pretrained
from patterns.languages import ENGLISH


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("rage bliss envy gratitude remorse", True),
        ("dreadful superb pathetic charming", True),
        ("moron genius scoundrel bigot", True),
        ("chills migraine diarrhea exhaustion pain", False),
        ("belief prophet heaven blessing scripture sin", False),
        ("kidnapping extortion arson burglary", False),
        ("sword cannon pistol", False),
    ],
)
def test_only_opinions_and_feelings_are_taken_for_subjective(words, expected):
    assert is_subjective("mine", words.split(), Pretrained(), ENGLISH) is expected


def test_the_name_decides_first_and_alone_without_vectors():
    assert is_subjective("Subjective nouns", ["sword"], Pretrained(), ENGLISH)
    assert not is_subjective("feelings", ["rage"], None, ENGLISH)
