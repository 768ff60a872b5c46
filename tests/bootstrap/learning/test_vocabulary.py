import shutil

import pytest

import bootstrap
from bootstrap.learning.vocabulary import dictionary
from patterns.languages import ENGLISH
from patterns.parsers import Parser
from patterns.runtime.downloads import fetch
from tests.news import FEELINGS, articles


@pytest.fixture
def model(monkeypatch, empty_cache):
    """A model's folder, on a machine that can fetch no other."""
    folder = fetch(ENGLISH.spacy_model)
    monkeypatch.setattr("patterns.runtime.downloads._intact", lambda *_: pytest.fail("A package was fetched."))
    return folder


def test_learning_with_a_model_folder_fetches_no_other_model(model):
    run = bootstrap.learn(articles(40, 6), FEELINGS[:6], 4, model=str(model), workers=1)
    assert run.candidates["word"][0] in FEELINGS[6:]


def test_the_lemmas_are_the_models_own(model, tmp_path):
    from spacy.lookups import Lookups

    lookups = Lookups()
    lookups.add_table("lemma_index", {"noun": ["wug"], "verb": ["blick"]})
    (tmp_path / "lemmatizer").mkdir()
    lookups.to_disk(tmp_path / "lemmatizer" / "lookups")
    assert dictionary(Parser(model=str(tmp_path))) == {"NOUN": {"wug"}, "VERB": {"blick"}, "ADJ": set(), "ADV": set()}
    shutil.rmtree(tmp_path / "lemmatizer")
    assert Parser(model=str(tmp_path)).lemmas() == {}


def test_a_stanza_folder_has_no_dictionary(model, tmp_path):
    assert dictionary(Parser("stanza", str(tmp_path))) is None
