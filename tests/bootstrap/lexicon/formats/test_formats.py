import json
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from spacy.matcher import Matcher

from bootstrap.lexicon.entry import Entry, TermWord
from bootstrap.lexicon.formats import WRITTEN, format_named, read_lexicon
from patterns.runtime.errors import LexbootError

LEXICONS = Path(__file__).parents[5] / "shared" / "data" / "lexicons"
CLUES = [
    Entry("bad faith", "subjective", "NOUN", strength="strong"),
    Entry("naïve", "subjective", "ADJ", strength="weak"),
    Entry("gun", "small arms", "NOUN"),
    Entry("anti-war", "subjective", strength="weak"),
    Entry.of_words((TermWord("took", "VERB", "spelling"), TermWord("offence", "NOUN")), "subjective", "strong"),
]


def read(tmp_path, text, name="mine.txt"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return read_lexicon(tmp_path / name)


@pytest.mark.parametrize("format", ["tff", "csv", "spacy"])
def test_full_formats_read_back(tmp_path, format):
    clues = read(tmp_path, format_named(format).write(CLUES))
    assert [(c.words, c.category, c.strength) for c in clues] == [(c.words, c.category, c.strength) for c in CLUES]


def test_spacy_finds_a_term_in_any_inflection(nlp):
    terms = [("biggest threat", "NOUN"), ("denial of service", "NOUN"), ("stand up for", "VERB")]
    rules = format_named("spacy").write(Entry(term, "x", pos) for term, pos in terms)
    matcher = Matcher(nlp.vocab)
    matcher.add("x", [json.loads(line)["pattern"] for line in rules.splitlines()])
    doc = nlp("The biggest threats are denials of service. She stood up for us.")
    assert {span.text for span in matcher(doc, as_spans=True)} == {
        "biggest threats",
        "denials of service",
        "stood up for",
    }


def test_liwc_and_lists_read_back_what_they_can_hold(tmp_path):
    assert set(read(tmp_path, format_named("liwc").write(CLUES))) == {
        Entry(clue.term, clue.category.replace(" ", "_"), strength=clue.strength) for clue in CLUES
    }
    assert read(tmp_path, "word\n" + format_named("list").write(CLUES)) == [
        Entry(text, "mine") for text in ["word", *(clue.term for clue in CLUES)]
    ]


def test_a_tff_line():
    assert (
        format_named("tff").write(CLUES[1:2])
        == "type=weaksubj len=1 word1=naïve pos1=adj stemmed1=y category=subjective\n"
    )


def test_tff_quirks(tmp_path):
    text = (
        "# strongsubj=mine-weaksubj,b\n#weaksubj=c\n\n"
        "stemmed1=yes pos1=verb word1=mutter len=3 len=1 type=mine-weaksubj x=a#b\n"
        "type=c len=1 word1=in pos1=IN stemmed1=n word2=c# pos2=odd stemmed2=y\n"
        "type=speech word1=say pos1=anypos stemmed1=n\n"
    )
    assert read(tmp_path, text) == [
        Entry.of_words((TermWord("mutter", "VERB"),), "subjective", "strong"),
        Entry.of_words((TermWord("in", "ADP", "spelling"), TermWord("c#")), "subjective", "weak"),
        Entry.of_words((TermWord("say", None, "spelling"),), "speech"),
    ]


def test_a_users_table_and_a_review_sheet(tmp_path):
    assert read(tmp_path, "Term;Strength;POS\nvile;S;adjective\n") == [Entry("vile", "mine", "ADJ", strength="strong")]
    sheet = "word,label,category,pos,suggested,found_by\na,y,c,NOUN,strong,x\nb,n,c,NOUN,,x\nd,,c,NOUN,,x\n"
    assert read(tmp_path, sheet, "candidates.csv") == [Entry("a", "c", "NOUN", strength="strong")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("type=a word1=x\ntype=b\n", "line 2: a clue needs word1="),
        ("%\n1\ta\n%\nx\t2\n", "line 4: write a word"),
        ('{"label": "a", "pattern": [{"LOWER": "x", "OP": "?"}]}', "line 1"),
        ('{"label": "a", "pattern": [{"LOWER": {"IN": ["x", "y"]}}]}', "line 1"),
        ("word,pos\nx,thing\n", "row 2: 'thing' is not a part of speech"),
        ("good\tup\nbad\tdown\n", "several columns"),
        ("word,category\n", "no words"),
    ],
)
def test_refusals(tmp_path, text, message):
    with pytest.raises(LexbootError, match=message):
        read(tmp_path, text)


def test_an_unknown_format_lists_the_known():
    with pytest.raises(LexbootError, match=", ".join(WRITTEN)):
        format_named("xml").write(CLUES)


def test_spacy_loads_its_export():
    import spacy

    nlp = spacy.blank("en")
    ruler = nlp.add_pipe("span_ruler", config={"validate": True})
    ruler.add_patterns([json.loads(line) for line in format_named("spacy").write(CLUES).splitlines()])
    doc = nlp.make_doc("Guns gun anti-war")
    for token, lemma, pos in zip(
        doc, ["Gun", "gun", "anti", "-", "war"], ["PROPN", "VERB", "X", "X", "X"], strict=True
    ):
        token.lemma_, token.pos_ = lemma, pos
    found = [(span.text, span.label_, span.id_) for span in ruler(doc).spans["ruler"]]
    assert found == [("Guns", "small arms", ""), ("anti-war", "subjective", "weak")]


@pytest.fixture
def dictionary(tmp_path):
    (tmp_path / "clues.dic").write_text(format_named("liwc").write(CLUES), encoding="utf-8")
    return tmp_path / "clues.dic"


def test_a_liwc_reader_loads_its_export(dictionary):
    lexicon, _ = pytest.importorskip("liwc").read_dic(dictionary)
    assert lexicon["bad faith"] == ["subjective", "subjective_strong"]


def test_quanteda_loads_its_export(dictionary):
    if not shutil.which("Rscript") or subprocess.run(["Rscript", "-e", "find.package('quanteda')"]).returncode:
        pytest.skip("needs R with quanteda")
    script = (
        "library(quanteda); d <- dictionary(file=commandArgs(TRUE), format='LIWC');"
        "m <- dfm(tokens_lookup(tokens('A gun, in Bad Faith and anti-war'), d)); cat(paste0(colnames(m), colSums(m)))"
    )
    output = subprocess.run(["Rscript", "-e", script, dictionary], capture_output=True, text=True, check=True).stdout
    assert output.split() == ["small_arms1", "subjective2", "subjective_strong1", "subjective_weak1"]


@pytest.mark.skipif(not LEXICONS.is_dir(), reason="needs the MPQA lexicons in ../shared/data/lexicons")
def test_published_lexicons():
    counts = {path.name[:10]: Counter(clue.strength for clue in read_lexicon(path)) for path in LEXICONS.glob("*.tff")}
    assert counts == {
        "subjcluesl": {"strong": 5561, "weak": 2645},
        "subjcluesS": {"strong": 7247, "weak": 3093},  # Clues that differ only in their type count once.
        "lev-fn-se1": {None: 659},
    }
