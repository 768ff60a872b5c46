"""Who does what to whom in a Universal Dependencies corpus: the facts that templates are joins on.

Every per-token array has one extra entry at the end, so that -1 can stand for "no token" and still be an index.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from patterns.corpus import Corpus, Ints, Mask, first_child, has_child, join
from patterns.languages import Language


class Pairs(NamedTuple):
    governor: Ints
    filler: Ints

    def where(self, keep: Mask) -> "Pairs":
        return Pairs(self.governor[keep], self.filler[keep])


def chain(*pairs: Pairs) -> Pairs:
    return Pairs(*(np.concatenate(columns) for columns in zip(*pairs, strict=True)))


class Syntax:
    def __init__(self, corpus: Corpus, language: Language) -> None:
        self.corpus, self.language = corpus, language
        self._masks: dict[object, Mask] = {}
        self.tokens = np.append(np.arange(len(corpus)), -1)
        self.head = np.append(corpus.head.astype(np.int64), -1)
        self.word_numbers = {"": 0, "is": 1, "has": 2}  # Patterns print these whether or not the text has them.
        lower = np.array([self.word_numbers.setdefault(s.lower(), len(self.word_numbers)) for s in corpus.strings], int)
        self.form, self.lemma = (np.append(lower[column], 0) for column in (corpus.form, corpus.lemma))
        self.reflexive_word = self.word_numbers.setdefault("".join(language.reflexives[:1]), len(self.word_numbers))
        self.words, self.shown = np.array(list(self.word_numbers), object), self.form
        """`shown` is each token as a pattern prints it."""
        if language.capitalises_nouns:
            self.shown = np.where(self.pos("NOUN", "PROPN"), len(self.words) + np.append(corpus.form, 0), self.form)
            self.words = np.append(self.words, np.array(corpus.strings, object))

    def has(self, *relations: str) -> Mask:
        return self._mask(("dep", relations), lambda: self.corpus.among(self.corpus.dep, *relations))

    def pos(self, *tags: str) -> Mask:
        return self._mask(("upos", tags), lambda: self.corpus.among(self.corpus.upos, *tags))

    def having(self, *features: str) -> Mask:
        return self._mask(("feats", features), lambda: self.corpus.having(*features))

    def _mask(self, key: object, compute: Callable[[], Mask]) -> Mask:
        """The templates ask much the same many times over, so the answers are kept, and cannot be changed."""
        if key not in self._masks:
            self._masks[key] = np.append(compute(), False)
            self._masks[key].flags.writeable = False
        return self._masks[key]

    def lemma_in(self, *words: str) -> Mask:
        wanted = np.zeros(len(self.words), bool)
        wanted[[number for word in words if (number := self.word_numbers.get(word))]] = True
        return wanted.take(self.lemma)

    def child(self, eligible: Mask) -> Ints:
        return first_child(self.head, eligible[:-1])

    def governs(self, eligible: Mask) -> Mask:
        return has_child(self.head, eligible)

    def arcs(self, dependents: Mask) -> Pairs:
        return Pairs(self.head[dependents], self.tokens[dependents])

    @cached_property
    def nominal(self) -> Mask:
        return self.pos("NOUN", "PROPN", "PRON", "NUM")

    @cached_property
    def past_participle(self) -> Mask:
        return self.having("VerbForm=Part", "Tense=Past")

    @cached_property
    def present_participle(self) -> Mask:
        return self.having("VerbForm=Part", "Tense=Pres") | self.having("VerbForm=Ger")

    @cached_property
    def modal(self) -> Mask:
        return self.having("VerbType=Mod")

    @cached_property
    def wh_word(self) -> Mask:
        return self.having("PronType=Int") | self.having("PronType=Rel")

    @cached_property
    def relative_pronoun(self) -> Mask:
        listed = self.language.relative_pronouns
        return self.lemma_in(*listed) if listed else self.having("PronType=Rel")

    @cached_property
    def copula(self) -> Ints:
        return self.child(self.has("cop"))

    @cached_property
    def particle(self) -> Ints:
        return self.child(self.has("compound:prt"))

    @cached_property
    def own_subject(self) -> Ints:
        return self.child(self.has("nsubj", "nsubj:pass", "nsubj:outer", "csubj", "csubj:pass", "expl"))

    @cached_property
    def clause(self) -> Ints:
        """The token whose auxiliaries apply: in "was tied and beaten", both have those of "tied"."""
        bare = (self.own_subject < 0) & ~self.governs(self.has("aux", "aux:pass", "cop", "mark"))
        alike = np.append(self.corpus.xpos == self.corpus.xpos[self.corpus.head], False)
        return np.where(self.has("conj") & bare & alike, self.head, self.tokens)

    @cached_property
    def copular(self) -> Mask:
        return (self.copula >= 0)[self.clause]

    @cached_property
    def passive(self) -> Mask:
        """Also "was worried", whether the tagger took it for a verb or an adjective."""
        marked = self.governs(self.has("aux:pass", "nsubj:pass"))[self.clause]
        reduced = self.past_participle & (~self.governs(self.has("aux", "nsubj")))[self.clause]
        reduced &= self.has("acl", "advcl", "xcomp")[self.clause] | self.governs(self.has("obl:agent"))
        endings = self.language.participle_endings
        looks_so = np.array([word.endswith(endings) and len(word) > 4 for word in self.words])[self.form]
        stative = self.pos("ADJ", "VERB") & looks_so & self.copular
        return (self.pos("VERB") & (marked | reduced)) | stative

    @cached_property
    def auxiliary(self) -> Mask:
        """Be and have as main verbs, which AutoSlog finds too vague to stand without a noun."""
        return (
            self.pos("VERB", "AUX")
            & self.lemma_in(self.language.be, self.language.have)
            & ~self.has("aux", "aux:pass", "cop")
        )

    @cached_property
    def after_to(self) -> Mask:
        """The heads of infinitive clauses. English shows them by their "to", and other languages by their form."""
        if self.language.published_patterns:
            return self.governs(self.has("mark") & self.lemma_in(*self.language.infinitive_markers))[self.clause]
        infinitive, helps = self.having("VerbForm=Inf"), self.has("aux", "aux:pass", "cop")
        return ((infinitive | self.governs(helps & infinitive)) & ~self.finite)[self.clause]

    @cached_property
    def finite(self) -> Mask:
        own = self.having("VerbForm=Fin")
        return own | self.governs(own & self.has("aux", "aux:pass", "cop"))

    @cached_property
    def complement(self) -> Mask:
        """Infinitives that complete a verb. Parsers disagree on "was sent to help", so any next to it counts."""
        to = self.child(self.has("mark"))
        return self.after_to & (self.has("xcomp") | (self.has("advcl") & (to == self.head + 1)))

    @cached_property
    def infinitive(self) -> Mask:
        return self.after_to & self.pos("VERB") & ~self.passive & ~self.present_participle

    @cached_property
    def active(self) -> Mask:
        return self.pos("VERB") & ~(
            self.passive | self.infinitive | self.auxiliary | self.has("amod", "case", "compound")
        )

    @cached_property
    def preposition(self) -> tuple[Ints, Ints]:
        """The one or two words before a prepositional object."""
        others = ("PUNCT", "SYM", *["PART"] * self.language.published_patterns)  # A postposition may be a particle.
        first = self.child(self.has("case") & ~self.having("Poss=Yes") & ~self.pos(*others))
        continues = self.has("case", "fixed")[first + 1] & (first >= 0)
        return first, np.where(continues, first + 1, -1)

    def fillers(self, pairs: Pairs) -> Pairs:
        """The nouns in these slots: relative pronouns stand for their antecedents, and conjuncts share a slot."""
        governor, filler = pairs
        relative = self.has("acl:relcl")[self.head[filler]] & self.relative_pronoun[filler]
        filler = np.where(relative, self.head[self.head[filler]], filler)
        plain = ~self.governs(self.has("cop", "nsubj") | (self.has("case") & ~self.having("Poss=Yes")))
        conjuncts = self.arcs(self.has("conj") & plain)
        i, j = join(filler, conjuncts.governor)
        both = chain(Pairs(governor, filler), Pairs(governor[i], conjuncts.filler[j]))
        return both.where(self.nominal[both.filler])

    @cached_property
    def subjects(self) -> Pairs:
        of_reduced_clause = (
            self.has("acl")
            & (self.past_participle | self.present_participle)
            & ~self.governs(self.has("mark", "nsubj"))
        )
        direct = chain(
            self.fillers(self.arcs(self.has("nsubj", "nsubj:pass"))),
            self.fillers(Pairs(self.tokens[of_reduced_clause], self.head[of_reduced_clause])),
        )
        sharing = self.arcs(self.has("conj") & (self.own_subject < 0))
        i, j = join(sharing.governor, direct.governor)
        return chain(direct, Pairs(sharing.filler[i], direct.filler[j]))

    @cached_property
    def objects(self) -> Pairs:
        own_object = self.child(self.has("obj"))
        # "the view he expressed": the clause has a subject of its own and nothing that could be the gap.
        complete = self.governs(
            self.has("obj", "ccomp", "xcomp")
            | (self.wh_word & ~self.pos("PRON", "DET"))
            | (self.relative_pronoun & ~self.has("mark"))
            | (self.has("obl") & self.pos("ADP"))
        )
        gapped = self.has("acl:relcl") & (self.own_subject >= 0) & ~complete & ~self.passive
        gapped &= (
            ~self.lemma_in(*self.language.adverbial_antecedents)[self.head]
            & ~self.governs(self.wh_word & self.having("Poss=Yes"))[self.own_subject]
        )
        # "tortured and killed prisoners": parsers give the object to either verb.
        partners = self.arcs(self.has("conj") & self.pos("VERB") & (self.head == self.tokens - 2))
        both_ways = chain(partners, Pairs(partners.filler, partners.governor))
        borrower, lender = both_ways.where((own_object[both_ways.governor] < 0) & (own_object[both_ways.filler] >= 0))
        return self.fillers(
            chain(
                self.arcs(self.has("obj")),
                Pairs(self.tokens[gapped], self.head[gapped]),
                Pairs(borrower, own_object[lender]),
            )
        )

    @cached_property
    def prepositional_phrases(self) -> Pairs:
        """From each governor to the head of its phrase, before conjuncts and relative pronouns are resolved."""
        phrase = (self.preposition[0] >= 0) & (self.copula < 0)
        attached = self.has("obl", "obl:agent", "nmod") & phrase
        repeated = self.has("conj") & phrase & attached[self.head]  # "in Lima and in Quito"
        return chain(self.arcs(attached), Pairs(self.head[self.head[repeated]], self.tokens[repeated]))
