"""The annotated tagger's network: word vectors and grammar, read in both directions through each sentence."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from bootstrap.ons.linear import Table
from bootstrap.ons.recurrent import Recurrent
from bootstrap.ons.spans import TAGS, tags_of
from bootstrap.ons.tokens import FRAME, Tokens
from bootstrap.ons.unlabelled import Reading, has_personal_source
from bootstrap.word_keys import hash_strings
from patterns.corpus import Floats, Ints

XPOS = hash_strings("NN NNS NNP JJ RB VB VBD VBG VBN VBP VBZ MD TO IN DT PRP PRP$ CC RP , . `` ''".split())  # noqa: SIM905
RELATIONS = hash_strings(
    "root nsubj obj obl nmod nmod:poss ccomp xcomp advcl acl acl:relcl conj amod advmod compound det case mark aux "  # noqa: SIM905
    "aux:pass cop".split()
)
BLOCK = 4096  # about as many tokens as are held at once


@dataclass
class Network:
    words: Table
    """Their vectors, already multiplied by the first layer's weights."""
    from_grammar: Floats
    bias: Floats
    recurrent: Recurrent
    output: Floats
    output_bias: Floats

    def scores(self, tokens: Tokens, reading: Reading) -> Floats:
        """For each token and tag."""
        grammar, starts = grammar_of(tokens, reading), tokens.corpus.sentence_starts
        word = word_rows(tokens, self.words)
        blocks = np.unique(np.searchsorted(starts, [*range(0, starts[-1], BLOCK), starts[-1]]))
        scores = []
        for first, stop in pairwise(blocks):
            rows = slice(starts[first], starts[stop])
            hidden = np.maximum(grammar[rows] @ self.from_grammar + self.words.values[word[rows]] + self.bias, 0)
            hidden += self.recurrent.run(hidden, np.diff(starts[first : stop + 1]))[0]
            scores.append(hidden @ self.output + self.output_bias)
        return np.vstack(scores)


def word_rows(tokens: Tokens, words: Table) -> Ints:
    """An unknown form goes by its lemma."""
    rows = words.rows(tokens.form)
    return np.where(rows < 0, words.rows(tokens.lemma), rows)


def grammar_of(tokens: Tokens, reading: Reading) -> Floats:
    """A row for each token: its place in the parse, and what the label-free tagger makes of it."""
    grades = [reading.chance, reading.known.log_odds.clip(-4) / 4, *reading.known[1:], reading.pattern_grade]
    flags = [tokens.quoted, tokens.has_quote, has_personal_source(tokens)]
    choices = [
        (tokens.xpos, XPOS),
        (tokens.dep, RELATIONS),
        (tokens.way_to_head(3), np.arange(7)),
        (tags_of(reading.spans, len(tokens.all)), np.arange(len(TAGS))),
    ]
    flags += [column[:, None] == values for column, values in choices]
    flags.append((tokens.frame[:, None] >> np.arange(len(FRAME)) & 1).astype(bool))
    return np.hstack([np.column_stack(grades), np.column_stack(flags)], dtype=np.float32) / 2
