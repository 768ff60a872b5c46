"""The trees of spaCy's English models, as Universal Dependencies.

They differ in shape as well as in label: UD makes content words the heads of prepositions and copulas, and hangs
every conjunct from the first.
"""

import numpy as np

from patterns.corpus import Corpus, Ints, Mask, climb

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
NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM")


def reshape_trees(corpus: Corpus) -> None:
    _Conversion(corpus).run()


class _Conversion:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.head, self.dep = corpus.head, corpus.dep
        self.tokens = np.arange(len(corpus))

    def run(self) -> None:
        self.promote_prepositional_objects()
        self.raise_infinitive_subjects()
        self.promote_predicates()
        self.flatten_conjuncts()
        self.label(self.has("aux") & self.tagged("TO"), "mark")
        self.label(self.has("npadvmod") & self.pos(*NOMINAL)[self.head], "nmod:unmarked")
        for old, new in RENAMED.items():
            self.label(self.has(old), new)
        self.label(self.head == self.tokens, "root")

    def has(self, *relations: str) -> Mask:
        return self.corpus.among(self.dep, *relations)

    def pos(self, *tags: str) -> Mask:
        return self.corpus.among(self.corpus.upos, *tags)

    def tagged(self, *tags: str) -> Mask:
        return self.corpus.among(self.corpus.xpos, *tags)

    def label(self, tokens: Mask | Ints, relation: str) -> None:
        self.dep[tokens] = self.corpus.intern(relation)

    def governs(self, children: Mask) -> Mask:
        return self.corpus.first_child(children) >= 0

    def promote(self, children: Mask, demoted_to: str) -> Ints:
        """The first such child of each head takes the head's place and its other dependents. Returns those children."""
        heir = self.corpus.first_child(children)
        # In a chain the lowest link goes first, and the caller repeats.
        old = np.flatnonzero((heir >= 0) & (heir[heir] < 0))
        new = heir[old]
        successor = self.tokens.copy()
        successor[old] = new
        self.head[new], self.dep[new] = self.head[old], self.dep[old]
        self.head[:] = successor[self.head]
        self.head[old] = new
        self.label(old, demoted_to)
        return new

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
        be = self.corpus.among(self.corpus.lemma, "be") & ~self.has("aux", "auxpass")
        existential = be & self.governs(self.has("expl"))
        self.label(self.has("attr") & existential[self.head], "nsubj")
        predicate = self.has("attr", "acomp") & be[self.head]
        # "is in Paris", where nothing else is the predicate.
        vacant = be & ~existential & ~self.governs(predicate | self.has("ccomp", "xcomp"))
        predicate |= self.has("prep") & self.pos(*NOMINAL) & vacant[self.head] & (self.head < self.tokens)
        self.promote(predicate, "cop")

    def flatten_conjuncts(self) -> None:
        conjunct = self.has("conj")
        following = self.corpus.first_child(conjunct)[self.head]
        conjunction = self.has("cc") & (following > self.tokens)
        self.head[conjunct] = climb(self.head, conjunct)[conjunct]
        self.head[conjunction] = following[conjunction]
