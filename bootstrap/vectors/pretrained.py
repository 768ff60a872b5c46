"""Pretrained vectors for words: what each is about, and what kind of thing it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from bootstrap.vectors import unit_rows
from bootstrap.vectors.hub import DISTILBERT, MINILM, HubModel
from bootstrap.vectors.store import cached_rows
from bootstrap.vectors.transformer import GRAPH_VERSION, open_transformer
from patterns.corpus import Floats
from patterns.runtime.cache import cache_folder, cached_arrays
from patterns.runtime.files import digest

LONGEST_WORD = 24  # pieces


@dataclass
class Pretrained:
    store: bool = True
    """False leaves no trace of the words in the cache."""
    sentence_model: HubModel = MINILM
    masked_model: HubModel = DISTILBERT

    def __call__(self, words: Sequence[str]) -> Floats:
        def compute(new: list[str]) -> Floats:
            model = open_transformer(self.sentence_model)
            texts = [own[:LONGEST_WORD] for own in model.pieces(new)]
            return model.encode(texts, lambda _, last: unit_rows(last.mean(axis=1)), "Computing word vectors")

        return self._cached(compute, self.sentence_model, "", words)

    def prompted(self, words: Sequence[str], prompt: str) -> Floats:
        def compute(new: list[str]) -> Floats:
            model = open_transformer(self.masked_model)
            (opening, closing), (before, after) = model.pieces([""])[0], model.pieces(prompt.split("{}"), marks=False)
            before, after = [opening, *before], [*after, closing]
            mask = after.index(model.pieces(["[MASK]"], marks=False)[0][0]) - len(after)
            own = (pieces[:LONGEST_WORD] or [closing] for pieces in model.pieces(new, marks=False))

            def pool(_: Floats, last: Floats) -> Floats:
                word = last[:, len(before) : -len(after)].mean(axis=1)
                return np.stack([unit_rows(word), unit_rows(last[:, mask])], axis=1)

            return model.encode([[*before, *pieces, *after] for pieces in own], pool, "Asking what kind each word is")

        rows = self._cached(compute, self.masked_model, prompt, words)
        return rows.reshape(len(rows), 2, rows.shape[1] // 2)

    def everyday_words(self) -> list[str]:
        def compute() -> dict[str, list[str]]:
            pieces = open_transformer(self.sentence_model).tokenizer.get_vocab()
            return {"words": sorted(piece for piece in pieces if piece.isascii() and piece.isalpha())}

        path = cache_folder() / "vectors" / f"everyday-{self.sentence_model.revision[:12]}.npz"
        return list(cached_arrays(path, compute)["words"])

    def _cached(
        self, compute: Callable[[list[str]], Floats], model: HubModel, prompt: str, words: Sequence[str]
    ) -> Floats:
        name = digest(GRAPH_VERSION, model.revision, prompt)
        return cached_rows(name, words or ["the"], compute, self.store)[: len(words)]
