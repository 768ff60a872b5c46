"""The operations from which a language's tree adapter is made. All work in place, on whole columns."""

from collections.abc import Callable, Mapping

import numpy as np

from patterns.corpus import Corpus, Ints, Mask, climb, first_child, has_child, hash_rows

NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM")


def rewritten(corpus: Corpus, rewrite: Callable[..., tuple[str, str]], *columns: Ints) -> Ints:
    """Two new string columns, from a function that is called once for each distinct row of the given ones."""
    _, first, row = np.unique(hash_rows(*columns), return_index=True, return_inverse=True)
    results = map(rewrite, *(corpus.decode(column[first]) for column in columns))
    return np.array([[corpus.intern(string) for string in pair] for pair in results], np.int32).reshape(-1, 2).T[:, row]


class Reshaping:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.head, self.dep = corpus.head, corpus.dep
        self.tokens = np.arange(len(corpus))

    def has(self, *relations: str) -> Mask:
        return self.corpus.among(self.dep, *relations)

    def pos(self, *tags: str) -> Mask:
        return self.corpus.among(self.corpus.upos, *tags)

    def tagged(self, *tags: str) -> Mask:
        return self.corpus.among(self.corpus.xpos, *tags)

    def label(self, tokens: Mask | Ints, relation: str) -> None:
        self.dep[tokens] = self.corpus.intern(relation)

    def governs(self, children: Mask) -> Mask:
        return has_child(self.head, children)

    def promote(self, children: Mask, demoted_to: str) -> Ints:
        """The first such child of each head takes the head's place and its other dependents. Returns those children."""
        heir = first_child(self.head, children)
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

    def lemma_in(self, *lemmas: str) -> Mask:
        return self.corpus.among(self.corpus.lemma, *lemmas)

    def retag(self, tokens: Mask | Ints, tag: str) -> None:
        self.corpus.upos[tokens] = self.corpus.intern(tag)

    def rename(self, relations: Mapping[str, str]) -> None:
        for old, new in relations.items():
            self.label(self.has(old), new)
        self.label(self.head == self.tokens, "root")

    def flatten_conjuncts(self) -> None:
        conjunct = self.has("conj")
        following = first_child(self.head, conjunct)[self.head]
        conjunction = self.has("cc") & (following > self.tokens)
        self.head[conjunct] = climb(self.head, conjunct)[conjunct]
        self.head[conjunction] = following[conjunction]

    def objects_to_obliques(self, *markers: str) -> None:
        """An object with a preposition is none, unless that is a marker of objects and the verb has no other."""
        objects, case = self.has("obj"), self.has("case")
        marked, governed = self.governs(case & self.lemma_in(*markers)), self.governs(case)
        has_other = self.governs((objects & ~governed) | self.has("ccomp", "expl:pv")) | ~self.pos("VERB")
        self.label(objects & governed & (~marked | has_other[self.head]), "obl")
