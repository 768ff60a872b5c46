from pathlib import Path

import pytest

from patterns.parsers import Parser
from patterns.runtime.errors import LexbootError

stanza = pytest.importorskip("stanza")
MODELS = Path(__file__).parents[4] / "shared" / "data" / "stanza-tiny"


@pytest.mark.skipif(not MODELS.exists(), reason="needs ../shared/data/stanza-tiny")
def test_offsets_point_into_the_original_text():
    texts = ["The café   closed.\r\n\r\nWe left\nearly 🙂", "", "It rained."]
    corpus = Parser("stanza", str(MODELS)).parse(texts)
    documents = corpus.document_of_sentence[corpus.sentence_of_token]
    spans = [texts[d][a:b] for d, a, b in zip(documents, corpus.start, corpus.end, strict=True)]
    assert spans == corpus.decode(corpus.form)
    assert "".join(spans) == "".join("".join(texts).split())


def test_models_are_downloaded_once(tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr("stanza.resources.common.DEFAULT_MODEL_DIR", str(tmp_path))
    monkeypatch.setattr(stanza, "download", lambda language, **options: calls.append((language, options["package"])))
    Parser("stanza").download()
    Parser("stanza").download()
    assert calls == [("en", "default_fast")]


def test_an_empty_model_folder_is_named(tmp_path):
    with pytest.raises(LexbootError, match=str(tmp_path)):
        Parser("stanza", str(tmp_path)).parse(["Hello."])
