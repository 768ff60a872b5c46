import pandas
import pytest
import spacy

import bootstrap
from bootstrap.api.inputs import as_documents
from tests.news import FACT, OPINION

TEXT = f"{OPINION} {FACT}"


def labels(run, texts):
    return bootstrap.Model.open(run).classify(texts)[["text", "label"]].to_numpy().tolist()


def test_spacy_documents_with_no_parse_are_parsed(news_run):
    blank = spacy.blank("en")
    docs = [blank(OPINION), blank(""), blank("  "), blank(TEXT)[-6:], blank(TEXT)[:0]]
    assert labels(news_run, docs) == [[OPINION, "subjective"], [FACT, "objective"]]


def test_spacy_sentences_keep_their_parse(news_run, nlp):
    sentences = list(nlp(TEXT).sents)
    assert [len(document.parse) for document in as_documents(sentences)] == [14, 6]
    assert labels(news_run, sentences) == [[OPINION, "subjective"], [FACT, "objective"]]
    with pytest.raises(bootstrap.LexbootError, match="Text 0 is of type Token"):
        as_documents(sentences[0][0])


def test_stanza_documents_with_no_parse_are_parsed(news_run):
    stanza = pytest.importorskip("stanza")
    tokenized = stanza.Document([[{"id": 1, "text": "The", "start_char": 0, "end_char": 3}]], text=FACT)
    assert labels(news_run, [stanza.Document([], text=OPINION), tokenized]) == [
        [OPINION, "subjective"],
        [FACT, "objective"],
    ]


def test_a_stanza_parse_is_kept_if_it_has_a_text():
    stanza = pytest.importorskip("stanza")
    word = {"id": 1, "text": "Go", "upos": "VERB", "head": 0, "deprel": "root", "start_char": 0, "end_char": 2}
    [document] = as_documents(stanza.Document([[word]], text="Go"))
    assert document.parse.decode(document.parse.upos) == ["VERB"]
    with pytest.raises(bootstrap.LexbootError, match="Text 0 is a Stanza Document with no text"):
        as_documents(stanza.Document([[word]]))


def test_shared_ids_in_a_table_are_named(caplog):
    documents = as_documents(pandas.DataFrame({"id": ["a", "b", "a"], "text": ["One.", "Two.", "Three."]}))
    assert [document.id for document in documents] == ["a", "b", "a"]
    assert "of the table share (1): 'a'" in caplog.text
