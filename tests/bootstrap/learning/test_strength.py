import pytest

from bootstrap.learning.strength import is_subjective
from bootstrap.lexicon.entry import Entry
from bootstrap.vectors.pretrained import Pretrained
from patterns.languages import ENGLISH, find_language


def seeds_of(words):
    return [Entry(word, "mine") for word in words.split()]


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
    assert is_subjective("mine", seeds_of(words), Pretrained(), ENGLISH) is expected


def test_the_name_decides_first_and_alone_without_vectors():
    assert is_subjective("Subjective nouns", seeds_of("sword"), Pretrained(), ENGLISH)
    assert not is_subjective("feelings", seeds_of("rage"), None, ENGLISH)


@pytest.mark.parametrize(("words", "expected"), [("freude lob glück hoffnung", True), ("aktie kredit zins", False)])
def test_german_seeds_are_read_as_nouns(words, expected):
    german = find_language("de")
    assert is_subjective("meine", seeds_of(words), Pretrained(german), german) is expected
