"""spaCy's networks, run by ONNX Runtime on a whole batch. spaCy still keeps the parser's states and makes its moves."""

from collections.abc import Callable, Mapping
from importlib.util import find_spec
from typing import Any

import numpy as np
from thinc.api import NumpyOps

from patterns.corpus import Floats, Ints
from patterns.runtime.cache import cache_folder, cached_arrays
from patterns.runtime.onnx_runtime import open_session

SLAB = 256  # Rows. A slab and its products stay within the processor's cache.
CLASSIFIERS = {"tagger", "morphologizer", "lemmatizer"}


def has_usual_design(nlp: Any, classifiers: Mapping[str, Any]) -> bool:
    """Whether it embeds each word on its own, and has one window encoder for all its parts."""
    models = {name: settings.get("model") or {} for name, settings in nlp.config["components"].items()}
    encoder, parser = models.get("tok2vec", {}), models["parser"]
    return bool(
        encoder.get("embed", {}).get("@architectures") == "spacy.MultiHashEmbed.v2"
        and encoder["encode"]["@architectures"] == "spacy.MaxoutWindowEncoder.v2"
        and encoder["encode"]["window_size"] == 1
        and parser["@architectures"] == "spacy.TransitionBasedParser.v2"
        and parser["use_upper"]
        and parser["maxout_pieces"] > 1
        and "Listener" in parser["tok2vec"]["@architectures"]
        and classifiers.keys() <= CLASSIFIERS
        and all(models[name]["tok2vec"] == parser["tok2vec"] for name in classifiers)
        and find_spec("onnxruntime")
    )


class _SteadyOps(NumpyOps):
    """On some processors BLAS rounds a row by its place in the batch, so a tree could depend on the text before it."""

    def __init__(self, product: Any) -> None:
        super().__init__()
        self.product = product

    def gemm(self, x: Any, y: Any, out: Any = None, trans1: bool = False, trans2: bool = False) -> Any:
        assert trans2 and not trans1 and out is None
        rows = x if len(x) > 1 else x.repeat(2, axis=0)  # A single row would take another kernel.
        return self.product.run(None, {"rows": rows, "weights": y})[0][: len(x)]


class Networks:
    def __init__(self, nlp: Any, classifiers: Mapping[str, Any], name: str, sample: Callable[[], Floats]) -> None:
        """The graphs are cached under the name. `sample` gives embedded words, from which they get their ranges."""

        def convert() -> dict[str, Any]:
            from patterns.parsers.graphs import parser_graphs

            return {key: np.frombuffer(own, np.uint8) for key, own in parser_graphs(nlp, classifiers, sample()).items()}

        stored = cached_arrays(cache_folder() / "downloads" / f"{name}.npz", convert)
        self.tokens, self.moves, product = (
            open_session(stored[key].tobytes()) for key in ("tokens", "moves", "product")
        )
        for layer in nlp.get_pipe("tok2vec").model.get_ref("embed").walk():
            layer.ops = _SteadyOps(product)
        self.parser, self.names = nlp.get_pipe("parser"), list(classifiers)
        self.reach, self.width = (nlp.config["components"]["tok2vec"]["model"]["encode"][n] for n in ("depth", "width"))

    def __call__(self, docs: list[Any], table: Floats, words: Ints) -> dict[str, Ints]:
        """Set the heads and relations, and return each classifier's labels. `words` index a table of embeddings."""
        # As in spaCy, blank rows keep each text out of its neighbours' windows.
        rows = np.arange(len(words)) + self.reach * np.repeat(np.arange(len(docs)), [len(doc) for doc in docs])
        padded = np.full(rows[-1] + 1 + 2 * self.reach, -1)
        padded[rows + self.reach] = words
        slabs = []
        for first in range(0, rows[-1] + 1, SLAB):
            own = padded[first : first + SLAB + 2 * self.reach]
            embedded = table.take(own, axis=0)
            embedded[own < 0] = 0
            *scores, vectors = self.tokens.run(None, {"embedded": embedded})
            slabs.append([*(labels.argmax(axis=1) for labels in scores), vectors])
        *labels, vectors = (np.concatenate(column)[rows] for column in zip(*slabs, strict=True))
        self._parse(docs, np.vstack([vectors, np.full_like(vectors[:1], 128)]))
        return dict(zip(self.names, labels, strict=True))

    def _parse(self, docs: list[Any], vectors: Ints) -> None:
        parser, shortest = self.parser, min(docs, key=len)
        shortest.tensor = np.zeros((len(shortest), self.width), np.float32)
        context_of = parser.model.predict([shortest]).get_token_ids
        states = unfinished = parser.moves.init_batch(docs)
        while unfinished:
            [scores] = self.moves.run(None, {"vectors": vectors, "context": context_of(unfinished)})
            unfinished = parser.transition_states(unfinished, scores)
        parser.set_annotations(docs, states)
