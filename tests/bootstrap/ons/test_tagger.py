import json
import random
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from bootstrap import ons
from bootstrap.cli import app
from bootstrap.evaluation.mpqa import read_mpqa
from bootstrap.evaluation.ons import evaluate_ons
from bootstrap.learning.results import Settings
from bootstrap.ons import vectors
from bootstrap.runs import Run
from bootstrap.seeds import parse_seeds, read_seeds
from bootstrap.word_keys import hash_strings
from patterns.corpus import Document
from patterns.errors import LexbootError
from patterns.storage import load_arrays, save_arrays
from patterns.text import Text
from tests.annotated import marked_documents, write_mpqa
from tests.news import articles

TEXT = "Café 😀 closed.\r\n\r\nThe new\r\nmayor said that <b>it</b> rained. Zoë has\r\ncondemned the plan."


def make_run(texts, folder=None):
    text = Text(in_memory=[Document(str(number), text) for number, text in enumerate(texts)])
    run = Run(text, parse_seeds("[subjective]\nanger\ndismay", ""), Settings(2, vectors=False), folder, [ons.SEED_LIST])
    run.update()
    return run


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    run = make_run(articles(30), tmp_path_factory.mktemp("ons") / "run")
    ons.train_tagger(run).save(run.folder)
    return run


@pytest.fixture(scope="module")
def tagger(run):
    return ons.Tagger.load(run.folder)


@pytest.fixture(scope="module")
def doclist(tmp_path_factory):
    return write_mpqa(tmp_path_factory.mktemp("mpqa"), marked_documents(10))


@pytest.fixture(scope="module")
def supervised(run, doclist):
    return ons.train_tagger(run, doclist)


def found(tagger, text, **options):
    return [row["text"] for row in tagger.tag([Document("a", text)], **options)]


def tag(run, *arguments):
    return CliRunner().invoke(app, ["tag", str(run.folder), *map(str, arguments)], input=TEXT.encode())


def test_json_lines_with_exact_offsets(run):
    said, condemned = map(json.loads, tag(run).stdout.splitlines())
    assert (said["text"], said["source"]["text"]) == ("said", "The new\r\nmayor")
    assert (condemned["text"], condemned["kind"]) == ("has\r\ncondemned", "subjective")
    assert all(TEXT[r["start"] : r["end"]] == r["text"] for r in (said, said["source"], condemned))


@pytest.mark.parametrize("length", range(20))
def test_any_text_gives_ordered_exact_spans(tagger, supervised, length):
    pieces = ["She said", "fears", "é", "😀", ".", '"', "\r\n", "\n\n", " ", " no "]
    text = "".join(random.Random(length).choices(pieces, k=length))
    text += "\n\nThe mayor said that it rained."
    for model in (tagger, supervised):
        place = 0
        for row in model.tag([Document("a", text)], threshold=0.05):
            assert place <= row["start"] < row["end"] and 0.05 <= row["confidence"] <= 1
            assert text[row["start"] : row["end"]] == row["text"] == row["text"].strip()
            place = row["end"]
        assert place >= text.rindex("said") + len("said")


def test_the_threshold_keeps_the_surest(tagger):
    rows = list(tagger.tag([Document("a", TEXT)]))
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
    reviewed.sheet_path.write_text("\n".join(rows))
    reviewed.update()
    assert found(ons.train_tagger(reviewed), text) == ["tweeted", "let slip"]


def test_a_corpus_with_no_on_still_gives_a_tagger():
    assert found(ons.train_tagger(make_run(["Anger!"])), "Ana said that it rained.") == ["said"]


def test_annotation_teaches_new_words_in_context_and_survives_saving(supervised, tmp_path):
    supervised.save(tmp_path)
    gold = read_mpqa(write_mpqa(tmp_path, marked_documents(2, "judge pilot")))
    scores = evaluate_ons(ons.Tagger.load(tmp_path), gold)
    assert scores["exact"]["f"] == scores["kind"]["accuracy"] == scores["source"]["recall"] == 1
    documents = [Document("a", TEXT)]
    assert "said" in found(supervised, TEXT)
    assert list(ons.Tagger.load(tmp_path).tag(documents)) == list(supervised.tag(documents))


