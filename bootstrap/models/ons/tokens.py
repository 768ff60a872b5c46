"""A corpus's tokens as hashed columns, which mean the same in every batch of text."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from bootstrap.models.word_keys import hash_strings
from patterns.corpus import Corpus, Floats, Ints, Mask, hash_rows
from patterns.languages import Language
from patterns.templates import extract
from patterns.templates.quotations import quoted
from patterns.templates.syntax import Syntax

FRAME = ("nsubj", "nsubj:pass", "obj", "ccomp", "xcomp", "cop", "nmod:poss", "acl", "obl:agent")


class PatternMatches(NamedTuple):
    """A row for each match of an extraction pattern."""

    key: Ints
    anchor: Ints
    filler: Ints


class Tokens:
    """As in `Syntax`, each array has one more entry at the end, so that -1 stands for no token."""

    def __init__(self, corpus: Corpus, language: Language) -> None:
        self.corpus, self.language, self.syntax = corpus, language, Syntax(corpus, language)
        hashes = hash_strings(corpus.strings)
        self.form, self.lemma, self.upos, self.xpos, self.dep = (
            np.append(hashes[column], np.uint64(0))
            for column in (corpus.form, corpus.lemma, corpus.upos, corpus.xpos, corpus.dep)
        )
        self.key = hash_rows(self.lemma, self.upos)
        self.all = self.syntax.tokens
        self.head = np.where(self.syntax.head == self.all, -1, self.syntax.head)
        self.sentence = np.append(corpus.sentence_of_token, -1)

    def at(self, offset: int) -> Ints:
        """Each token's neighbour, within its sentence."""
        there = (self.all + offset).clip(0, len(self.corpus))
        return np.where((self.sentence[there] == self.sentence) & (there == self.all + offset), self.all[there], -1)

    def way_to_head(self, reach: int) -> Ints:
        """From 0, for a head `reach` or more tokens back, to twice `reach`."""
        return (self.syntax.head - self.all).clip(-reach, reach) + reach

    def child(self, *relations: str) -> Ints:
        return self.syntax.child(self.syntax.has(*relations))

    def spelled(self, *forms: str) -> Mask:
        return np.isin(self.form, hash_strings(forms))

    @cached_property
    def cites(self) -> Mask:
        """The first words of "according to" and its like."""
        found = np.zeros(len(self.all), bool)
        for first, *rest in map(str.split, self.language.attributions):
            following = [self.spelled(word)[self.at(place)] for place, word in enumerate(rest, 1)]
            found |= self.spelled(first) & np.logical_and.reduce(following or [self.syntax.has("case")])
        return found

    @cached_property
    def reported_clauses(self) -> list[int]:
        """The heads of the clauses whose mood says that they are someone else's words."""
        s, mood = self.syntax, self.language.reported_mood
        verbs, helps = s.having(*mood) & bool(mood), s.has("aux", "aux:pass", "cop")
        return np.flatnonzero((verbs & ~helps) | s.governs(verbs & helps)).tolist()

    @cached_property
    def has_dropped_subject(self) -> Mask:
        """Verbs in the third person whose subject is understood: "Dijo que no"."""
        s, third = self.syntax, self.syntax.having("Person=3")
        is_third = (third & s.having("VerbForm=Fin")) | s.governs(third & s.has("aux"))
        impersonal = s.passive | s.governs(s.has("csubj", "expl:pass")) | s.has("acl", "acl:relcl")
        return is_third & s.pos("VERB") & (self.subject < 0) & ~impersonal & self.language.drops_subjects

    @cached_property
    def capitalised(self) -> Mask:
        """Capitalised, and not merely for opening a sentence or for being a noun."""
        upper = np.array([string[:1].isupper() for string in self.corpus.strings], bool)
        is_noun = self.syntax.pos("NOUN") & self.language.capitalises_nouns
        return np.append(upper[self.corpus.form], False) & (self.at(-1) >= 0) & ~is_noun

    @cached_property
    def subject(self) -> Ints:
        """The token's own subject, or the one that it takes over from the clause or noun that it hangs from."""
        s = self.syntax
        subject = self.child("nsubj", "nsubj:pass")
        relative = s.has("acl:relcl") & (s.wh_word & s.pos("PRON", "DET") & ~s.having("Poss=Yes"))[subject]
        subject = np.where(
            relative | (s.has("acl") & (subject < 0) & (s.present_participle | s.past_participle)), self.head, subject
        )
        controller = np.where(s.has("xcomp"), self.child("obj", "iobj")[self.head], -1)
        subject = np.where(subject < 0, controller, subject)
        borrows = s.has("conj", "xcomp", "advcl", "parataxis") & s.pos("VERB", "ADJ", "AUX")
        if self.language.drops_subjects:  # A finite verb with no subject has dropped its own.
            borrows &= ~s.finite | s.has("conj")
        for _ in range(3):
            subject = np.where((subject < 0) & borrows, subject[self.head], subject)
        return subject

    @cached_property
    def quoted(self) -> Mask:
        return np.append(quoted(self.corpus, self.language), False)

    @cached_property
    def has_quote(self) -> Mask:
        """In a sentence with a quotation mark, or within a longer quotation."""
        return np.isin(self.sentence, self.sentence[self.quoted | self.spelled(*self.language.quotation_marks)])

    @cached_property
    def frame(self) -> Ints:
        """Which kinds of argument the token has, as bits."""
        return sum(
            (self.syntax.governs(self.syntax.has(kind)).astype(np.int16) << bit for bit, kind in enumerate(FRAME)),
            np.zeros(len(self.all), np.int16),
        )

    @cached_property
    def patterns(self) -> PatternMatches:
        found = extract(self.syntax)
        return PatternMatches(hash_strings(found.keys)[found.pattern], found.anchor, found.filler)

    def sentence_sums(self, values: Floats | Mask) -> Floats:
        """For each token, the sum over its sentence."""
        return np.bincount(self.sentence + 1, values)[self.sentence + 1]

    def heads_of(self, first: Ints, stop: Ints) -> Ints:
        """Of each span, the first token that depends on nothing inside it, and is a content word if any is."""
        inside = np.minimum(first[:, None] + np.arange((stop - first).max(initial=1)), stop[:, None] - 1)
        leads_out = (self.head[inside] < first[:, None]) | (self.head[inside] >= stop[:, None])
        fitness = leads_out + 2 * self.syntax.pos("VERB", "NOUN", "ADJ")[inside]
        return inside[np.arange(len(first)), fitness.argmax(axis=1)]
