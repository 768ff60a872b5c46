import json
import re

import pytest
from typer.testing import CliRunner

from bootstrap.annotation.brat import read_annotated
from bootstrap.annotation.mpqa import read_mpqa
from bootstrap.cli import app
from bootstrap.models.ons.tagger import Tagger
from patterns.corpus import Document
from tests.annotated import marked_documents, write_mpqa
from tests.news import articles, write_corpus
from tests.runs import speech_run, train_tagger

TEXT = "Café 😀 closed.\r\n\r\nThe new\r\nmayor said that <b>it</b> rained. Zoë has\r\ncondemned the plan."


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    run = speech_run(articles(30), tmp_path_factory.mktemp("ons") / "run")
    train_tagger(run).save(run.folder)
    return run


def tag(run, *arguments):
    return CliRunner().invoke(app, ["tag", str(run.folder), *map(str, arguments)], input=TEXT.encode())


def test_json_lines_with_exact_offsets(run):
    said, condemned = map(json.loads, tag(run).stdout.splitlines())
    assert (said["text"], said["source"]["text"]) == ("said", "The new\r\nmayor")
    assert (condemned["text"], condemned["kind"]) == ("has\r\ncondemned", "subjective")
    assert all(TEXT[r["start"] : r["end"]] == r["text"] for r in (said, said["source"], condemned))


def test_text_page_and_table(run):
    assert "Café 😀 closed.\n[The new mayor] [said] that" in tag(run, "--format", "text").stdout
    page = tag(run, "--format", "html").stdout
    assert '["said","' in page and "<b>it" not in page
    assert tag(run, "--format", "csv").stdout.startswith("doc,start,end,text,confidence,kind,p_subjective,source")


def test_brat_files_stay_in_their_folder_and_corrections_are_kept(run, tmp_path):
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
    again = corpus, "--format", "brat", "--out", out
    assert tag(run, *again).exit_code == 0
    (out / "a.ann").write_text("corrected")
    assert "corrected since" in str(tag(run, *again).exception)
    assert (out / "a.ann").read_text() == "corrected"
    assert tag(run, *again, "--force").exit_code == 0
    assert (out / "a.ann").read_bytes().decode() == annotations


def test_mpqa_files_read_back_as_they_were_tagged(run, tmp_path):
    tag(run, "--format", "mpqa", "--out", tmp_path / "mpqa")
    [document] = read_mpqa(tmp_path / "mpqa/doclist")
    text = document.document.text
    assert [(text[on.start : on.end], text[slice(*on.agents[0])]) for on in document.ons] == [
        ("said", "The new  mayor"),
        ("has  condemned", "Zoë"),
    ]


def test_evaluate_prints_a_table(run, tmp_path):
    doclist = write_mpqa(tmp_path, marked_documents(10))
    table = CliRunner().invoke(app, ["evaluate", "ons", str(run.folder), "--annotated", str(doclist)]).stdout
    scores = re.search(r"overlap +(\S+) +(\S+) +(\S+)\n\nKind: right for", table).groups()
    assert all(0.5 <= float(score) <= 1 for score in scores)


def test_a_corrected_brat_folder_teaches_other_contents(run, tmp_path):
    """This annotator keeps "that" out, as we do, but ends each content at its comma."""
    things = ["road", "bridge", "school", "farm", "mill", "harbour", "market", "station"]
    texts = [
        f"{who} said that the {a} was open, and the {b} was shut."
        for who in ("Ann", "He")
        for a in things
        for b in things[:3]
    ]
    write_corpus(corpus := tmp_path / "corpus.jsonl", texts)
    assert tag(run, corpus, "--format", "brat", "--out", tmp_path / "brat").exit_code == 0
    for path in (tmp_path / "brat").glob("*.ann"):
        shorter = lambda found: f"Content {found[1]} {int(found[1]) + len(found[2])}\t{found[2]}"  # noqa: E731
        path.write_text(re.sub(r"Content (\d+) \d+\t([^,\n]*).*", shorter, path.read_text()))
    train_tagger(run, read_annotated(tmp_path / "brat")).save(tmp_path)
    [result] = Tagger.open(tmp_path).apply([Document("a", "She said that the shop was full, and the inn was empty.")])
    assert [(row["text"], row["source"]["text"], row["content"][0]["text"]) for row in result.rows] == [
        ("said", "She", "the shop was full")
    ]
