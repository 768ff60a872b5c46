import json
import shutil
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


@pytest.mark.skipif(not MODELS.exists(), reason="needs ../shared/data/stanza-tiny")
def test_a_folder_that_a_plain_download_filled_is_used(tmp_path):
    shutil.copytree(MODELS / "en", tmp_path / "en", copy_function=shutil.copyfile)
    resources = json.loads((MODELS / "resources.json").read_text())
    packages = resources["en"]["packages"]
    packages["default"], packages["default_fast"] = packages["default_fast"], packages["default_fast"] | {"pos": "fast"}
    resources["en"]["pos"]["fast"] = {}
    (tmp_path / "resources.json").write_text(json.dumps(resources))
    corpus = Parser("stanza", str(tmp_path)).parse(["It rained."])
    assert "".join(corpus.decode(corpus.form)) == "Itrained."


def test_only_the_models_that_we_use_are_downloaded_and_only_once(tmp_path, monkeypatch):
    used = ["depparse", "lemma", "mwt", "pos", "tokenize"]
    english = {kind: {"x": {"md5": ""}} for kind in [*used, "ner", "sentiment"]}
    english["packages"] = {"default_fast": dict.fromkeys(english, "x")}
    english["pretrain"] = {"x": {"md5": ""}}
    english["pos"]["x"]["dependencies"] = [{"model": "pretrain", "package": "x"}]
    fetched = []

    def request_file(url, path, *arguments, **options):
        fetched.append(path := Path(path))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"url": "", "en": english}))

    monkeypatch.setattr("stanza.resources.common.DEFAULT_MODEL_DIR", str(tmp_path))
    monkeypatch.setattr("stanza.resources.common.request_file", request_file)
    Parser("stanza").download()
    Parser("stanza").download()
    assert sorted(path.parent.name for path in fetched[1:]) == sorted([*used, "pretrain"])


def test_an_empty_model_folder_is_named(tmp_path):
    with pytest.raises(LexbootError, match=str(tmp_path)):
        Parser("stanza", str(tmp_path)).parse(["Hello."])
