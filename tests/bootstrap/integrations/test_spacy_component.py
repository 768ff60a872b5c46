import pytest
import spacy

from tests.news import FACT, OPINION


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
