import json
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from bootstrap.annotation.mpqa import read_mpqa
from bootstrap.cli import app
from bootstrap.evaluation.experiment.cross_validation import run_experiment
from bootstrap.evaluation.experiment.instances import instances
from bootstrap.evaluation.experiment.neighbours import gain_ratios, nearest_vote
from bootstrap.lexicon.entry import Entry
from patterns.runtime.errors import LexbootError
from tests.annotated import marked_documents, write_mpqa
from tests.trees import corpus_of


def test_features_a1_to_a10():
    corpus = corpus_of(
        "The/DT/det/2 mayor/NN/nsubj/5 has/VBZ/aux/5 not/RB/advmod/5 said=say/VBN/root/0 that/IN/mark/8 "
        "it/PRP/nsubj/8 rained/VBD/ccomp/5",
        "Go/VB/root/0",
    )
    rows = instances(corpus, [Entry("say", name, "VERB") for name in ("levin", "framenet")])
    assert list(rows.iloc[4]) == ["vx", "nx", "in", "it", "that", "said", "not", "has", "VBN", "framenet"]
    assert list(rows.iloc[8]) == ["vx", *["NONE"] * 4, "Go", "NONE", "NONE", "VB", "NO"]
    assert list(rows.a1[:5]) == ["nx", "nx", "vx", "vx", "vx"]


def test_gain_ratio_penalises_many_values():
    rows = np.array([[0, 0, 0, 0], [0, 1, 1, 0], [1, 2, 0, 0], [1, 3, 1, 0]])
    assert gain_ratios(rows, np.array([True, True, False, False])) == pytest.approx([1, 1 / 2, 0, 0])


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(0, 10**6))
def test_the_neighbour_search_equals_comparing_every_pair(seed):
    random = np.random.default_rng(seed)
    train, test = random.integers(0, 4, (60, 5)), random.integers(0, 5, (20, 5))
    labels = random.random(60) < 0.4
    distances = (test[:, None] != train) @ gain_ratios(train, labels)
    votes = np.isclose(distances, distances.min(axis=1, keepdims=True)) @ np.where(labels, 1, -1)
    assert nearest_vote(train, labels, test).tolist() == (votes > 0).tolist()


def test_the_whole_experiment(tmp_path):
    command = ["evaluate", "experiment", "--annotated", str(write_mpqa(tmp_path, marked_documents(30)))]
    scores = json.loads(CliRunner().invoke(app, [*command, "--json", "--show-models"]).stdout)
    # Our speech seeds have "say" and "tell", but not "fear" or "signal".
    assert scores["baseline"]["recall"] == {"mean": 0.5, "sd": 0, "published": 0.4111}
    assert scores["baseline"]["precision"]["mean"] == 1
    assert all(scores[name]["f"]["mean"] == 1 for name in ("knn", "svm", "ripper", "tree"))
    assert scores["bayes"]["recall"]["mean"] == 1 and scores["bayes"]["precision"]["mean"] >= 0.5
    assert "1: YESon :- a" in scores["ripper"]["model"]
    assert ": YESon (" in scores["tree"]["model"]
    assert "0.667 ± 0.000    0.531" in CliRunner().invoke(app, [*command, "--learner", "Baseline"]).stdout


def test_refusals(tmp_path):
    few = read_mpqa(write_mpqa(tmp_path, marked_documents(3)))
    for arguments, message in (
        ({}, "longer doclist"),
        ({"learners": ["crf"]}, "no learner 'crf'"),
        ({"word_list": [Entry("tell", "speech", "VERB")]}, 'hold "say"'),
    ):
        with pytest.raises(LexbootError, match=message):
            run_experiment(few, **arguments)


def test_ripper_without_its_extra_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "wittgenstein", None)
    with pytest.raises(LexbootError, match=r"ripper.*pip install .*\[experiment\]"):
        run_experiment([], learners=["ripper"])
