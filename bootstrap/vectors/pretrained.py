"""Pretrained vectors for words: what each is about, and what kind of thing it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bootstrap.vectors import unit_rows
from bootstrap.vectors.hub import DISTILBERT, MINILM, HubModel, sentence_model
from bootstrap.vectors.static import StaticVectors
from bootstrap.vectors.store import cached_rows
from bootstrap.vectors.transformer import GRAPH_VERSION, open_transformer
from patterns.corpus import Floats
from patterns.languages import ENGLISH, Language
from patterns.runtime.cache import cache_folder, cached_arrays
from patterns.runtime.files import digest

LONGEST_WORD = 24  # pieces
# For each family of words: text after which a masked language model names another of the kind of {}.
KIND_PROMPTS = {
    "NOUN": "{} and [MASK].",
    "ADJ": "{} and [MASK] people",
    "VERB": "to {} and [MASK].",
    "ADV": "{} and [MASK].",
}


@dataclass
class Pretrained:
    """English has encoders of its own. Other languages share one, beside the vectors of their parser's model."""

    language: Language = ENGLISH
    store: bool = True
    """False leaves no trace of the words in the cache."""

    def __call__(self, words: Sequence[str]) -> Floats:
        def compute(new: list[str]) -> Floats:
            model = open_transformer(sentence_model(self.language))
            texts = [own[:LONGEST_WORD] for own in model.pieces(new)]
            return model.encode(texts, lambda _, last: unit_rows(last.mean(axis=1)), "Computing word vectors")

        return self._cached(compute, sentence_model(self.language), "", words)

    def views(self, words: Sequence[str], family: str) -> dict[str, Floats]:
        lower = [word.lower() for word in words]
        if self.language is ENGLISH:
            own, kind = self.prompted(lower, KIND_PROMPTS[family]).swapaxes(0, 1)
            return {"topic": self(lower), "word": own, "kind": kind}
        if not self.language.spacy_model:
            return {"topic": self(words)}
        name = digest(self.language.spacy_model.sha256)
        return {"topic": self(words), "static": cached_rows(name, words, lambda new: self._static(new), self.store)}

    @cached_property
    def _static(self) -> StaticVectors:
        return StaticVectors(self.language)

    def prompted(self, words: Sequence[str], prompt: str) -> Floats:
        """Two unit rows for each word, put at the {} of a prompt: its own state there, and that of the [MASK]."""

        def compute(new: list[str]) -> Floats:
            model = open_transformer(DISTILBERT)
            (opening, closing), (before, after) = model.pieces([""])[0], model.pieces(prompt.split("{}"), marks=False)
            before, after = [opening, *before], [*after, closing]
            mask = after.index(model.pieces(["[MASK]"], marks=False)[0][0]) - len(after)
            own = (pieces[:LONGEST_WORD] or [closing] for pieces in model.pieces(new, marks=False))

            def pool(_: Floats, last: Floats) -> Floats:
                word = last[:, len(before) : -len(after)].mean(axis=1)
                return np.stack([unit_rows(word), unit_rows(last[:, mask])], axis=1)

            return model.encode([[*before, *pieces, *after] for pieces in own], pool, "Asking what kind each word is")

        rows = self._cached(compute, DISTILBERT, prompt, words)
        return rows.reshape(len(rows), 2, rows.shape[1] // 2)

    def everyday_words(self) -> list[str]:
        def compute() -> dict[str, list[str]]:
            if self.language is not ENGLISH:
                return {"words": self._static.frequent_words()}
            pieces = open_transformer(MINILM).tokenizer.get_vocab()
            return {"words": sorted(piece for piece in pieces if piece.isascii() and piece.isalpha())}

        path = cache_folder() / "vectors" / f"everyday-{self.language.code}-{MINILM.revision[:12]}.npz"
        return list(cached_arrays(path, compute)["words"])

    def _cached(
        self, compute: Callable[[list[str]], Floats], model: HubModel, prompt: str, words: Sequence[str]
    ) -> Floats:
        name = digest(GRAPH_VERSION, model.revision, prompt)
        return cached_rows(name, words or ["the"], compute, self.store)[: len(words)]
