"""Accuracy on real text, from seeds alone. Each floor is about two points under the figure measured when it was set."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import bootstrap

DATA = Path(__file__).parents[2] / "shared" / "data"


def data(name):
    if not (path := DATA / name).exists():
        pytest.skip(f"needs the folder {path.parent}, with {path.name}")
    return path


def evaluate(*arguments):
    line = [sys.executable, "-m", "bootstrap", "evaluate", *map(str, arguments)]
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    corpus = data("news-large/part-0.jsonl.gz")
    return bootstrap.learn(corpus, "subjective", cycles=100, out=tmp_path_factory.mktemp("accuracy") / "run")


@pytest.fixture(scope="module")
def doclist():
    return data("mpqa/doclist.dev")


@pytest.fixture(scope="module")
def trained(doclist, run):
    bootstrap.train(run)
    return run.folder


def test_subjective_nouns(run):
    reference = data("categories/subjective.txt")
    scores = evaluate("words", run.folder, "--category", "subjective", "--reference", reference)
    assert scores["words"] == 500
    assert scores["at_100"] >= 0.93
    assert scores["at_500"] >= 0.75


def test_muc4_categories(tmp_path):
    floors = {"building": 0.57, "event": 0.86, "human": 0.86, "location": 0.46, "time": 0.45, "weapon": 0.29}
    references = {name: data(f"categories/{name}.txt") for name in floors}
    folder = bootstrap.learn(data("muc4/relevant.jsonl"), "muc4", cycles=20, out=tmp_path / "run").folder
    scores = {name: evaluate("words", folder, "--category", name, "--reference", references[name]) for name in floors}
    assert {name: scores[name]["at_100"] for name, floor in floors.items() if scores[name]["at_100"] < floor} == {}


def test_sentences(trained, doclist):
    scores = evaluate("sentences", trained, "--annotated", doclist, "--json")
    assert scores["default"]["sentences"] == 1789
    assert scores["default"]["accuracy"] >= 0.755
    assert scores["default"]["macro_f"] >= 0.755
    assert scores["self-trained"]["accuracy"] >= 0.69
    assert scores["rules"]["subjective"]["precision"] >= 0.85
    assert scores["rules"]["subjective"]["recall"] >= 0.145


def test_ons(trained, doclist):
    scores = evaluate("ons", trained, "--annotated", doclist, "--json")
    assert scores["single_word"]["f"] >= 0.66
    assert scores["exact"]["f"] >= 0.55
    assert scores["overlap"]["f"] >= 0.71
    assert scores["kind"]["accuracy"] >= 0.75
    assert scores["source"]["recall"] >= 0.875
    assert scores["source"]["precision"] >= 0.84
