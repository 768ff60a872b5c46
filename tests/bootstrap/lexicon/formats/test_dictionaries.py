from collections import Counter
from pathlib import Path

import pytest

from bootstrap.lexicon.formats import read_any_seeds, read_lexicon
from patterns.languages import ENGLISH
from patterns.runtime.errors import LexbootError
from tests.cases import CASES

PUBLISHED = Path(__file__).parents[5] / "shared" / "data" / "dictionaries"
SIGNED = [("good", "positive", 3), ("no fun", "negative", -1.5)]
FLAGGED = [("abandon", "fear", None), ("abandon", "sadness", None)]


def read(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8", newline="")
    return [(e.term, e.category, e.weight) for e in read_lexicon(tmp_path / name, "spelling")]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.dic", "%\r1\tCare.Vice\r2\tb\r%\rHarm*\t1\t2\r", [("harm*", "care.vice", None), ("harm*", "b", None)]),
        ("a.cat", "A\r\n\tB\r\n\t\tTAX* (1)\r\n\tCIVIL_WAR (1)\r\n", [("tax*", "a.b", None), ("civil war", "a", None)]),
        ("a.yaml", "A:\n  - no\n  - b: [null]\n", [("no", "a", None), ("null", "a.b", None)]),
        ("a.txt", "good\t3\nno fun\t-1.5\n", SIGNED),
        ("a.csv", "My ratings\n\ngood;3\nno fun;-1,5\n", SIGNED),
        ("a.csv", "Word,Score\ngood,3\nno fun,-1.5\n", SIGNED),
        ("a.txt", ':*\t2\t0.6\t[1, 2]\n":(\t-1\t0.5\t[1]\n', [(":*", "positive", 2), ('":(', "negative", -1)]),
        (
            "a.txt",
            "Wut|NN\t-0.5\tWüte\nArg|ADJX\t-0.1\n",
            [(w, "negative", s) for w, s in (("wut", -0.5), ("wüte", -0.5), ("arg", -0.1))],
        ),
        ("a.txt", "abandon\tfear\t1\nabandon\tjoy\t0\nabandon\tsadness\t1\n", FLAGGED),
        ("a.txt", "Word\tEmotion\tScore\nabandon\tfear\t1\nabandon\tjoy\t0\nabandon\tsadness\t1\n", FLAGGED),
        ("a.csv", "word,Fear,Joy,Sadness\nabandon,1,0,1\n", FLAGGED),
        ("Good.txt", ";;;\n; a remark, long\n\na+\n", [("a+", "good", None)]),
    ],
)
def test_each_format(tmp_path, name, text, expected):
    assert read(tmp_path, name, text) == expected


def test_quantedas_yaml():
    assert [(e.term, e.category, e.match) for e in read_lexicon(CASES / "dictionary.yml", "spelling")][::3] == [
        ("tax*", "economy.taxes", "wildcard"),
        ("job*", "economy.jobs", "wildcard"),
        ("armed force*", "security", "wildcard"),
    ]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.cat", "A\n\t@RULE [X AND Y] (1)\n", "line 2: .* none of WordStat's rules"),
        ("a.yml", "a: [*ing]\n", r"line 1: put quotes around \*ing"),
        ("a.yml", "- a\n- b\n", "names no categories"),
        ("a.txt", "a\t1\nb\t-2\nc\thigh\nd\t3\n", "line 3: the other lines have a word and a number"),
        ("a.csv", "word,mean,spread\na,2.5,0.3\n", "unclear what 'mean' holds"),
        ("a.txt", "This is a page of prose that runs on for many words.\n", "no format of lexicons"),
    ],
)
def test_what_is_not_understood_is_refused(tmp_path, name, text, message):
    with pytest.raises(LexbootError, match=message):
        read(tmp_path, name, text)


def test_as_seeds_a_dictionarys_entries_have_any_part_of_speech(tmp_path):
    (tmp_path / "a.txt").write_text("good\t3\nbad\t-3\n")
    (tmp_path / "b.csv").write_text("word,category,count\ngun,weapon,12\n")
    found = [
        (s.term, s.category, s.pos) for name in ("a.txt", "b.csv") for s in read_any_seeds(tmp_path / name, ENGLISH)
    ]
    assert found == [("good", "positive", "ANY"), ("bad", "negative", "ANY"), ("gun", "weapon", None)]


@pytest.mark.skipif(not PUBLISHED.is_dir(), reason="needs ../shared/data/dictionaries")
@pytest.mark.parametrize(
    ("name", "category", "entries", "categories"),
    [
        ("AFINN", "negative", 1598, 3),
        ("Laver", "economy.+state+", 50, 20),
        ("Loughran", "negative", 2355, 8),
        ("NRC", "anger", 1247, 10),
        ("mfd2", "care.virtue", 182, 10),
        ("positive", "positive-words", 2006, 1),
        ("sentiws", "negative", 15472, 1),
        ("vader", "positive", 3329, 2),
    ],
)
def test_published_dictionaries(name, category, entries, categories):
    counts = Counter(entry.category for entry in read_lexicon(next(PUBLISHED.glob(f"{name}*"))))
    assert (counts[category], len(counts)) == (entries, categories)
