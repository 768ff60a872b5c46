"""Pretrained vectors for words: what each is about, and what kind of thing it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from bootstrap.vectors import unit_rows
from bootstrap.vectors.static import StaticVectors
from bootstrap.vectors.store import Memory, cached_rows
from bootstrap.vectors.transformer import GRAPH_VERSION, open_transformer
from patterns.corpus import Floats
from patterns.languages import ENGLISH, Language
from patterns.runtime.cache import cache_folder, cached_arrays
from patterns.runtime.files import digest
from patterns.runtime.hub import HubModel

LONGEST_WORD = 24  # pieces


@dataclass
class Pretrained:
    language: Language = ENGLISH
    memory: Memory | None = field(default=None, repr=False)
    """Takes the place of the disk for new vectors, so that the words leave no trace."""

    def __call__(self, words: Sequence[str]) -> Floats:
        def compute(new: list[str]) -> Floats:
            model = open_transformer(self.language.encoder)
            texts = [own[:LONGEST_WORD] for own in model.pieces(new)]
            return model.encode(texts, lambda _, last: unit_rows(last.mean(axis=1)), "Computing word vectors")

        return self._cached(compute, self.language.encoder, "", words)

    def views(self, words: Sequence[str], family: str) -> dict[str, Floats]:
        if prompts := self.language.kind_prompts:
            own, kind = self.prompted(words, prompts.get(family, prompts["NOUN"])).swapaxes(0, 1)
            if self.language.encoder == self.language.masked_model:  # Its topic would only repeat its word.
                return {"word": own, "kind": kind}
            return {"topic": self(words), "word": own, "kind": kind}
        if not self.language.spacy_model:
            return {"topic": self(words)}
        name = digest(self.language.spacy_model.sha256)
        return {"topic": self(words), "static": cached_rows(name, words, lambda new: self._static(new), self.memory)}

    @cached_property
    def _static(self) -> StaticVectors:
        return StaticVectors(self.language)

    def prompted(self, words: Sequence[str], prompt: str) -> Floats:
        """Two unit rows for each word, put at the {} of a prompt: its own state there, and that of the [MASK]."""
        masked_model = self.language.masked_model
        assert masked_model

        def compute(new: list[str]) -> Floats:
            model = open_transformer(masked_model)
            (opening, closing), (before, after) = model.pieces([""])[0], model.pieces(prompt.split("{}"), marks=False)
            before, after = [opening, *before], [*after, closing]
            mask = after.index(model.pieces(["[MASK]"], marks=False)[0][0]) - len(after)
            own = (pieces[:LONGEST_WORD] or [closing] for pieces in model.pieces(new, marks=False))

            def pool(_: Floats, last: Floats) -> Floats:
                word = last[:, len(before) : -len(after)].mean(axis=1)
                return np.stack([unit_rows(word), unit_rows(last[:, mask])], axis=1)

            return model.encode([[*before, *pieces, *after] for pieces in own], pool, "Asking what kind each word is")

        rows = self._cached(compute, masked_model, prompt, words)
        return rows.reshape(len(rows), 2, rows.shape[1] // 2)

    def everyday_words(self) -> list[str]:
        def compute() -> dict[str, list[str]]:
            if self.language is not ENGLISH:
                return {"words": self._static.frequent_words()}
            pieces = open_transformer(ENGLISH.encoder).tokenizer.get_vocab()
            return {"words": sorted(piece for piece in pieces if piece.isascii() and piece.isalpha())}

        path = cache_folder() / "vectors" / f"everyday-{self.language.code}-{self.language.encoder.revision[:12]}.npz"
        return list(cached_arrays(path, compute)["words"])

    def _cached(
        self, compute: Callable[[list[str]], Floats], model: HubModel, prompt: str, words: Sequence[str]
    ) -> Floats:
        name = digest(GRAPH_VERSION, model.revision, prompt)
        return cached_rows(name, words or ["the"], compute, self.memory)[: len(words)]
