import csv
import io
import json
from pathlib import Path

import pandas
import pytest

import bootstrap
from bootstrap.output.measures import column_names

TABLE = "id,date,label,text\na,2024-03-01,=x,We fear <i>no</i> war.\nb,2024-04-01,y,She said that they feared it.\n"


@pytest.fixture(autouse=True)
def _files(cli):
    Path("table.csv").write_text(TABLE)
    Path("words.dic").write_text("%\n1\tfear\n2\tarms\n%\nfear*\t1\nwar\t2\nrifle*\t2\npistol\t2\nhalberd\t2\nthe\t1\n")


def test_a_line_for_each_document_with_its_columns(cli):
    assert json.loads(cli("measure words.dic table.csv").out.splitlines()[0]) == {
        "doc": "a",
        "words": 4,
        "counts": {"fear": 1, "arms": 1},
        "negated": {"fear": 0, "arms": 1},
        "rates": {"fear": 250, "arms": 250},
        "tone": None,
        "date": "2024-03-01",
        "label": "=x",
    }


def test_a_table_keeps_dates_bare_and_gains_the_columns_of_later_files(cli):
    Path("more.jsonl").write_text('{"text": "War.", "party": "P"}\n')
    rows = list(csv.DictReader(io.StringIO(cli("measure words.dic table.csv more.jsonl --format csv").out)))
    assert [(r["arms"], r["date"], r["label"], r["party"]) for r in rows] == [
        ("1", "2024-03-01", "'=x", ""),
        ("0", "2024-04-01", "y", ""),
        ("1", "", "", "P"),
    ]


def test_hits_come_in_their_context(cli):
    hit = json.loads(cli("measure words.dic table.csv --hits").out.splitlines()[1])
    assert [hit[name] for name in ("before", "text", "after", "category", "negated")] == [
        "We fear no ",
        "war",
        ".",
        "arms",
        True,
    ]


def test_the_page_has_trends_words_and_contexts(cli):
    Path("table.csv").write_text(TABLE.replace("She said", "1 <2 said"))
    cli("measure words.dic table.csv --by date:month --out page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert page.count("<polyline") == 2
    assert "1 &lt;2 said that they <mark>feared</mark>" in page


def test_column_names_suit_stata_and_stay_apart():
    names = ["a.+b+", "a.-b-", "a b", "a-b", "words", "2", "institutions.conservative party"]
    assert column_names(names) == [
        "a_plus_b_plus",
        "a_minus_b",
        "a_b",
        "a_b_2",
        "words_2",
        "c2",
        "inst_conservative_party",
    ]


def test_columns_travel_through_classify_tag_and_extract(cli, news_run):
    Path("roles.csv").write_text("pattern,role\n<subj> said,speaker\n")
    for command in (f"classify {news_run}", f"tag {news_run}", "extract roles.csv"):
        assert json.loads(cli(f"{command} table.csv").out.splitlines()[-1])["date"] == "2024-04-01"
    table = bootstrap.Model.open(news_run).classify(pandas.read_csv("table.csv", parse_dates=["date"]))
    assert (table.corpus_label.tolist(), table.date[1].month) == (["=x", "y"], 4)


def test_a_dictionary_is_extended_and_exported_with_its_inflections(cli):
    assert "war, halberd (absent)" in cli("run --seeds words.dic --corpus news.jsonl --out run").err
    run = bootstrap.Run.open("run").resume({("arms", "cannon"): "y"})
    assert run.explain("cannon")[0].verdict == "accepted"
    run.export("out.dic")
    assert {"cannon\t1", "rifle*\t1", "halberd\t1"} <= set(Path("out.dic").read_text().splitlines())

    bootstrap.learn(Path("news.jsonl"), {"people": ["rebel", "nurse"]}).export("people.dic")
    assert Path("people.dic").read_text().split("%\n")[2] == "nurse\t1\nrebel\t1\nrebels\t1\n"
