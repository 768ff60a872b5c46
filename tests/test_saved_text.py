"""However a text was saved, it gets the same sentences and labels, with offsets into what was saved."""

import json
import textwrap
from pathlib import Path

import pytest

from bootstrap.lexicon.seeds import read_seeds
from bootstrap.models.sentences.classifier import Classifier
from patterns.autoslog.indexing import index_batch
from patterns.autoslog.merging import build_index
from patterns.corpus import Document
from patterns.languages import ENGLISH
from patterns.languages.plain import readable
from patterns.parsers import Parser
from patterns.parsers.blocks import split_blocks
from patterns.pipeline import Pipeline
from patterns.reading.conllu import format_conllu
from patterns.reading.documents import read_documents
from patterns.runtime.errors import LexbootError
from patterns.templates.quotations import quoted
from tests.cases import CASES

SAME = [json.loads(line) for line in (CASES / "same-text.jsonl").read_text(encoding="utf-8").splitlines()]
PROSE = (
    "The council met on Tuesday and approved the budget for two new bridges over the Thames, Mr. Lee said. Opponents "
    "denounced the plan as a betrayal of the poorest residents. The U.S. Embassy declined to comment on it."
)


@pytest.fixture(scope="module")
def classifier():
    return Classifier.open(Path(__file__).parent / "stored_runs" / "format-1" / "trained")


@pytest.mark.parametrize("case", SAME, ids=lambda case: case["kind"])
def test_saved_text_gets_the_sentences_and_labels_of_clean_text(classifier, case):
    clean, saved = (
        [(readable(row["text"], ENGLISH), row["label"], row["p_subjective"], len(row["clues"])) for row in result.rows]
        for result in classifier.apply([Document(name, case[name]) for name in ("clean", "saved")])
    )
    assert saved == clean
    assert len(clean) > case["clean"].count("\n\n")


def test_offsets_examples_and_trees_of_cleaned_text():
    text = "<p>A <b>ﬁasco</b> &amp; a be\xadtray-\nal, caf&eacute; too.</p>"
    corpus = Pipeline(cached=False).parse_whole([Document("a", "Plain."), Document("b", text)])
    spans = [text[a:b] for a, b in zip(corpus.start[2:], corpus.end[2:], strict=True)]
    assert spans == ["A", "ﬁasco", "&amp;", "a", "be\xadtray-\nal", ",", "caf&eacute;", "too", "."]
    assert "# text = A fiasco & a betrayal, café too." in format_conllu(corpus)
    index = build_index([index_batch(corpus, ENGLISH)], ENGLISH)
    assert "A fiasco & a betrayal, café too." in index.sentences
    assert {"fiasco", "betrayal"} <= {index.sentences[n][a:b] for _, n, a, b in index.example_rows}


@pytest.mark.parametrize(
    "text",
    [
        "a < b and c > d",
        "I <3 it",
        "if x <b and y> z",
        "<sigh> Fine",
        "AT&T &notes; R&D",
        "<ann@example.org>",
        "<https://a.b>",
    ],
)
def test_what_only_looks_like_markup_stays(text):
    assert split_blocks(text) == [text]


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        ("&lt;p&gt;It&amp;#39;s bad&lt;/p&gt;Fine", ["It's bad", "Fine"]),
        ("<style>p {}</style><!-- x --><p>We told\n<i>Ann</i>\nLee</p>", ["We told Ann Lee"]),
        ("A well-\nknown, pro-\nCastro 20-\nyear plan.", ["A well-known, pro-Castro 20-year plan."]),
        ("A tax-\ncut is a tax-cut.", ["A tax-cut is a tax-cut."]),
        ("It is dis\xad\ngraceful.", ["It is disgraceful."]),
        ("\x1b[32mIt is vile.\x1b[0m", ["It is vile."]),
        ("cafe\u0301", ["café"]),
        ("Совет NATO и USA одобрил план.", ["Совет NATO и USA одобрил план."]),
        ("市议会 NATO 和 USA 表示将关闭这座桥", ["市议会 NATO 和 USA 表示将关闭这座桥"]),
    ],
)
def test_blocks(text, blocks):
    assert split_blocks(text) == blocks


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
@pytest.mark.parametrize("width", [30, 45, 60, 72, 100])
def test_wrapped_prose_stays_whole(width, case):
    assert len(split_blocks(textwrap.fill(case(PROSE), width))) == 1


