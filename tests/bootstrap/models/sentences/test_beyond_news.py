import shutil
from itertools import product

import numpy as np
import pandas
import pytest

import bootstrap
from bootstrap.models.sentences.validation import validated_weights
from tests.cases import CASES


@pytest.fixture(scope="module")
def model(news_run):
    return bootstrap.Model.open(news_run)


def test_short_opinions_in_words_that_the_corpus_lacks(model):
    cases = pandas.read_csv(CASES / "short-opinions.csv")
    found = model.classify(cases.text.tolist())
    assert found.label.tolist() == cases.label.tolist()
    assert all(found.reasons) and found.reasons[1][0]["text"] == "delicious"


def test_the_writer_owns_neither_quoted_nor_reported_opinion(model):
    texts = [
        "The plan is a terrible mess.",
        "Ortiz said that the plan is a terrible mess.",
        '"It is awful," said Ortiz.',
    ]
    texts += ["I think that the plan is a terrible mess.", "The stupid, awful mayor said that it rained."]
    assert set(model.classify(texts).label) == {"subjective"}
    assert [label[0] for label in model.classify(texts, writer=True).label] == list("sooss")
    with pytest.raises(bootstrap.LexbootError, match="not both"):
        model.classify(texts, "bayes", writer=True)


def test_labels_carry_over_to_words_of_like_meaning(news_run, tmp_path):
    """This annotator calls animals subjective, which only the encoder can tell from vehicles."""
    kinds = {"subjective": "dog cat horse cow pig sheep", "objective": "car bus truck van tram train"}
    rows = [
        (f"The {noun} {verb}.", label)
        for label, nouns in kinds.items()
        for noun, verb in product(nouns.split(), ("left", "came", "stopped"))
    ]
    folder = shutil.copytree(news_run, tmp_path / "run")
    bootstrap.train(folder, labelled=pandas.DataFrame(rows, columns=["text", "label"]))
    found = bootstrap.Model.open(folder).classify(["The goat waited.", "The taxi waited.", "?"])
    assert found.label.tolist()[:2] == ["subjective", "objective"]
    assert [own[0]["text"] for own in found.reasons[:2]] == ["goat", "taxi"]


def test_labels_that_would_do_harm_are_left_unused_and_the_user_is_told(warnings):
    random = np.random.default_rng(0)
    wanted = np.arange(40) % 2 == 0
    table = np.column_stack([np.ones(40), 0.01 * (2 * wanted - 1), random.normal(size=(40, 30))])
    prior = np.eye(32)[1]
    assert validated_weights(prior, table, wanted, np.arange(40), [np.ones(32)]) is None
    assert "under the 1.00 without labels" in warnings[0]


@pytest.mark.parametrize(("n_subjective", "log_odds"), [(320, 0.2), (200, 0), (80, -0.2)])
def test_a_lopsided_sample_hardly_moves_the_threshold(n_subjective, log_odds):
    wanted = np.arange(400) < n_subjective
    table = np.column_stack([np.ones(400), np.where(wanted, 1, -1) * (np.arange(400) % 2)])  # Half tell nothing.
    bias, _ = validated_weights(np.zeros(2), table, wanted, np.arange(400), [np.full(2, 0.01)])
    assert bias == pytest.approx(log_odds, abs=0.05)
