import hashlib
import os
import subprocess
import sys

import numpy as np
import pytest

from bootstrap.vectors import minilm
from bootstrap.vectors.onnx_runtime import import_onnxruntime
from bootstrap.vectors.pretrained import Pretrained
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import digest, save_arrays
from tests.news import FEELINGS, WEAPONS


def test_a_words_vector_is_the_same_in_any_company():
    encode, words = Pretrained(store=False), [*FEELINGS, "xenophobia", "machine gun"]
    alone = np.vstack([encode([word]) for word in words])
    assert np.array_equal(encode(words), alone)
    assert np.array_equal(encode(WEAPONS + words[::-1])[len(WEAPONS) :][::-1], alone)
    anger, outrage, rifle = encode(["anger", "outrage", "rifle"])
    assert anger @ outrage > anger @ rifle


def test_vectors_that_were_cached_from_batches_are_not_used(empty_cache):
    old = empty_cache / "vectors" / f"{digest(minilm.ENCODER_REVISION, 'joy')}.npz"
    save_arrays(old, {"vectors": np.zeros((1, 384))})
    assert np.linalg.norm(Pretrained()(["joy"])) == pytest.approx(1, abs=0.01)


def test_telemetry_is_off_before_onnx_runtime_is_imported():
    script = """
import os, sys
seen = []
def note(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        seen.append(os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.addaudithook(note)
from bootstrap.vectors.pretrained import Pretrained
Pretrained().everyday_words()
print(seen)
"""
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True).strip() == "['1']"


def test_without_onnx_runtime_the_error_gives_the_ways_out(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(LexbootError, match=r"Intel Macs.*Python 3\.13.*--no-vectors"):
        import_onnxruntime()


def test_a_damaged_download_is_tried_again(tmp_path, monkeypatch):
    replies = [b"whole", b"who"]

    def download(repository, name, local_dir, **options):
        local_dir.mkdir(parents=True, exist_ok=True)
        (local_dir / name).write_bytes(replies.pop())

    monkeypatch.setenv("BOOTSTRAP_CACHE", str(tmp_path))
    monkeypatch.setattr("patterns.runtime.downloads.PAUSES", (0, 0))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    assert minilm._download("file", hashlib.sha256(b"whole").hexdigest()).read_bytes() == b"whole"