@pytest.mark.parametrize(
    "lines",
    [
        ["The Daily Courier", "March 3, 2019 Sunday", "BYLINE: Ann Lee", "LENGTH: 812 words", PROSE],
        ["ugh this train again", "so happy for my sister and her brand new job #proud", "lol", "who even likes rain"],
        ["Council approves new bridge over the river Thames today", "The work starts in May."],
        ["- bread and", "- milk"],
    ],
)
def test_each_item_is_a_block(lines):
    assert split_blocks("\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("text", "inside"),
    [
        ('He said: "We lost. It hurts. We wept," and left.', 'We lost . It hurts . We wept , "'),
        ("“We lost.\n\n“It hurts.” He left.", "We lost . It hurts . ”"),
        ('The pipe is 12" wide. It broke.', ""),
        ('"We lost. He left.', "We lost ."),
    ],
)
def test_a_quotation_runs_over_sentences_but_not_documents(text, inside):
    corpus = Parser().parse([text, "It rained."])
    assert " ".join(corpus.decode(corpus.form[quoted(corpus, ENGLISH)])) == inside


def test_stray_quotes_merge_no_rows(tmp_path):
    texts = [document.text for document in read_documents([CASES / "stray-quotes.tsv"])]
    assert texts == [line.split("\t")[1] for line in (CASES / "stray-quotes.tsv").read_text().splitlines()[1:]]
    (tmp_path / "a.csv").write_text('id,text\n1,"Never\n2,The pipe\n3,A disgrace"\n')
    with pytest.raises(LexbootError, match="row 2: a quote is not closed"):
        list(read_documents([tmp_path / "a.csv"]))


def test_shared_ids_are_named(tmp_path, caplog):
    (tmp_path / "a.csv").write_text("id,text\nP1,One.\nP2,Two.\nP1,Three.\n")
    assert [document.repeat for document in read_documents([tmp_path / "a.csv"])] == [0, 0, 1]
    assert "a.csv share (1): 'P1'" in caplog.text


def test_a_column_of_seeds_for_each_category():
    found = {seed.term: seed.category for seed in read_seeds(CASES / "wide-seeds.csv", ENGLISH)}
    anger, joy = (
        dict.fromkeys(("rage", "fury", "hostility"), "anger"),
        dict.fromkeys(("delight", "happiness", "glee"), "joy"),
    )
    assert found == anger | joy


def test_words_beside_their_categories_need_a_header(tmp_path):
    (tmp_path / "a.csv").write_text("rage,anger\nfury,anger\nglee,joy\n")
    with pytest.raises(LexbootError, match="Head them word and category"):
        read_seeds(tmp_path / "a.csv", ENGLISH)


def test_a_category_may_be_its_own_first_seed_and_notes_are_none(tmp_path):
    (tmp_path / "a.csv").write_text("anger;joy;Notes\nanger;joy;\nrage;;checked\n")
    found = [(seed.term, seed.category) for seed in read_seeds(tmp_path / "a.csv", ENGLISH)]
    assert found == [("anger", "anger"), ("joy", "joy"), ("rage", "anger")]


def test_codes_and_odd_tags_in_a_table_of_seeds(tmp_path):
    (tmp_path / "a.csv").write_text('word,pos\n"vile, \x1b[1mcruel\x1b[0m\0",ａｄｊ.\n', encoding="utf-8")
    assert [(s.term, s.pos) for s in read_seeds(tmp_path / "a.csv", ENGLISH)] == [("vile", "ADJ"), ("cruel", "ADJ")]
