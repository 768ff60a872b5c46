import random
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from bootstrap.annotation.mpqa import read_mpqa
from bootstrap.evaluation.ons import evaluate_ons
from bootstrap.learning.task import Task
from bootstrap.lexicon.seeds import read_seeds
from bootstrap.models.ons.tagger import Tagger
from bootstrap.models.ons.unlabelled_training import SEED_LIST
from bootstrap.models.ons.vectors import TaggerVectors
from bootstrap.models.word_keys import hash_strings
from bootstrap.runs.model_files import open_model
from bootstrap.vectors.pretrained import Pretrained
from patterns.autoslog.source import TextSource
from patterns.corpus import Document
from patterns.languages import ENGLISH
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import load_arrays, save_arrays
from tests.annotated import marked_documents, write_mpqa
from tests.news import articles
from tests.runs import rows_of, speech_run, train_tagger

TEXT = "Café 😀 closed.\r\n\r\nThe new\r\nmayor said that <b>it</b> rained. Zoë has\r\ncondemned the plan."


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    run = speech_run(articles(30), tmp_path_factory.mktemp("ons") / "run")
    train_tagger(run).save(run.folder)
    return run


@pytest.fixture(scope="module")
def tagger(run):
    return Tagger.open(run.folder)


@pytest.fixture(scope="module")
def doclist(tmp_path_factory):
    return write_mpqa(tmp_path_factory.mktemp("mpqa"), marked_documents(10))


@pytest.fixture(scope="module")
def supervised(run, doclist):
    return train_tagger(run, read_mpqa(doclist))


def found(tagger, text, threshold=None):
    return [row["text"] for row in rows_of(tagger, [Document("a", text)], option=threshold)]


@pytest.mark.parametrize("length", range(20))
def test_any_text_gives_ordered_exact_spans(tagger, supervised, length):
    pieces = ["She said", "fears", "é", "😀", ".", '"', "\r\n", "\n\n", " ", " no "]
    text = "".join(random.Random(length).choices(pieces, k=length))
    text += "\n\nThe mayor said that it rained."
    for model in (tagger, supervised):
        place = 0
        for row in rows_of(model, [Document("a", text)], option=0.05):
            assert place <= row["start"] < row["end"] and 0.05 <= row["confidence"] <= 1
            assert text[row["start"] : row["end"]] == row["text"] == row["text"].strip()
            place = row["end"]
        assert place >= text.rindex("said") + len("said")


def test_the_threshold_keeps_the_surest(tagger):
    rows = rows_of(tagger, [Document("a", TEXT)])
    surest = max(rows, key=lambda row: row["confidence"])
    assert found(tagger, TEXT, threshold=surest["confidence"] - 0.001) == [surest["text"]]
    with pytest.raises(LexbootError, match="threshold is 80"):
        found(tagger, TEXT, threshold=80)


def test_the_reviewer_has_the_last_word(run, tagger, tmp_path):
    text = "Ana said that it rained. Bo tweeted that it snowed. Al let slip that it hailed."
    assert found(tagger, text) == ["said"]
    reviewed = replace(run, folder=shutil.copytree(run.folder, tmp_path / "run"))
    rows = [
        "word,category,pos,label",
        "say,speech,VERB,reject",
        "tweet,speech,VERB,accept",
        "let slip,speech,VERB,accept",
    ]
    reviewed.review.path.write_text("\n".join(rows))
    reviewed.start()
    assert found(train_tagger(reviewed), text) == ["tweeted", "let slip"]


def test_a_corpus_with_no_on_still_gives_a_tagger():
    assert found(train_tagger(speech_run(["Anger!"])), "Ana said that it rained.") == ["said"]


def test_annotation_teaches_new_words_in_context_and_survives_saving(supervised, tmp_path):
    supervised.save(tmp_path)
    gold = read_mpqa(write_mpqa(tmp_path, marked_documents(2, "judge pilot")))
    scores = evaluate_ons(Tagger.open(tmp_path), gold)
    assert scores["exact"]["f"] == scores["kind"]["accuracy"] == scores["source"]["recall"] == 1
    documents = [Document("a", TEXT)]
    assert "said" in found(supervised, TEXT)
    assert rows_of(Tagger.open(tmp_path), documents) == rows_of(supervised, documents)


def test_pretrained_vectors_cover_everyday_words_and_repeated_forms(monkeypatch):
    monkeypatch.setattr(Pretrained, "everyday_words", lambda self: ["fears", "said"])
    source = TextSource(in_memory=[Document("", "They quibbled. We quibbled and niggled.")])
    task = Task(source, read_seeds(SEED_LIST, ENGLISH), Pretrained())
    table = TaggerVectors(task).forms(source.pipeline.parse_whole(source.documents()))
    assert (table.rows(hash_strings(["Fears", "quibbled", "niggled"])) >= 0).tolist() == [True, True, False]


def test_training_refusals(run, doclist):
    with pytest.raises(LexbootError, match="hold 6 ons"):
        train_tagger(run, read_mpqa(doclist)[:1])


def test_missing_newer_and_damaged_models(run, tmp_path):
    path = shutil.copytree(run.folder, tmp_path / "run") / "tagger.npz"
    for stored, message in ((load_arrays(path) | {"format": 99}, "has format 99"), ({"format": 1}, "is damaged")):
        save_arrays(path, stored)
        with pytest.raises(LexbootError, match=message):
            open_model(Tagger, path.parent)
    path.unlink()
    with pytest.raises(LexbootError, match="Run: bootstrap train"):
        open_model(Tagger, path.parent)


def test_tagging_imports_no_learning_library():
    modules = "bootstrap.models.ons.tagger, bootstrap.output.standoff, bootstrap.output.ons"
    check = f"import sys, {modules}; print({{'sklearn', 'pandas'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
