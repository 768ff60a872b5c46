"""Contexts beyond AutoSlog's, whose slot is the word itself: its modifiers, conjuncts and complements.

AutoSlog extracts only noun phrases, so adjectives, verbs and adverbs have nothing but these.
"""

from collections.abc import Iterator

import numpy as np

from patterns.corpus import Ints
from patterns.templates.matches import TemplateMatches, Word
from patterns.templates.syntax import Pairs, Syntax, chain

SLOTS = {"noun": ("NOUN", "PROPN"), "adj": ("ADJ",), "verb": ("VERB",), "adv": ("ADV",)}


def context_matches(s: Syntax) -> Iterator[TemplateMatches]:
    kinds = {slot: s.pos(*tags) for slot, tags in SLOTS.items()}
    content = s.pos("NOUN", "PROPN", "ADJ", "VERB", "ADV")

    glosses = {"and": (*s.language.conjunctions, "&")[0], "is": "is" if s.language.published_patterns else "="}

    def context(name: str, slots: str, layout: str, target: Ints, *others: Ints) -> Iterator[TemplateMatches]:
        """In the layout, _ is the slot and each * the next of the other words."""
        for slot in slots.split():
            words = (Word(s.lemma[other], s.shown[other], other) for other in others)
            parts = [
                f"<{slot}>" if part == "_" else next(words) if part == "*" else glosses.get(part, part)
                for part in layout.split()
            ]
            yield TemplateMatches(f"{slot}-{name}", parts, target, others[0], kinds[slot][target] & (others[0] >= 0))

    head, modifier = s.arcs(s.has("amod", "compound", "advmod") & content)
    yield from context("modified", "noun adj verb adv", "* _", head, modifier)
    yield from context("modifies", "noun adj adv", "_ *", modifier, head)

    pairs = s.arcs(s.has("conj", "appos") & content)
    pairs = chain(pairs, Pairs(pairs.filler, pairs.governor))
    yield from context("conjunct", "noun adj verb adv", "_ and *", *pairs)

    governor, phrase = s.prepositional_phrases
    yield from context("takes", "noun adj verb", "_ * ...", governor, s.preposition[0][phrase])
    yield from context("after", "noun", "* _", phrase, s.preposition[0][phrase])
    yield from context("phrase", "noun adj verb", "_ * *", governor, s.preposition[0][phrase], phrase)
    yield from context("determiner", "noun", "* _", *s.arcs(s.has("det", "nmod:poss") & s.pos("DET", "PRON")))

    predicate, subject = s.subjects
    yield from context("subject", "adj", "* is _", predicate, subject)
    yield from context("subject", "verb", "* _", *s.subjects.where(~s.passive[predicate]))
    yield from context("object", "verb", "_ *", *chain(s.objects, s.subjects.where(s.passive[predicate])))
    yield from context("particle", "verb", "_ *", *s.arcs(s.has("compound:prt")))

    head, clause = s.arcs(s.has("ccomp", "xcomp", "acl", "advcl"))
    marker = s.child(s.has("mark"))[clause]
    yield from context("clause", "noun adj verb", "_ * ...", head, marker)
    yield from context("complement", "adj verb", "* ... _", *Pairs(clause, head).where(s.has("xcomp")[clause]))
    nothing = np.zeros_like(head)
    reports = s.has("ccomp")[clause] & kinds["verb"][head]
    yield TemplateMatches("verb-reports", ["<verb> (clause)", Word(nothing, nothing, head)], head, clause, reports)
