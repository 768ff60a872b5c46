"""spaCy's window encoder, computed from the model's own weights on flat arrays.

It is the same arithmetic as `spacy.MaxoutWindowEncoder.v2`, several times faster: each layer is one BLAS call on a
slab that fits the processor's cache, and nothing is kept for training.
"""

from typing import Any

import numpy as np

from patterns.corpus import Floats, Ints

SLAB = 384  # Rows. With 96 columns, a slab and its products stay within a 512 KB cache.


class WindowEncoder:
    def __init__(self, encoder: Any) -> None:
        self.layers = []
        for residual in encoder.layers[0].layers:
            maxout, norm = (next(n for n in residual.walk() if n.name == name) for name in ("maxout", "layernorm"))
            # As (piece, output, input), so that maxout is a plain maximum over the first axis.
            weights = np.ascontiguousarray(maxout.get_param("W").transpose(1, 0, 2))
            weights = np.concatenate([weights, maxout.get_param("b").T[:, :, None]], axis=2)
            self.layers.append((weights, norm.get_param("G")[:, None], norm.get_param("b")[:, None]))

    @staticmethod
    def suits(config: dict[str, Any]) -> bool:
        """Whether a tok2vec model embeds each word on its own, and then encodes as this class does."""
        return (
            config.get("embed", {}).get("@architectures") == "spacy.MultiHashEmbed.v2"
            and config["encode"]["@architectures"] == "spacy.MaxoutWindowEncoder.v2"
            and config["encode"]["window_size"] == 1
        )

    def __call__(self, embedded: Floats, lengths: Ints) -> Floats:
        # As in spaCy, blank rows keep each text out of its neighbours' windows.
        reach = len(self.layers)
        rows = np.arange(len(embedded)) + reach * np.repeat(np.arange(len(lengths)), lengths)
        n_slabs = -(-(len(embedded) + reach * len(lengths)) // SLAB)
        padded = np.zeros((n_slabs * SLAB + 2 * reach, embedded.shape[1]), np.float32)
        padded[rows + reach] = embedded
        encoded = np.empty_like(padded)
        for first in range(0, n_slabs * SLAB, SLAB):
            encoded[first : first + SLAB] = self._encode(padded[first : first + SLAB + 2 * reach].T).T
        return encoded[rows]

    def _encode(self, tokens: Floats) -> Floats:
        """A column a token. Each layer uses up one column of context at either end."""
        width = len(tokens)
        for weights, gain, shift in self.layers:
            window = np.empty((3 * width + 1, tokens.shape[1] - 2), np.float32)
            np.concatenate([tokens[:, :-2], tokens[:, 1:-1], tokens[:, 2:]], out=window[:-1])
            window[-1] = 1  # multiplies the bias
            tokens = (weights.reshape(-1, len(window)) @ window).reshape(len(weights), width, -1).max(axis=0)
            tokens -= tokens.sum(axis=0) / width
            tokens *= (np.einsum("ij,ij->j", tokens, tokens) / width + 1e-8) ** -0.5
            tokens *= gain
            tokens += shift
            tokens += window[width : 2 * width]
        return tokens


def best_labels(vectors: Floats, weights: Floats, bias: Floats) -> Ints:
    """A linear layer's choice for each row. A lemmatizer has thousands of labels, so this too goes by slabs."""
    slabs = (vectors[first : first + SLAB] for first in range(0, len(vectors), SLAB))
    return np.concatenate([(slab @ weights.T + bias).argmax(axis=1) for slab in slabs])
