"""A spaCy model's word vectors, read as its words are met. Reading all would take longer than a short text."""

from typing import Any

import numpy as np
import srsly
from spacy.vectors import Vectors

from patterns.corpus import Ints
from patterns.runtime.cache import cache_folder, cached_arrays


class LazyVectors:
    def __init__(self, nlp: Any, name: str) -> None:
        """For a model that was loaded without its vectors. Their rows are cached under the name."""
        folder = nlp.path / "vocab"

        def convert() -> dict[str, Any]:
            table = np.array(sorted(srsly.read_msgpack(folder / "key2row").items()), np.uint64).reshape(-1, 2)
            return {"keys": table[:, 0], "rows": table[:, 1].astype(np.int32)}

        stored = cached_arrays(cache_folder() / "downloads" / f"{name}-vectors.npz", convert)
        self.keys, self.rows = stored["keys"], stored["rows"]
        if len(self.keys):
            nlp.vocab.vectors = Vectors(
                data=np.load(folder / "vectors", mmap_mode="r"), name=nlp.meta["vectors"]["name"]
            )
        else:  # Floret's have no table.
            nlp.vocab.vectors.from_disk(folder, exclude=["strings"])
        self.known = nlp.vocab.vectors.key2row

    def read(self, words: Ints) -> None:
        places = np.searchsorted(self.keys, words)  # An unknown word gives its neighbour, which does no harm.
        places = places[places < len(self.keys)]
        self.known.update(zip(self.keys[places].tolist(), self.rows[places].tolist(), strict=True))
