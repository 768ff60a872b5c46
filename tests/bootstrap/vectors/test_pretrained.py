import hashlib
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from bootstrap.vectors.bert_graph import bert_graph
from bootstrap.vectors.pretrained import Pretrained
from bootstrap.vectors.store import cached_rows
from patterns.runtime.errors import LexbootError
from patterns.runtime.hub import HubModel
from patterns.runtime.onnx_runtime import import_onnxruntime
from tests.news import FEELINGS, WEAPONS


def test_a_words_vector_is_the_same_in_any_company():
    encode, words = Pretrained(memory={}), [*FEELINGS, "xenophobia", "machine gun"]
    alone = np.vstack([encode([word]) for word in words])
    assert np.array_equal(encode(words), alone)
    assert np.array_equal(encode(WEAPONS + words[::-1])[len(WEAPONS) :][::-1], alone)
    anger, outrage, rifle = encode(["anger", "outrage", "rifle"])
    assert anger @ outrage > anger @ rifle


def test_the_masked_model_tells_kinds_apart_in_any_company():
    ask, words = Pretrained(memory={}).prompted, ["oak", "maple", "gardener", "farmer"]
    states = ask(words, "{} and [MASK].")
    assert np.array_equal(ask(WEAPONS + words, "{} and [MASK].")[len(WEAPONS) :], states)
    kinds = states[:, 1] @ states[:, 1].T - np.eye(4)
    assert kinds.argmax(axis=1).tolist() == [1, 0, 3, 2]


@pytest.mark.parametrize("model", ["bert", "distilbert"])
def test_the_graph_gives_the_states_of_the_original(model, tmp_path):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    size = {"hidden_size": 64} if model == "bert" else {"dim": 64, "hidden_dim": 96}
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(model, vocab_size=50, num_hidden_layers=2, num_attention_heads=4, **size)
    original = transformers.AutoModel.from_config(config).eval()
    original.save_pretrained(tmp_path)
    ids = np.random.default_rng(0).integers(1, 50, (3, 7))
    middle, last = import_onnxruntime().InferenceSession(bert_graph(tmp_path)).run(None, {"ids": ids})
    expected = original(torch.tensor(ids), output_hidden_states=True).hidden_states
    assert np.allclose([middle, last], [state.detach().numpy() for state in expected[1:]], atol=0.1)


def test_only_new_words_are_computed_and_a_damaged_cache_is_rebuilt(empty_cache):
    asked = []

    def rows(*words, memory=None):
        compute = lambda new: asked.extend(new) or np.array([[len(word)] for word in new])  # noqa: E731
        return cached_rows("test", words, compute, memory).ravel().tolist()

    assert (rows("a", "bb", "a"), rows("ccc", "bb", memory={}), rows("ccc")) == ([1, 2, 1], [3, 2], [3])
    assert asked == ["a", "bb", "ccc", "ccc"]
    (empty_cache / "vectors" / "test.sqlite").write_bytes(b"damage" * 1000)
    assert rows("a") == [1]


@pytest.mark.parametrize("memory", [None, {}])
def test_two_threads_compute_a_word_once(empty_cache, memory):
    asked = []

    def compute(new):
        asked.extend(new)
        time.sleep(0.05)  # so that the other thread comes meanwhile
        return np.ones((len(new), 1))

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda words: cached_rows("test", words, compute, memory), (["a", "b"], ["b", "c"])))
    assert sorted(asked) == ["a", "b", "c"]


def test_telemetry_is_off_before_onnx_runtime_is_imported():
    script = """
import os, sys
seen = []
def note(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        seen.append(os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.addaudithook(note)
from bootstrap.vectors.pretrained import Pretrained
Pretrained()(['qzx'])
print(seen)
"""
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True).strip() == "['1']"


def test_without_onnx_runtime_the_error_gives_the_ways_out(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(LexbootError, match=r"Intel Macs.*Python 3\.13.*--no-vectors"):
        import_onnxruntime()


def test_a_damaged_download_is_tried_again(tmp_path, monkeypatch):
    replies = [b"whole", b"whole", b"whole", b"who"]

    def download(repository, name, local_dir, **options):
        local_dir.mkdir(parents=True, exist_ok=True)
        (local_dir / name).write_bytes(replies.pop())
        return local_dir / name

    monkeypatch.setenv("BOOTSTRAP_CACHE", str(tmp_path))
    monkeypatch.setattr("patterns.runtime.downloads.PAUSES", (0, 0))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    HubModel("a/b", "main", (hashlib.sha256(b"whole").hexdigest(),) * 3, 1).download(tmp_path)
    assert (tmp_path / "model.safetensors").read_bytes() == b"whole"