def test_pretrained_vectors_cover_everyday_words_and_repeated_forms(monkeypatch):
    monkeypatch.setattr(vectors, "everyday_words", lambda: ["fears", "said"])
    run = Run(Text(in_memory=[Document("", "They quibbled. We quibbled and niggled.")]), read_seeds(ons.SEED_LIST))
    table = vectors.Vectors(run).forms(run.text.pipeline.parse_whole(run.text.documents()))
    assert (table.rows(hash_strings(["Fears", "quibbled", "niggled"])) >= 0).tolist() == [True, True, False]


def test_training_refusals(run, doclist):
    with pytest.raises(LexbootError, match="hold 6 ons"):
        ons.train_tagger(run, read_mpqa(doclist)[:1])


def test_missing_newer_and_damaged_models(run, tmp_path):
    path = shutil.copytree(run.folder, tmp_path / "run") / "tagger.npz"
    for stored, message in ((load_arrays(path) | {"format": 99}, "has format 99"), ({"format": 1}, "is damaged")):
        save_arrays(path, stored)
        with pytest.raises(LexbootError, match=message):
            ons.Tagger.load(path.parent)
    path.unlink()
    with pytest.raises(LexbootError, match="Run: bootstrap train"):
        ons.Tagger.load(path.parent)


def test_text_page_and_table(run):
    assert "Café 😀 closed.\n[The new mayor] [said] that" in tag(run, "--format", "text").stdout
    page = tag(run, "--format", "html").stdout
    assert ">said</mark>" in page and "<b>it" not in page
    assert tag(run, "--format", "csv").stdout.startswith("doc,start,end,text,confidence,kind,p_subjective,source")


def test_brat_files_stay_in_their_folder_and_are_never_overwritten(run, tmp_path):
    ids = ["../../a", "A", "a-2", "語"]
    (corpus := tmp_path / "in.jsonl").write_text("".join(json.dumps({"id": name, "text": TEXT}) + "\n" for name in ids))
    tag(run, corpus, "--format", "brat", "--out", out := tmp_path / "brat")
    assert {path.stem for path in out.glob("*.ann")} == {"a", "A-2", "a-2-2", "document"}
    text, annotations = ((out / name).read_bytes().decode() for name in ("a.txt", "a.ann"))
    spans = re.findall(r"(?m)^(T\d+)\t(\S+) (.*)\t(.*)$", annotations)
    for _, _, offsets, words in spans:
        assert " ".join(text[slice(*map(int, part.split()))] for part in offsets.split(";")) == words
    named = {words: number for number, _, _, words in spans}
    assert f"Source Arg1:{named['has condemned']} Arg2:{named['Zoë']}\n" in annotations
    assert "may hold corrections" in str(tag(run, corpus, "--format", "brat", "--out", out).exception)


def test_mpqa_files_read_back_as_they_were_tagged(run, tmp_path):
    tag(run, "--format", "mpqa", "--out", tmp_path / "mpqa")
    [document] = read_mpqa(tmp_path / "mpqa/doclist")
    text = document.document.text
    assert [(text[on.start : on.end], text[slice(*on.agents[0])]) for on in document.ons] == [
        ("said", "The new  mayor"),
        ("has  condemned", "Zoë"),
    ]


def test_evaluate_prints_a_table(run, doclist):
    table = CliRunner().invoke(app, ["evaluate", "ons", str(run.folder), "--annotated", str(doclist)]).stdout
    scores = re.search(r"overlap +(\S+) +(\S+) +(\S+)\n\nKind: right for", table).groups()
    assert all(0.5 <= float(score) <= 1 for score in scores)


def test_tagging_imports_no_learning_library():
    check = "import sys, bootstrap.ons.standoff, bootstrap.ons.view; print({'sklearn', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
