"""Pretrained vectors for words, from a small sentence encoder run with ONNX."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from bootstrap.vectors import unit_rows
from patterns.corpus import Floats
from patterns.runtime.cache import cache_folder, cached_arrays
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import digest
from patterns.runtime.progress import log, progress

ENCODER = "Xenova/all-MiniLM-L6-v2"
ENCODER_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
ENCODER_FILES = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
BATCH = 128  # words


@dataclass
class MiniLM:
    store: bool = True
    """False leaves no trace of the words in the cache."""

    def __call__(self, words: Sequence[str]) -> Floats:
        """The list as a whole is cached."""
        path = cache_folder() / "vectors" / f"{digest(ENCODER_REVISION, *words)}.npz"
        return cached_arrays(path, lambda: {"vectors": _encoded(words)}, self.store)["vectors"].astype(np.float32)

    def everyday_words(self) -> list[str]:
        return sorted(piece for piece in _encoder()[0].get_vocab() if piece.isascii() and piece.isalpha())


def _encoded(words: Sequence[str]) -> Floats:
    tokenizer, session = _encoder()
    pieces = [encoding.ids for encoding in tokenizer.encode_batch(list(words))]
    vectors = np.zeros((len(words), session.get_outputs()[0].shape[-1]), np.float32)
    by_length = sorted(range(len(words)), key=lambda row: len(pieces[row]))
    with progress("Computing word vectors", len(words)) as advance:
        for _, group in groupby(by_length, lambda row: len(pieces[row])):  # so that no batch needs padding
            rows = list(group)
            for batch in (rows[first : first + BATCH] for first in range(0, len(rows), BATCH)):
                ids = np.array([pieces[row] for row in batch], np.int64)
                inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
                vectors[batch] = session.run(None, inputs)[0].mean(axis=1)
                advance(len(batch))
    return unit_rows(vectors).astype(np.float16)


@cache
def _encoder() -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    model, vocabulary = (_download(name, checksum) for name, checksum in ENCODER_FILES.items())
    tokenizer = Tokenizer.from_file(str(vocabulary))
    tokenizer.no_padding()
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return tokenizer, onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _download(name: str, checksum: str) -> Path:
    path = cache_folder() / "downloads" / Path(ENCODER).name / name

    def intact() -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == checksum

    if not intact():
        from huggingface_hub import hf_hub_download

        log.info(f"Fetching {name} of the word encoder ({ENCODER}) from Hugging Face, once.")
        advice = f"Connect to the internet, copy the file to {path}, or learn without it by --no-vectors."
        try:
            folder = path.parents[name.count("/")]
            hf_hub_download(ENCODER, name, revision=ENCODER_REVISION, local_dir=folder, force_download=True)
        except Exception as error:  # The client raises its own errors and its HTTP library's.
            raise LexbootError(f"Cannot download {name} of {ENCODER} ({type(error).__name__}). {advice}") from error
        if not intact():
            raise LexbootError(f"The download of {name} of {ENCODER} has the wrong checksum. {advice}")
    return path
