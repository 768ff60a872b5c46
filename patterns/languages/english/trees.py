"""The trees of spaCy's English models, as Universal Dependencies.

They differ in shape as well as in label: UD makes content words the heads of prepositions and copulas, and hangs
every conjunct from the first.
"""

import numpy as np

from patterns.corpus import Corpus
from patterns.languages.reshaping import NOMINAL, Reshaping

RENAMED = {
    "ROOT": "root",
    "acomp": "xcomp",
    "agent": "obl",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "advcl",
    "pobj": "obl",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prep": "obl",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}


def reshape_trees(corpus: Corpus) -> None:
    corpus.feats[:] = corpus.intern("")  # They come from the tags, so that every model gives the same.
    _Conversion(corpus).run()


class _Conversion(Reshaping):
    def run(self) -> None:
        self.promote_prepositional_objects()
        self.raise_infinitive_subjects()
        self.promote_predicates()
        self.flatten_conjuncts()
        self.label(self.has("aux") & self.tagged("TO"), "mark")
        self.label(self.has("npadvmod") & self.pos(*NOMINAL)[self.head], "nmod:unmarked")
        self.rename(RENAMED)

    def promote_prepositional_objects(self) -> None:
        # spaCy takes the participle in "a plan based on trust" for a preposition, and UD for a clause.
        participle = self.has("prep") & self.tagged("VBN") & self.governs(self.has("prep"))
        self.label(participle, "advcl")
        self.label(participle & self.pos(*NOMINAL)[self.head], "acl")
        function_word = self.tagged("IN", "TO", "RP") | self.has("prep", "agent")
        # "because of", "such as", "rather than": the second word is part of the preposition.
        bare = ~self.governs(np.ones(len(self.head), bool))
        self.label(self.has("pcomp") & self.tagged("IN") & bare & (self.head == self.tokens - 1), "case")
        self.label(self.has("amod") & self.tagged("IN")[self.head] & (self.head == self.tokens + 1), "case")
        moved = np.zeros(len(self.head), bool)
        for _ in range(3):  # "from out of the box"
            complement = self.has("pobj") | (moved & self.has("prep", "pcomp") & (self.head < self.tokens))
            moved[self.promote(complement & function_word[self.head] & ~moved[self.head], "case")] = True
        clausal = self.promote(self.has("pcomp") & function_word[self.head] & ~moved, "mark")

        nominal_head = self.pos(*NOMINAL)[self.head]
        self.label(moved & self.has("agent"), "obl:agent")
        self.label(moved & self.has("dative"), "obl")
        self.label(moved & self.has("prep") & nominal_head, "nmod")
        clausal = clausal[self.has("prep", "agent")[clausal]]
        self.label(clausal, "advcl")
        self.label(clausal[nominal_head[clausal]], "acl")

    def raise_infinitive_subjects(self) -> None:
        """In "wants him to go" and "made him angry", him is the object of the first verb."""
        finite = self.tagged("VBD", "VBZ", "VBP", "MD")
        introduced = self.governs(self.has("mark") | (self.has("aux", "auxpass") & finite))
        infinitive = (
            self.governs(self.has("aux") & self.tagged("TO")) | self.pos("ADJ", "NOUN") | self.tagged("VB", "VBG")
        )
        small = self.has("ccomp") & infinitive & ~finite & ~introduced & (self.head < self.tokens)
        subjects = self.has("nsubj", "nsubjpass") & small[self.head]
        self.label(self.head[subjects], "xcomp")
        self.head[subjects] = self.head[self.head[subjects]]
        self.label(subjects, "dobj")

    def promote_predicates(self) -> None:
        be = self.lemma_in("be") & ~self.has("aux", "auxpass")
        existential = be & self.governs(self.has("expl"))
        self.label(self.has("attr") & existential[self.head], "nsubj")
        predicate = self.has("attr", "acomp") & be[self.head]
        # "is in Paris", where nothing else is the predicate.
        vacant = be & ~existential & ~self.governs(predicate | self.has("ccomp", "xcomp"))
        predicate |= self.has("prep") & self.pos(*NOMINAL) & vacant[self.head] & (self.head < self.tokens)
        self.promote(predicate, "cop")
