import subprocess
import sys

import numpy as np
import pandas
import pytest
import spacy
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import bootstrap
from bootstrap.inputs import as_documents
from patterns.downloads import fetch
from patterns.parsers import SPACY_MODEL, Parser
from tests.news import FEELINGS, WEAPONS, articles

OPINION = "The nurse expressed deep disgust and angrily condemned the terrible, stupid plan."
FACT = "The district has 40 houses."


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    run = bootstrap.learn(articles(150, 6), {"subjective": FEELINGS[:6]}, out=tmp_path_factory.mktemp("api") / "run")
    bootstrap.train(run)
    return run.folder


@pytest.fixture(scope="module")
def model(folder):
    return bootstrap.Model.open(folder)


@pytest.fixture(scope="module")
def nlp():
    return spacy.load(fetch(SPACY_MODEL), exclude=["ner"])


def test_from_a_dataframe_to_dataframes_with_no_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = bootstrap.learn(pandas.DataFrame({"Text": articles(150, 6)}), {"subjective": FEELINGS[:6]})
    assert set(run.candidates.word[:5]) <= set(FEELINGS)
    model = bootstrap.train(run)
    texts = pandas.DataFrame({"id": ["a", "b", "c"], "text": [OPINION, None, FACT]})
    assert model.classify(texts)[["doc", "label"]].to_numpy().tolist() == [["a", "subjective"], ["c", "objective"]]
    assert model.classify(texts, by_document=True).sentences.tolist() == [1, 0, 1]
    assert model.tag("The mayor said that it rained.")[["text", "source"]].to_numpy().tolist() == [
        ["said", "The mayor"]
    ]
    assert not list(tmp_path.iterdir())


def test_labels_of_a_subjective_category_count_whatever_its_name():
    run = bootstrap.learn(articles(150, 6), {"mood": FEELINGS[:6], "weapon": WEAPONS[:4]})
    model = bootstrap.train(run.resume({"grief": "weak", "shotgun": "strong"}))
    [clues] = model.classify("The grief and the shotgun remained.").clues
    assert [(clue["text"], clue["strength"]) for clue in clues] == [("grief", "weak")]


def test_a_run_learned_from_memory_keeps_its_text(folder):
    assert [document.text for document in bootstrap.Run.open(folder).text.documents()] == articles(150, 6)


def test_parsed_documents_are_not_parsed_again(model, nlp, monkeypatch):
    expected = model.classify([OPINION, FACT])
    assert expected.label.tolist() == ["subjective", "objective"]
    monkeypatch.setattr(Parser, "parse", lambda *_: pytest.fail("parsed again"))
    pandas.testing.assert_frame_equal(model.classify(list(nlp.pipe([OPINION, FACT]))), expected)


def test_no_texts_give_an_empty_table(model):
    assert model.classify([]).empty
    assert "confidence" in model.tag([""])


def test_what_is_not_text_is_refused():
    with pytest.raises(bootstrap.LexbootError, match="of type int"):
        as_documents(["fine", 3])
    with pytest.raises(bootstrap.LexbootError, match="Path"):
        bootstrap.learn("my-texts/")


def test_the_estimator_learns_from_labels_and_leaves_the_run_alone(folder):
    before = {path: path.read_bytes() for path in folder.glob("*.*")}
    assert folder / "candidates.csv" in before
    texts = articles(60, 1, seed=1)
    labels = [int(any(feeling in text for feeling in FEELINGS)) for text in texts]
    pipeline = make_pipeline(clone(bootstrap.SubjectivityClassifier(folder))).fit(texts, labels)
    assert pipeline.predict([OPINION, FACT]).tolist() == [1, 0]
    assert np.allclose(pipeline.predict_proba([OPINION]).sum(), 1)
    assert {path: path.read_bytes() for path in folder.glob("*.*")} == before


def test_the_estimator_gives_a_feature_to_a_later_step(folder):
    pipeline = make_pipeline(bootstrap.SubjectivityClassifier(folder, supervised=False), LogisticRegression())
    assert pipeline.fit([OPINION, FACT], ["column", "report"]).predict([FACT]).tolist() == ["report"]


@pytest.mark.parametrize("parsed", [True, False])
def test_the_spacy_component(folder, nlp, parsed):
    pipeline = nlp if parsed else spacy.blank("en")
    component = pipeline.create_pipe("lexboot", config={"run": str(folder)})
    doc = component(pipeline(f"{OPINION} {FACT}"))
    assert [span.label_ for span in doc.spans["sentences"]] == ["subjective", "objective"]
    assert doc._.subjectivity == 1 / 2
    assert doc.spans["ons"][0]._.source.text == "The nurse"
    assert doc.to_bytes()
    assert component(pipeline(""))._.subjectivity is None


def test_a_script_needs_no_main_guard_to_use_worker_processes(folder, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing, bootstrap\nmultiprocessing.set_start_method('spawn')\n"
        f"print(len(bootstrap.Model.open({str(folder)!r}).classify([{FACT!r}] * 5000, workers=2)))"
    )
    assert subprocess.run([sys.executable, script], capture_output=True, text=True, check=True).stdout == "5000\n"
