"""A linear-chain conditional random field over the tags of `spans`, and the ons that its probabilities point to."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from bootstrap.models.ons.spans import BEGIN, END, INSIDE, LONGEST_ON, OUTSIDE, SINGLE, TAGS, Spans
from patterns.corpus import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array

CLOSING, OPENING = (
    np.isin(range(len(TAGS)), [OUTSIDE, SINGLE, END]),
    np.isin(range(len(TAGS)), [OUTSIDE, SINGLE, BEGIN]),
)
ALLOWED = np.equal.outer(CLOSING, OPENING)
NEGLIGIBLE = 0.004  # Spans less likely than this are dropped, which keeps the search small.
SURE_SINGLE = 0.4  # A lone word less likely than this costs more one-word F than it gains.
TOUCHING_WORTH, SINGLE_WORTH = 4, 2  # Weights of overlapping an on and of being a one-word on. An exact match has 1.
ITERATIONS = 80  # of L-BFGS, at most


class Lattice(NamedTuple):
    """Forward-backward, scaled so that a run of tags has the probability alpha × steps × beta."""

    alpha: Floats
    beta: Floats
    emissions: Floats
    transitions: Floats
    log_partition: float


def forward_backward(scores: Floats, transitions: Floats, sentence_starts: Ints) -> Lattice:
    """All sentences move together, one position at a time."""
    top = scores.max(axis=1, keepdims=True)
    emissions, steps = np.exp((scores - top).clip(-40), dtype=np.float64), np.exp(transitions) * ALLOWED
    emissions[sentence_starts[:-1]] *= OPENING
    emissions[sentence_starts[1:] - 1] *= CLOSING
    position = np.arange(len(scores)) - np.repeat(sentence_starts[:-1], np.diff(sentence_starts))
    columns = np.split(np.argsort(position, kind="stable"), np.bincount(position).cumsum()[:-1])

    alpha, beta, scale = np.empty_like(emissions), np.ones_like(emissions), np.ones((len(scores), 1))
    for place, tokens in enumerate(columns):
        reached = emissions[tokens] * (alpha[tokens - 1] @ steps if place else 1)
        scale[tokens] = reached.sum(axis=1, keepdims=True)
        alpha[tokens] = reached / scale[tokens]
    emissions /= scale
    for tokens in columns[:0:-1]:
        beta[tokens - 1] = (emissions[tokens] * beta[tokens]) @ steps.T
    return Lattice(alpha, beta, emissions, steps, np.log(scale).sum() + top.sum(dtype=np.float64))


def fit(features: "csr_array", tags: Ints, sentence_starts: Ints, penalty: float) -> tuple[Floats, Floats]:
    """The weights and transitions of greatest likelihood, with an L2 penalty."""
    from scipy.optimize import minimize

    n = len(TAGS)
    gold = np.eye(n)[tags]
    later = np.setdiff1d(np.arange(len(tags)), sentence_starts)
    gold_steps = gold[later - 1].T @ gold[later]
    # Frequent features take smaller steps, which cuts the iterations several times over.
    step = np.append(features.sum(axis=0), [len(tags) / n] * n)[:, None]
    step = (step / 50 + penalty) ** -0.5

    def loss(flat: Floats) -> tuple[float, Floats]:
        both = flat.reshape(-1, n) * step
        weights, transitions = both[:-n], both[-n:]
        scores = features @ weights.astype(np.float32)
        alpha, beta, emissions, steps, log_partition = forward_backward(scores, transitions, sentence_starts)
        expected_steps = steps * (alpha[later - 1].T @ (emissions * beta)[later])
        gradient = np.vstack([features.T @ (alpha * beta - gold).astype(np.float32), expected_steps - gold_steps])
        value = log_partition - (scores * gold).sum() - (transitions * gold_steps).sum() + penalty / 2 * (both**2).sum()
        return value, ((gradient + penalty * both) * step).ravel()

    best = minimize(
        loss, np.zeros(step.size * n), jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS, "maxcor": 5}
    )
    both = best.x.reshape(-1, n) * step
    return both[:-n], both[-n:]


def candidate_spans(lattice: Lattice) -> Spans:
    """Each span that may be an on, with the probability that it is exactly one."""
    alpha, beta, emissions, steps, _ = lattice
    single = alpha[:, SINGLE] * beta[:, SINGLE]
    found = [(np.arange(len(single)), np.arange(len(single)) + 1, single)]
    first = np.flatnonzero(alpha[:, BEGIN] * beta[:, BEGIN] > NEGLIGIBLE)
    reached, tag = alpha[first, BEGIN], BEGIN
    for extra in range(1, LONGEST_ON):
        last = first + extra
        found.append((first, last + 1, reached * steps[tag, END] * emissions[last, END] * beta[last, END]))
        reached, tag = reached * steps[tag, INSIDE] * emissions[last, INSIDE], INSIDE
        goes_on = reached * beta[last, INSIDE] > NEGLIGIBLE
        first, reached = first[goes_on], reached[goes_on]
    spans = Spans(*(np.concatenate(column) for column in zip(*found, strict=True)))
    return spans.where(spans.confidence > NEGLIGIBLE)


def chance_of_touching(lattice: Lattice, spans: Spans) -> Floats:
    """For each span, the probability that any of its tokens lies in an on."""
    alpha, beta, emissions, steps, _ = lattice
    stays_out = np.append(0, np.log(emissions[:, OUTSIDE] * steps[OUTSIDE, OUTSIDE]).cumsum())
    between = np.exp(stays_out[spans.stop] - stays_out[spans.first + 1])
    return 1 - alpha[spans.first, OUTSIDE] * between * beta[spans.stop - 1, OUTSIDE]


def best_spans(candidates: Spans, touching: Floats) -> Spans:
    """The best spans that do not overlap. Each gathers the probability of the rivals that it displaces.

    Where the extent is in doubt, a span that surely holds some of the on beats one slightly likelier to be exact.
    """
    exact, is_single = candidates.confidence, candidates.stop - candidates.first == 1
    worth = exact + TOUCHING_WORTH * touching + SINGLE_WORTH * is_single * (exact - SURE_SINGLE)
    order = np.argsort(-worth, kind="stable")
    owner: dict[int, int] = {}
    chosen: list[list[float]] = []
    for first, stop, probability in zip(*(column[order].tolist() for column in candidates), strict=True):
        if rivals := [owner[token] for token in range(first, stop) if token in owner]:
            chosen[min(rivals)][2] += probability
        else:
            owner |= dict.fromkeys(range(first, stop), len(chosen))
            chosen.append([first, stop, probability])
    return Spans.of(sorted(chosen))
