"""The 17 templates of AutoSlog-TS, adjective + preposition, and idioms with a gap."""

from collections.abc import Iterator

import numpy as np

from patterns.corpus import Ints
from patterns.templates.matches import TemplateMatches, Word
from patterns.templates.syntax import Pairs, Syntax

TEMPLATES = {
    "subject-passive": "<subj> was satisfied",
    "subject-active": "<subj> complained",
    "subject-active-object": "<subj> dealt blow",
    "subject-active-infinitive": "<subj> appears to be",
    "subject-passive-infinitive": "<subj> was thought to be",
    "subject-auxiliary-object": "<subj> has position",
    "subject-auxiliary-adjective": "<subj> is happy",
    "active-object": "endorsed <dobj>",
    "infinitive-object": "to condemn <dobj>",
    "active-infinitive-object": "get to know <dobj>",
    "passive-infinitive-object": "was meant to show <dobj>",
    "auxiliary-object": "fact is <dobj>",
    "noun-prep": "opinion on <np>",
    "active-prep": "agrees with <np>",
    "passive-prep": "was worried about <np>",
    "infinitive-prep": "to resort to <np>",
    "possessive": "<np>'s speech",
    "adjective-prep": "indicative of <np>",
    "idiom-object-prep": "drove <np> up the wall",
    "idiom-possessive": "step on <np>'s toes",
    "idiom-two-objects": "gave <np> a look",
}


def autoslog_matches(syntax: Syntax) -> Iterator[TemplateMatches]:
    templates = _Templates(syntax)
    for family in (templates.subject, templates.object, templates.auxiliary, templates.prepositional, templates.idioms):
        yield from family()


