"""A pretrained encoder, run on the processor by ONNX Runtime. A text's states never depend on the texts beside it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from filelock import FileLock

from patterns.corpus import Floats
from patterns.runtime.cache import cache_folder, cached_arrays
from patterns.runtime.hub import HubModel
from patterns.runtime.onnx_runtime import import_onnxruntime, open_session
from patterns.runtime.progress import log, progress

GRAPH_VERSION = "1"  # Raise it whenever `bert_graph` would give other states.
BATCH_PIECES = 256  # Larger batches fall out of the processor's cache.

Pool = Callable[[Floats, Floats], Floats]
"""From a batch's middle and last states, as text × piece × unit, to a row for each text."""


class Transformer:
    def __init__(self, model: HubModel) -> None:
        from tokenizers import Tokenizer

        import_onnxruntime()  # If it is missing, nothing is downloaded.
        stored = _converted(model)
        self.tokenizer = Tokenizer.from_str(stored["tokenizer"])
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.session = open_session(stored["graph"].tobytes())

    def pieces(self, texts: Sequence[str], marks: bool = True) -> list[list[int]]:
        """`marks` are the pieces that open and close a text."""
        return [own.ids for own in self.tokenizer.encode_batch_fast(list(texts), add_special_tokens=marks)]

    def encode(self, texts: Sequence[Sequence[int]], pool: Pool, task: str, threads: int | None = None) -> Floats:
        """There must be a text at least. Those of one length go together, so nothing is padded."""
        from loky import cpu_count

        by_length = defaultdict(list)
        for number, text in enumerate(texts):
            by_length[len(text)].append(number)
        batches = [
            own[first : first + size]
            for length, own in by_length.items()
            for size in [max(1, BATCH_PIECES // length)]
            for first in range(0, len(own), size)
        ]

        def run(batch: list[int]) -> Floats:
            return pool(*self.session.run(None, {"ids": np.array([texts[n] for n in batch], np.int64)}))

        rows = []
        with progress(task, len(texts)) as advance, ThreadPoolExecutor(threads or cpu_count()) as executor:
            for own in executor.map(run, batches):
                rows.append(own)
                advance(len(own))
        return np.concatenate(rows)[np.argsort(np.concatenate(batches))]


@cache
def open_transformer(model: HubModel) -> Transformer:
    return Transformer(model)


def _converted(model: HubModel) -> dict[str, Any]:
    """Only the graph is kept, which is a third of the download's size."""
    folder = cache_folder() / "downloads"
    folder.mkdir(exist_ok=True)
    path = folder / f"{Path(model.name).name}-{model.revision[:12]}-{GRAPH_VERSION}.npz"

    def convert() -> dict[str, Any]:
        from bootstrap.vectors.bert_graph import bert_graph

        log.info(f"Fetching the encoder {model.name} ({model.megabytes} MB) from Hugging Face, once.")
        with TemporaryDirectory(dir=folder) as scratch:
            model.download(Path(scratch))
            tokenizer = Path(scratch, "tokenizer.json").read_text(encoding="utf-8")
            return {"graph": np.frombuffer(bert_graph(Path(scratch)), np.uint8), "tokenizer": tokenizer}

    with FileLock(f"{path}.lock"):
        return cached_arrays(path, convert)
