import subprocess
import sys

import pandas
import pytest

import bootstrap
from bootstrap.api.inputs import as_documents
from patterns.parsers import Parser
from tests.news import FACT, FEELINGS, OPINION, WEAPONS, articles


@pytest.fixture(scope="module")
def model(news_run):
    return bootstrap.Model.open(news_run)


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


def test_a_run_learned_from_memory_keeps_its_text(news_run):
    assert [document.text for document in bootstrap.Run.open(news_run).task.source.documents()] == articles(150, 6)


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


def test_a_script_needs_no_main_guard_to_use_worker_processes(news_run, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing, bootstrap\nmultiprocessing.set_start_method('spawn')\n"
        f"print(len(bootstrap.Model.open({str(news_run)!r}).classify([{FACT!r}] * 5000, workers=2)))"
    )
    assert subprocess.run([sys.executable, script], capture_output=True, text=True, check=True).stdout == "5000\n"


def test_text_given_in_python_leaves_nothing_in_the_cache(empty_cache):
    run = bootstrap.learn(articles(60, seed=7), ["anger", "joy", "hatred"])
    model = bootstrap.train(run.resume({"contempt": "strong"}))
    assert model.tag("The mayor said that the plan was absurd.").text.tolist() == ["said"]
    left = [path.name for path in empty_cache.rglob("*.npz")]
    assert {name.partition("-")[0] for name in left} == {"dictionary", "everyday"}  # the models' own word lists
