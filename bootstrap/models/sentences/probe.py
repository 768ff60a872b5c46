"""A linear probe on a frozen encoder: labels teach it in seconds, and it needs no PyTorch."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bootstrap.vectors.transformer import open_transformer
from patterns.corpus import Corpus, Floats, Ints, Mask
from patterns.languages import Language

MOST_PIECES = 126  # of a sentence, between the marks that open and close it


class Probe(NamedTuple):
    """Weights for the mean and for the maximum, over a sentence's pieces, of the middle and the last layer."""

    of_mean: Floats
    of_maximum: Floats

    def weigh(self, corpus: Corpus, language: Language, kept: Mask) -> tuple[Floats, Floats]:
        """Each sentence's log odds, and each token's part in them."""

        def pool(states: Floats) -> Floats:
            parts = np.zeros((len(states), MOST_PIECES + 2))
            parts[:, : states.shape[1]] = (states * self.of_mean).sum(axis=2) / states.shape[1]
            np.add.at(
                parts, (np.arange(len(states))[:, None], states.argmax(axis=1)), states.max(axis=1) * self.of_maximum
            )
            return parts

        parts, tokens = _encode(corpus, language, kept, pool)
        return parts.sum(axis=1), np.bincount(tokens[tokens >= 0], parts[tokens >= 0], len(corpus)).astype(float)


def probe_features(corpus: Corpus, language: Language) -> Floats:
    """A row for each sentence, in the order of a `Probe`'s weights."""
    return _encode(
        corpus,
        language,
        np.ones(len(corpus), bool),
        lambda states: np.hstack([states.mean(axis=1), states.max(axis=1)]),
    )[0]


def _encode(corpus: Corpus, language: Language, kept: Mask, pool: Callable[[Floats], Floats]) -> tuple[Floats, Ints]:
    """The pooled rows, and the token of each of their pieces. The encoder reads the tokens, and so sees no markup."""
    model, forms = open_transformer(language.encoder), corpus.form.tolist()
    (opening, closing), pieces = model.pieces([""])[0], model.pieces(corpus.strings, marks=False)
    texts, owners = [[opening] for _ in range(corpus.n_sentences)], np.full((corpus.n_sentences, MOST_PIECES + 2), -1)
    for token, sentence in zip(np.flatnonzero(kept).tolist(), corpus.sentence_of_token[kept].tolist(), strict=True):
        text = texts[sentence]
        own = pieces[forms[token]][: MOST_PIECES + 1 - len(text)]
        owners[sentence, len(text) : len(text) + len(own)] = token
        text += own
    texts = [[*text, closing] for text in texts]
    return model.encode(texts, lambda *layers: pool(np.concatenate(layers, axis=2)), "Reading the sentences"), owners
