"""From the head word of an on to its whole span, by grammar alone."""

import numpy as np

from bootstrap.lexicon.matching import TermMatches
from bootstrap.models.ons.spans import LONGEST_ON, Spans
from bootstrap.models.ons.tokens import Tokens
from patterns.corpus import Floats, Ints, Mask

NEAR = 3  # tokens; how far apart the parts of one on may lie


def spans_around(tokens: Tokens, chance: Floats, least: float, supported: Mask, phrases: TermMatches) -> Spans:
    """`supported` marks the nouns whose verb is only there to carry them."""
    s, own = tokens.syntax, tokens.all
    first, last = _own_extent(tokens)
    in_phrase = tokens.heads_of(phrases.first, phrases.stop)
    np.minimum.at(first, in_phrase, phrases.first)
    np.maximum.at(last, in_phrase, phrases.stop - 1)
    is_head = chance >= least
    close = (s.head < own) & (first - last[s.head] <= NEAR)
    # "refused to comment" is one on, and so is "voiced concern".
    joins = is_head & close & (supported | (s.has("xcomp") & is_head[s.head] & (first == last[s.head] + 1)))
    first = np.where(joins, first[s.head], first)

    spans: list[list[float]] = []
    heads = np.flatnonzero(is_head)
    heads = heads[np.argsort(first[heads], kind="stable")]
    for start, stop, p in zip(first[heads].tolist(), (last[heads] + 1).tolist(), chance[heads].tolist(), strict=True):
        if not spans or start >= spans[-1][1]:
            spans.append([start, stop, p])
        elif stop - spans[-1][0] <= LONGEST_ON:
            spans[-1][1:] = max(stop, spans[-1][1]), max(p, spans[-1][2])
    return Spans.of(spans)


def _own_extent(tokens: Tokens) -> tuple[Ints, Ints]:
    """A predicate takes its auxiliaries, negation and particle, and a noun its adjectives."""
    s, own = tokens.syntax, tokens.all
    helper = (
        s.has("aux", "aux:pass", "cop") | (s.has("mark") & s.having("PartType=Inf")) | s.lemma_in(*s.language.negators)
    )
    opens = np.where(
        s.pos("NOUN")[s.head],
        s.has("amod") & ~tokens.capitalised | s.lemma_in(*s.language.negative_determiners),
        helper,
    )
    first, unbroken = own, np.ones(len(own), bool)
    for distance in range(1, NEAR + 2):
        before = tokens.at(-distance)
        unbroken &= (s.head[before] == own) & (opens | s.has("advmod"))[before]
        first = np.where(unbroken & opens[before], before, first)
    return first, np.where(s.particle == own + 1, s.particle, own)
