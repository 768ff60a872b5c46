"""Pretrained vectors for words, from a small sentence encoder run with ONNX."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from bootstrap.vectors import unit_rows
from bootstrap.vectors.onnx_runtime import import_onnxruntime
from patterns.corpus import Floats
from patterns.runtime.cache import cache_folder, cached_arrays
from patterns.runtime.downloads import first_line, retrying
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import digest
from patterns.runtime.progress import log, progress

ENCODER = "Xenova/all-MiniLM-L6-v2"
ENCODER_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
ENCODER_FILES = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
VECTORS_VERSION = "2"  # Raise it whenever a word would get another vector: cached ones retire.


@dataclass
class MiniLM:
    store: bool = True
    """False leaves no trace of the words in the cache."""

    def __call__(self, words: Sequence[str]) -> Floats:
        """The list as a whole is cached."""
        path = cache_folder() / "vectors" / f"{digest(VECTORS_VERSION, ENCODER_REVISION, *words)}.npz"
        return cached_arrays(path, lambda: {"vectors": _encoded(words)}, self.store)["vectors"].astype(np.float32)

    def everyday_words(self) -> list[str]:
        return sorted(piece for piece in _encoder()[0].get_vocab() if piece.isascii() and piece.isalpha())


def _encoded(words: Sequence[str]) -> Floats:
    from loky import cpu_count

    tokenizer, session = _encoder()

    # One word at a time: the model quantises by the range of its whole input, so a batch would colour each word.
    def encode(word: str) -> Floats:
        ids = np.array([tokenizer.encode(word).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return session.run(None, inputs)[0][0].mean(axis=0)

    vectors = np.zeros((len(words), session.get_outputs()[0].shape[-1]), np.float32)
    with progress("Computing word vectors", len(words)) as advance, ThreadPoolExecutor(cpu_count()) as pool:
        for row, vector in enumerate(pool.map(encode, words)):
            vectors[row] = vector
            advance(1)
    return unit_rows(vectors).astype(np.float16)


@cache
def _encoder() -> tuple[Any, Any]:
    from tokenizers import Tokenizer

    onnxruntime = import_onnxruntime()
    model, vocabulary = (_download(name, checksum) for name, checksum in ENCODER_FILES.items())
    tokenizer = Tokenizer.from_file(str(vocabulary))
    tokenizer.no_padding()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The words are shared among threads instead.
    return tokenizer, onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _download(name: str, checksum: str) -> Path:
    path = cache_folder() / "downloads" / Path(ENCODER).name / name

    def intact() -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == checksum

    def download() -> None:
        from huggingface_hub import hf_hub_download

        folder = path.parents[name.count("/")]
        hf_hub_download(ENCODER, name, revision=ENCODER_REVISION, local_dir=folder, force_download=True)
        if not intact():
            raise ValueError("it arrived with the wrong checksum")

    if not intact():
        log.info(f"Fetching {name} of the word encoder ({ENCODER}) from Hugging Face, once.")
        try:
            retrying(download)
        except Exception as error:  # The client raises its own errors and its HTTP library's.
            raise LexbootError(
                f"Cannot download {name} of {ENCODER} ({first_line(error)}). "
                f"Connect to the internet, copy the file to {path}, or learn without it by --no-vectors."
            ) from error
    return path
