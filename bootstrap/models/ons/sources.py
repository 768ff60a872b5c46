"""Who speaks, or holds the private state: found by rule from the parse."""

import numpy as np

from bootstrap.models.ons.tokens import Tokens
from patterns.corpus import Ints

IN_NOUN_PHRASE = ("det", "det:predet", "amod", "compound", "nummod", "flat", "nmod", "nmod:poss", "conj")
DEEPEST_PHRASE = 6  # dependency links below a source's head


def source_heads(tokens: Tokens) -> Ints:
    """For each token, the head of its source if it were an on, or -1."""
    s, head, language = tokens.syntax, tokens.head, tokens.language

    def after(*prepositions: str) -> Ints:
        return s.child(s.has("nmod", "obl") & s.lemma_in(*prepositions)[s.preposition[0]])

    quoted = s.governs(s.has("case", "mark") & s.lemma_in(language.role_preposition)) & s.present_participle
    # "was told" names the hearer, whereas "is worried that" and "is opposed to" name the source.
    stative = s.copular | s.lemma_in(*language.attitude_prepositions)[tokens.at(1)] & ~s.governs(s.has("xcomp"))
    of_predicate = _first(
        np.where(quoted, _first(tokens.child("obj")[head], tokens.subject[head]), -1),
        tokens.child("obl:agent"),
        np.where(s.passive & ~stative, -1, tokens.subject),
        np.where(s.has("amod"), head, -1),
    )
    named = s.child(s.has("compound", "amod") & (s.pos("PROPN") | tokens.capitalised))
    of_noun = _first(tokens.child("nmod:poss"), after(*language.source_prepositions), named, after(language.genitive))
    of_noun = _first(of_noun, np.where(s.has("obj"), of_predicate[head], -1))
    of_noun = _first(of_noun, np.where(s.has("conj"), of_noun[head], -1), np.where(s.copular, tokens.subject, -1))
    source = np.where(s.nominal, of_noun, of_predicate)
    cited = np.where(s.has("case"), head, _first(tokens.child("obl", "nmod"), tokens.at(2)))
    source = np.where(tokens.cites, cited, source)
    # "nach Angaben der Polizei", "de acuerdo con el informe"
    named_by = np.where(s.has("fixed"), cited[head], _first(tokens.child("nmod", "nmod:poss", "obl"), source))
    source = np.where(tokens.cites[tokens.at(-1)] & s.pos("NOUN"), named_by, source)
    source = np.where(s.lemma_in(*language.impersonal_speech), tokens.child("obl"), source)
    return np.where(tokens.spelled(*language.expletives)[source] & s.copular, -1, source)


def noun_phrases(tokens: Tokens, source: Ints, on_first: Ints, on_stop: Ints) -> tuple[Ints, Ints]:
    """The first and stop token of each on's source, without clauses and appositions. The first is -1 for none."""
    parts = np.flatnonzero(tokens.syntax.has(*IN_NOUN_PHRASE) & ~tokens.syntax.copular)
    first, last = tokens.all.copy(), tokens.all.copy()
    for _ in range(DEEPEST_PHRASE):
        np.minimum.at(first, tokens.syntax.head[parts], first[parts])
        np.maximum.at(last, tokens.syntax.head[parts], last[parts])
    # A phrase that reaches into its on is cut short, unless its very head is there, as in "voiced their concern".
    start = np.where(source >= on_stop, np.maximum(first[source], on_stop), first[source])
    stop = np.where(source < on_first, np.minimum(last[source] + 1, on_first), last[source] + 1)
    return np.where(source < 0, -1, start), np.where(source < 0, 0, stop)


def _first(*choices: Ints) -> Ints:
    return np.select([choice >= 0 for choice in choices], choices, -1)
