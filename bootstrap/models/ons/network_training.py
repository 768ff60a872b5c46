"""Training the tagger's network."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.special import expit, softmax

from bootstrap.models.batching import by_length
from bootstrap.models.ons.gold import Gold
from bootstrap.models.ons.linear import KeyedValues
from bootstrap.models.ons.network import Network, grammar_of, word_rows
from bootstrap.models.ons.recurrent import Recurrent
from bootstrap.models.ons.spans import TAGS
from bootstrap.models.ons.tokens import Tokens
from bootstrap.models.ons.unlabelled import WordEvidence
from patterns.corpus import Floats, Ints, Mask, ranges
from patterns.runtime.progress import progress

# These were tuned on a held-out quarter of MPQA's doclist.train.
WIDTH, BATCH = 160, 32  # hidden units; sentences
EPOCHS, FEWEST_STEPS, WARM_UP = 24, 500, 100  # A small set still gets 500 steps. The rate rises over the first 100.
MOST_STEPS = 7000  # A large set needs fewer passes.
LEARNING_RATE, DECAY = 0.004, 0.1  # AdamW's rate and weight decay
INPUT_DROPOUT, DROPOUT = 0.5, 0.35  # the shares dropped of the inputs and of the hidden units
SIDE_WEIGHT = 0.4  # of the losses on sources and expressions, where the loss on tags has 1


def learn_network(tokens: Tokens, evidence: WordEvidence, gold: Gold, vectors: KeyedValues) -> Network:
    """It also learns to find sources and subjective expressions, only because that sharpens its view of ons."""
    random, starts = np.random.default_rng(0), tokens.corpus.sentence_starts
    points, word, grammar = vectors.values.astype(np.float32), word_rows(tokens, vectors), grammar_of(tokens, evidence)
    wanted = np.column_stack([np.eye(len(TAGS), dtype=bool)[gold.tags], gold.in_source, gold.in_expression])
    first, bias = _layer(points.shape[1] + grammar.shape[1], WIDTH, random)
    output, output_bias = _layer(WIDTH, wanted.shape[1], random)
    recurrent = Recurrent.untrained(WIDTH, random)
    optimizer = _AdamW([first, bias, *vars(recurrent).values(), output, output_bias])

    lengths = np.diff(starts)
    steps = min(max(FEWEST_STEPS, EPOCHS * math.ceil(len(lengths) / BATCH)), MOST_STEPS)
    with progress("Training the tagger's network", steps) as advance:
        for step, batch in zip(range(steps), _endless_batches(lengths, random), strict=False):
            rows = ranges(starts[batch], lengths[batch])
            inputs = np.hstack([points[word[rows]], grammar[rows]])
            inputs *= _dropout(inputs.shape, INPUT_DROPOUT, random)
            hidden = np.maximum(inputs @ first + bias, 0)
            kept, kept_on_top = _dropout((2, *hidden.shape), DROPOUT, random)
            context, backward = recurrent.run(hidden * kept, lengths[batch])
            top = (hidden + context) * kept_on_top

            errors = _errors(top @ output + output_bias, wanted[rows])
            d_top = errors @ output.T * kept_on_top
            d_kept, d_recurrent = backward(d_top)
            d_hidden = (d_top + d_kept * kept) * (hidden > 0)
            optimizer.step(
                [inputs.T @ d_hidden, d_hidden.sum(0), *vars(d_recurrent).values(), top.T @ errors, errors.sum(0)],
                LEARNING_RATE * min((step + 1) / WARM_UP, 1 - step / steps),
            )
            advance(1)

    from_word, from_grammar = np.split(first, [points.shape[1]])
    words = KeyedValues(vectors.keys, (points @ from_word).astype(np.float16))
    return Network(words, from_grammar, bias, recurrent, output[:, : len(TAGS)], output_bias[: len(TAGS)])


class _AdamW:
    """Changes the weights in place. It is written here because scikit-learn's Adam is private."""

    def __init__(self, weights: Sequence[Floats]) -> None:
        self.state = [(weight, np.zeros_like(weight), np.zeros_like(weight)) for weight in weights]
        self.steps = 0

    def step(self, gradients: Sequence[Floats], rate: float) -> None:
        self.steps += 1
        unbiased = math.sqrt(1 - 0.999**self.steps) / (1 - 0.9**self.steps)
        for (weight, mean, square), gradient in zip(self.state, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            weight -= rate * (unbiased * mean / (np.sqrt(square) + 1e-8) + DECAY * weight)


def _layer(inputs: int, outputs: int, random: np.random.Generator) -> tuple[Floats, Floats]:
    return random.uniform(-1, 1, (inputs, outputs)).astype(np.float32) / inputs**0.5, np.zeros(outputs, np.float32)


def _endless_batches(lengths: Ints, random: np.random.Generator) -> Iterator[Ints]:
    while True:
        yield from by_length(lengths, BATCH, random, jitter=0.2)


def _dropout(shape: tuple[int, ...], share: float, random: np.random.Generator) -> Floats:
    return (random.integers(0, 256, shape, np.uint8) >= round(256 * share)) / np.float32(1 - share)


def _errors(scores: Floats, wanted: Mask) -> Floats:
    """The gradient of the cross-entropy: of one choice among the tags, and of each side task's yes or no."""
    errors = np.hstack([softmax(scores[:, : len(TAGS)], axis=1), expit(scores[:, len(TAGS) :])]) - wanted
    errors[:, len(TAGS) :] *= SIDE_WEIGHT
    return errors