class _Templates:
    def __init__(self, syntax: Syntax) -> None:
        self.s, self.is_published = syntax, syntax.language.published_patterns
        self.noun = syntax.pos("NOUN", "PROPN")
        self.noun_object = syntax.child(syntax.has("obj") & self.noun)

    def word(self, tokens: Ints) -> Word:
        return Word(self.s.lemma[tokens], self.s.shown[tokens], tokens)

    def extra(self, tokens: Ints) -> Word:
        """It is printed, and tells no patterns apart."""
        return Word(np.zeros_like(tokens), self.s.form[tokens], tokens)

    def helper(self, published: str, heads: Ints, *relations: str) -> str | Word:
        """The papers' word, or else the dependent that the text has for it."""
        s = self.s
        if self.is_published:
            return published
        return self.extra(s.child(s.has(*relations))[heads])

    def was(self, verbs: Ints) -> str | Word:
        return self.helper("was", self.s.clause[verbs], "aux:pass", "expl:pass", "cop")

    def to(self, verbs: Ints) -> str | Word:
        """Of "um zu helfen", the marker next to the verb."""
        s = self.s
        beside = s.has("mark")[verbs - 1] & (s.head[verbs - 1] == verbs) & (verbs > 0)
        return "to" if self.is_published else self.extra(np.where(beside, verbs - 1, -1))

    def verb(self, tokens: Ints) -> tuple[Word, ...]:
        s = self.s
        if self.is_published:  # A passive goes by its participle, which adjectives such as "worried" share.
            key = np.where(s.passive[tokens], s.form[tokens], s.lemma[tokens])
            return Word(key, s.form[tokens], tokens), self.word(s.particle[tokens])
        particle, reflexive = s.particle[tokens], s.child(s.has("expl:pv"))[tokens]
        pronoun = (reflexive >= 0) * s.reflexive_word if s.reflexive_word else s.lemma[reflexive]
        return (
            self.word(tokens),
            self.extra(particle) if s.language.joins_words else self.word(particle),
            Word(pronoun, s.form[reflexive], reflexive),
        )

    def preposition(self, phrases: Ints) -> list[Word]:
        """The lemma of "zum" is "zu". Its article belongs to the slot."""
        spelling = self.s.form if self.is_published else self.s.lemma
        return [Word(spelling[own[phrases]], spelling[own[phrases]], own[phrases]) for own in self.s.preposition]

    def with_article(self, nouns: Ints) -> tuple[Word, Word]:
        article = self.s.child(self.s.has("det") & self.s.lemma_in(*self.s.language.articles))[nouns]
        return self.extra(article), self.word(nouns)

    def owner(self, tokens: Ints) -> list[str | Word]:
        """A genitive after its noun shows by its article."""
        article = self.s.child(self.s.has("det"))[tokens]
        return (
            ["<np>'s"]
            if self.is_published
            else [self.extra(np.where(tokens > self.s.head[tokens], article, -1)), "<np>"]
        )

    def subject(self) -> Iterator[TemplateMatches]:
        s = self.s
        verb, filler = s.subjects
        active, passive, words = s.active[verb], s.passive[verb], self.verb(verb)
        yield TemplateMatches("subject-passive", ["<subj>", self.was(verb), *words], filler, verb, passive)
        yield TemplateMatches("subject-active", ["<subj>", *words], filler, verb, active)
        noun = self.noun_object[verb]
        yield TemplateMatches(
            "subject-active-object", ["<subj>", *words, self.word(noun)], filler, verb, active & (noun >= 0)
        )

        # In "to be happy" and "to be killed", the infinitive is "be".
        complement = s.child(s.complement)[verb]
        be = s.child(s.has("cop", "aux:pass"))[complement]
        second = np.where(be >= 0, be, complement)
        infinitive = self.to(second), *self.verb(second)
        # With an object, as in "urged him to go", the subject is not the one who goes.
        governs = (complement >= 0) & ~s.governs(s.has("obj", "iobj"))[verb]
        yield TemplateMatches(
            "subject-active-infinitive", ["<subj>", *words, *infinitive], filler, verb, active & governs
        )
        yield TemplateMatches(
            "subject-passive-infinitive",
            ["<subj>", self.was(verb), *words, *infinitive],
            filler,
            verb,
            passive & governs,
        )

    def object(self) -> Iterator[TemplateMatches]:
        s = self.s
        verb, filler = s.objects
        words, infinitive = self.verb(verb), s.infinitive[verb]
        yield TemplateMatches("active-object", [*words, "<dobj>"], filler, verb, s.active[verb])
        yield TemplateMatches("infinitive-object", [self.to(verb), *words, "<dobj>"], filler, verb, infinitive)
        main = np.where(s.complement[s.clause[verb]] & infinitive, s.head[s.clause[verb]], -1)
        parts: list[str | Word] = [*self.verb(main), self.to(verb), *words, "<dobj>"]
        yield TemplateMatches("active-infinitive-object", parts, filler, verb, (s.active | s.infinitive)[main])
        yield TemplateMatches("passive-infinitive-object", [self.was(main), *parts], filler, verb, s.passive[main])

    def auxiliary(self) -> Iterator[TemplateMatches]:
        s = self.s
        predicate, subject = s.subjects
        adjective = s.pos("ADJ") & s.copular & ~s.passive & (s.preposition[0] < 0)
        parts: list[str | Word] = ["<subj>", self.helper("is", s.clause[predicate], "cop"), self.word(predicate)]
        yield TemplateMatches("subject-auxiliary-adjective", parts, subject, predicate, adjective[predicate])

        # "X is Y" hangs from Y and "X has Y" from the verb. Both become (auxiliary, X, Y).
        copular = (s.copular & s.nominal & (s.preposition[0] < 0))[predicate]
        has = s.auxiliary[predicate] & s.lemma_in(s.language.have)[predicate]
        complement = np.select([copular, has], [predicate, s.child(s.has("obj"))[predicate]], -1)
        verb = np.where(copular, s.copula[s.clause[predicate]], predicate)
        # Contractions and plurals would only blur the printed pattern.
        published = np.where(copular, s.word_numbers["is"], s.word_numbers["has"])
        auxiliary = Word(s.lemma[verb], published if self.is_published else s.form[verb], verb)
        yield TemplateMatches(
            "subject-auxiliary-object",
            ["<subj>", auxiliary, self.word(complement)],
            subject,
            verb,
            self.noun[complement],
        )
        parts = [self.word(subject), auxiliary, "<dobj>"]
        yield TemplateMatches("auxiliary-object", parts, complement, verb, self.noun[subject] & s.nominal[complement])

    def prepositional(self) -> Iterator[TemplateMatches]:
        s = self.s
        governors, phrases = s.prepositional_phrases
        row, filler = s.fillers(Pairs(np.arange(len(phrases)), phrases))
        tail: list[str | Word] = [*self.preposition(phrases[row]), "<np>"]
        head = governors[row]
        word, verb = self.word(head), self.verb(head)
        yield TemplateMatches("noun-prep", [word, *tail], filler, head, self.noun[head] & ~s.has("obl")[phrases[row]])
        yield TemplateMatches("active-prep", [*verb, *tail], filler, head, s.active[head])
        yield TemplateMatches("passive-prep", [self.was(head), *verb, *tail], filler, head, s.passive[head])
        yield TemplateMatches("infinitive-prep", [self.to(head), *verb, *tail], filler, head, s.infinitive[head])
        yield TemplateMatches("adjective-prep", [word, *tail], filler, head, (s.pos("ADJ") & ~s.passive)[head])
        owned, owner = s.fillers(s.arcs(s.has("nmod:poss")))
        yield TemplateMatches("possessive", [*self.owner(owner), self.word(owned)], owner, owned, self.noun[owned])

    def idioms(self) -> Iterator[TemplateMatches]:
        s = self.s
        acts, common = s.active | s.infinitive, s.pos("NOUN")
        verb, filler = s.objects
        # Parsers hang "up the wall" from the verb or from its object.
        phrase_of = s.child(
            s.has("obl", "nmod") & common & (s.preposition[0] >= 0) & ((s.tokens > s.head) | (not self.is_published))
        )
        beside_object = np.where(
            s.lemma_in(s.language.genitive)[s.preposition[0][phrase_of[filler]]], -1, phrase_of[filler]
        )
        phrase = np.where(phrase_of[verb] >= 0, phrase_of[verb], beside_object)
        parts: list[str | Word] = [*self.verb(verb), "<np>", *self.preposition(phrase), *self.with_article(phrase)]
        yield TemplateMatches(
            "idiom-object-prep",
            parts,
            filler,
            verb,
            acts[verb] & (phrase > filler) & ((filler > verb) | (not self.is_published)),
        )

        owned, owner = s.fillers(s.arcs(s.has("nmod:poss")))
        verb = s.head[owned]
        parts = [*self.verb(verb), *self.preposition(owned), *self.owner(owner), self.word(owned)]
        yield TemplateMatches(
            "idiom-possessive", parts, owner, verb, acts[verb] & (s.has("obj", "obl") & common)[owned]
        )

        verb, receiver = s.fillers(s.arcs(s.has("iobj")))
        parts = [*self.verb(verb), "<np>", *self.with_article(self.noun_object[verb])]
        yield TemplateMatches("idiom-two-objects", parts, receiver, verb, acts[verb] & (self.noun_object[verb] >= 0))
