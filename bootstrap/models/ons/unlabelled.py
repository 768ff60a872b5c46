"""The tagger that needs no annotation: how likely each word is to be an on, and how its context moves the odds."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bootstrap.learning.regression import sigmoid
from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.matching import TermMatcher
from bootstrap.models.ons.extent import spans_around
from bootstrap.models.ons.linear import KeyedValues, Linear, Template
from bootstrap.models.ons.sources import source_heads
from bootstrap.models.ons.spans import Spans
from bootstrap.models.ons.tokens import Tokens
from patterns.corpus import Floats, Ints, Mask, hash_rows

CONTENT = ("VERB", "NOUN", "ADJ")
SURE, UNKNOWN, NEVER = 3.0, -2.0, -30.0  # The log odds of a seed, of a word never seen and of a rejected one.
CUE = 0.5  # What each rule of grammar adds to the log odds, or takes away.
EVEN = 2.0  # The summed log odds that give a chance of one half. These constants were chosen on MPQA's doclist.train.
THRESHOLD = 0.35  # the default least confidence of an on
TELLING_PATTERN = 0.35  # A verb joins its object, as in "voiced concern", if this share of its objects are on words.


class Knowledge(NamedTuple):
    """For each token, what the run knows of its word. All but the first are scores from 0 to 1."""

    log_odds: Floats
    speech: Floats
    private_state: Floats
    subjective: Floats


class WordEvidence(NamedTuple):
    known: Knowledge
    source: Ints
    chance: Floats
    """The probability that the token heads an on."""
    pattern_score: Floats
    """Of the patterns that the token triggers, the highest share of ons among what one extracts."""
    spans: Spans
    subjective_log_odds: Floats


@dataclass
class Unlabelled:
    words: KeyedValues
    context: Linear
    needs_clause: KeyedValues
    """What a word's log odds lose without a clause: much for "add", which is speech only with one."""
    patterns: KeyedValues
    phrases: list[str]
    """Phrases that are always ons, such as "according to"."""

    def weigh(self, tokens: Tokens, least: float = THRESHOLD) -> WordEvidence:
        s, known = tokens.syntax, Knowledge(*self.words.look_up(tokens.key).T)
        source = source_heads(tokens)
        rows = np.flatnonzero(s.pos(*CONTENT) | (known.log_odds >= SURE))
        log_odds = np.full(len(tokens.all), NEVER)
        log_odds[rows] = known.log_odds[rows] + CUE * (
            self.context.scores(contexts(tokens, source, rows)) + _cues(tokens, source)[rows]
        )
        log_odds -= self.needs_clause.look_up(tokens.key) * ~has_clause(tokens)
        prepositions = [word for word in tokens.language.attributions if " " not in word]  # "laut" is an adjective too.
        entries = (Entry(text, "", "ADP" if text in prepositions else None) for text in self.phrases)
        phrases = TermMatcher(entries).find(tokens.corpus)
        log_odds[tokens.heads_of(phrases.first, phrases.stop)] = SURE + 2 * CUE
        chance = sigmoid(log_odds - EVEN)

        key, anchor, filler = tokens.patterns
        scores, pattern_score = self.patterns.look_up(key), np.zeros(len(chance), np.float32)
        np.maximum.at(pattern_score, anchor, scores)
        supported = np.zeros(len(chance), bool)
        supported[filler[(scores >= TELLING_PATTERN) & (s.head[filler] == anchor)]] = True
        supported &= s.has("obj") & (known.log_odds[s.head] > NEVER)

        # A private state is subjective. So is speech, when its own word or the rest of its sentence is.
        others = tokens.sentence_sums(known.subjective**2) - known.subjective**2
        subjective = others + 3 * (known.private_state + known.subjective) - 2 * known.speech - 1
        return WordEvidence(
            known, source, chance, pattern_score, spans_around(tokens, chance, least, supported, phrases), subjective
        )


def contexts(tokens: Tokens, source: Ints, rows: Ints) -> list[Template]:
    """What surrounds these tokens, but never the word itself, so that what is learned from seeds holds for others."""
    s, child = tokens.syntax, tokens.child
    lemma, upos, xpos, dep = tokens.lemma, tokens.upos, tokens.xpos, tokens.dep
    phrase, before, after = child("obl", "nmod"), tokens.at(-1), tokens.at(1)
    neighbours = [source, phrase, s.preposition[0][phrase], after, s.particle, child("obj"), child("det")]
    neighbours += [child("amod", "advmod"), child("compound"), child("mark")[child("acl", "ccomp", "xcomp")]]
    templates: list[Template] = [
        (xpos, tokens.frame),
        (xpos, dep),
        (upos[source], dep[source], tokens.frame),
        (lemma[tokens.head], dep),
        (xpos[before], xpos[after]),
        (tokens.quoted, tokens.has_quote, dep),
    ]
    return [
        *((hash_rows(upos[rows], *(column[rows] for column in template)),) for template in templates),
        *((hash_rows(upos[rows], lemma[neighbour[rows]]),) for neighbour in neighbours),
    ]


def has_clause(tokens: Tokens) -> Mask:
    return (tokens.child("ccomp") >= 0) | tokens.syntax.has("parataxis")


def is_personal(tokens: Tokens) -> Mask:
    return tokens.syntax.pos("PROPN") | tokens.capitalised | tokens.syntax.lemma_in(*tokens.language.personal_pronouns)


def _cues(tokens: Tokens, source: Ints) -> Ints:
    """An on has a source, best a person or a name, and often a clause. It is seldom hypothetical, or a modifier."""
    s = tokens.syntax
    hypothetical = (
        s.governs(s.modal | s.lemma_in(*s.language.conditionals)) | s.lemma_in(*s.language.second_person)[source]
    )
    dropped = tokens.has_dropped_subject
    in_favour = [(source >= 0) | dropped, is_personal(tokens)[source] | dropped, tokens.child("ccomp") >= 0]
    return np.sum(in_favour, axis=0) - np.sum([hypothetical, s.has("amod", "compound")], axis=0)
