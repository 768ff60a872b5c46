import pytest
import spacy
from spacy.tokens import Doc

from patterns.parsers import Parser
from tests.news import FACT, OPINION, articles


@pytest.mark.parametrize("parsed", [True, False])
def test_the_spacy_component(news_run, nlp, parsed):
    pipeline = nlp if parsed else spacy.blank("en")
    component = pipeline.create_pipe("lexboot", config={"run": str(news_run)})
    doc = component(pipeline(f"{OPINION} {FACT}"))
    assert [span.label_ for span in doc.spans["sentences"]] == ["subjective", "objective"]
    assert doc._.subjectivity == 1 / 2
    assert doc.spans["ons"][0]._.source.text == "The nurse"
    assert doc.to_bytes()
    assert component(pipeline(""))._.subjectivity is None


@pytest.fixture(scope="module")
def blank(news_run):
    pipeline = spacy.blank("en")
    pipeline.add_pipe("lexboot", config={"run": str(news_run)})
    return pipeline


def found(doc):
    sentences = [(span.text, span.label_, span._.p_subjective) for span in doc.spans["sentences"]]
    return sentences, [(on.text, on._.confidence, on._.source_offsets) for on in doc.spans["ons"]]


def test_pipe_parses_in_batches_and_gives_what_single_calls_do(blank, monkeypatch):
    texts = [OPINION, "", *articles(3, 4)]
    expected, sizes, parse = [found(blank(text)) for text in texts], [], Parser.parse
    monkeypatch.setattr(Parser, "parse", lambda self, batch: sizes.append(len(batch)) or parse(self, batch))
    assert [found(doc) for doc in blank.pipe(texts, batch_size=3)] == expected
    assert sizes == [3, 2]


@pytest.mark.filterwarnings("ignore:.*W101")
def test_source_offsets_are_the_documents_even_once_it_is_stored_or_joined(blank):
    doc = blank(f"  {FACT}\n\n{OPINION}")
    stored = Doc(blank.vocab).from_bytes(doc.to_bytes())
    for own in (doc, stored, Doc.from_docs([blank(FACT), doc])):
        on, start = own.spans["ons"][0], own.text.index("The nurse")
        assert (on._.source.text, on._.source_offsets) == ("The nurse", (start, start + 9))
