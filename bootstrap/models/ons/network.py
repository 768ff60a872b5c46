"""The annotated tagger's network: word vectors and grammar, read in both directions through each sentence."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from bootstrap.models.ons.linear import KeyedValues
from bootstrap.models.ons.recurrent import Recurrent
from bootstrap.models.ons.spans import TAGS, tags_of
from bootstrap.models.ons.tokens import FRAME, Tokens
from bootstrap.models.ons.unlabelled import WordEvidence, is_personal
from bootstrap.models.word_keys import hash_strings
from patterns.corpus import Floats, Ints

RELATIONS = hash_strings(
    "root nsubj obj obl nmod nmod:poss ccomp xcomp advcl acl acl:relcl conj amod advmod compound det case mark aux "  # noqa: SIM905
    "aux:pass cop".split()
)
BLOCK = 4096  # about as many tokens as are held at once


@dataclass
class Network:
    words: KeyedValues
    """The words' vectors, already multiplied by the first layer's weights."""
    from_grammar: Floats
    bias: Floats
    recurrent: Recurrent
    output: Floats
    output_bias: Floats

    def scores(self, tokens: Tokens, evidence: WordEvidence) -> Floats:
        """For each token and tag."""
        grammar, starts = grammar_of(tokens, evidence), tokens.corpus.sentence_starts
        word = word_rows(tokens, self.words)
        blocks = np.unique(np.searchsorted(starts, [*range(0, starts[-1], BLOCK), starts[-1]]))
        scores = []
        for first, stop in pairwise(blocks):
            rows = slice(starts[first], starts[stop])
            hidden = np.maximum(grammar[rows] @ self.from_grammar + self.words.values[word[rows]] + self.bias, 0)
            hidden += self.recurrent.run(hidden, np.diff(starts[first : stop + 1]))[0]
            scores.append(hidden @ self.output + self.output_bias)
        return np.vstack(scores)


def word_rows(tokens: Tokens, words: KeyedValues) -> Ints:
    """An unknown form goes by its lemma."""
    rows = words.rows(tokens.form)
    return np.where(rows < 0, words.rows(tokens.lemma), rows)


def grammar_of(tokens: Tokens, evidence: WordEvidence) -> Floats:
    """A row for each token: its place in the parse, and what the label-free tagger makes of it."""
    scores = [evidence.chance, evidence.known.log_odds.clip(-4) / 4, *evidence.known[1:], evidence.pattern_score]
    flags = [tokens.quoted, tokens.has_quote, is_personal(tokens)[evidence.source]]
    choices = [
        (tokens.xpos, hash_strings(tokens.language.common_tags)),
        (tokens.dep, RELATIONS),
        (tokens.way_to_head(3), np.arange(7)),
        (tags_of(evidence.spans, len(tokens.all)), np.arange(len(TAGS))),
    ]
    flags += [column[:, None] == values for column, values in choices]
    flags.append((tokens.frame[:, None] >> np.arange(len(FRAME)) & 1).astype(bool))
    return np.hstack([np.column_stack(scores), np.column_stack(flags)], dtype=np.float32) / 2
