"""The TIGER trees of spaCy's German models, as Universal Dependencies.

TIGER makes heads of prepositions, conjunctions, auxiliaries and copulas, and has one label for all in a noun phrase.
"""

import numpy as np

from patterns.corpus import Corpus, Mask
from patterns.languages.reshaping import NOMINAL, Reshaping, rewritten

RENAMED = {
    old: new
    for new, names in {
        "nsubj": "sb sp",
        "obj": "oa oa2 og",
        "iobj": "da",
        "obl": "op cvc ams",
        "obl:agent": "sbp",
        "nmod": "mnr pg nk",
        "nmod:poss": "ag",
        "acl:relcl": "rc",
        "ccomp": "rs",
        "xcomp": "oc pd",
        "parataxis": "par",
        "appos": "app re",
        "mark": "cp pm",
        "advmod": "mo ng",
        "compound:prt": "svp",
        "compound": "nmc",
        "case": "cm ac",
        "expl": "ep ph",
        "cc": "ju cd",
        "discourse": "dm",
        "vocative": "vo",
        "flat": "pnc uc",
        "fixed": "adc avc",
    }.items()
    for old in names.split()
}
WITHIN_NOUN_PHRASE = {"det": ("DET", "PRON"), "amod": ("ADJ", "VERB"), "nummod": ("NUM",), "advmod": ("ADV",)}
FINITE = ("VVFIN", "VAFIN", "VMFIN", "VVIMP")
LONGEST_CHAIN = 3  # auxiliaries, as in "soll kritisiert worden sein"
LONGEST_SOURCE = 12  # tokens after the "so" that cites a speaker


def reshape_trees(corpus: Corpus) -> None:
    if not corpus.among(corpus.dep, "nsubj", "det", "case").any():  # The user's own model may give UD.
        _Conversion(corpus).run()
    sharp = corpus.among(corpus.lemma, *(text for text in corpus.strings if "ß" in text))
    corpus.lemma[sharp], _ = rewritten(corpus, _respelled, corpus.form[sharp], corpus.lemma[sharp])


def _respelled(form: str, lemma: str) -> tuple[str, str]:
    """TIGER is from before the spelling reform, so its lemma of "Hass" is "Haß"."""
    start, sharp, rest = lemma.partition("ß")
    return f"{start}ss{rest}" if sharp and form.lower().startswith(f"{start.lower()}ss") else lemma, form


class _Conversion(Reshaping):
    def run(self) -> None:
        self.label(self.has("cc"), "mo")  # TIGER's is a comparison.
        self.retag(self.tagged("ADJD"), "ADJ")
        self.promote_prepositional_objects()
        self.promote_main_verbs()
        self.label(self.promote(self.has("cj") & self.has("cd")[self.head], "cc"), "conj")
        self.label(self.has("cj"), "conj")
        self.flatten_conjuncts()
        self.promote(self.has("pnc") & (self.head > self.tokens), "flat")
        self.label_clauses()
        for relation, tags in WITHIN_NOUN_PHRASE.items():
            self.label(self.has("nk") & self.pos(*tags), relation)
        self.label(self.has("nk") & self.pos("PROPN", "NOUN"), "appos")
        self.label(self.has("mo") & self.pos(*NOMINAL), "obl")
        self.label(self.has("obl") & self.pos(*NOMINAL)[self.head] & ~self.governs(self.has("cop"))[self.head], "nmod")
        self.cite_after_so()
        self.rename(RENAMED)

    def promote_prepositional_objects(self) -> None:
        governed = self.has("nk") & self.tagged("APPR", "APPRART", "APPO")[self.head]
        governed &= self.pos(*NOMINAL) | ~self.governs(governed & self.pos(*NOMINAL))[self.head]
        self.promote(governed & (~self.pos("NUM") | ~self.governs(governed & self.pos("NOUN"))[self.head]), "case")

    def promote_main_verbs(self) -> None:
        participle = self.tagged("VVPP")
        passive = self.lemma_in("werden") & self.governs(self.has("oc") & participle)
        passive |= self.lemma_in("sein") & self.governs(self.has("pd") & participle)
        predicates = self.promote(self.has("pd") & (self.lemma_in("sein") & self.pos("AUX"))[self.head], "cop")
        is_main = self.pos("VERB", "AUX") & ~self.tagged(*FINITE)
        is_main[predicates] = ~self.governs(self.has("cop") & self.tagged(*FINITE))[predicates]
        for _ in range(LONGEST_CHAIN):
            is_main &= ~self.governs(self.has("cp") | (self.has("aux") & self.tagged(*FINITE)))
            self.promote(self.has("oc") & is_main & self.pos("AUX")[self.head], "aux")
        self.label(passive & self.has("aux", "cop"), "aux:pass")
        self.retag(self.pos("AUX") & ~self.has("aux", "aux:pass", "cop"), "VERB")

    def label_clauses(self) -> None:
        clausal = self.pos("VERB") | self.governs(self.has("cop"))
        # "freut sich darauf, dass" and "es ist gut, dass": the clause takes the place of the word that announces it.
        announced = self.has("re") & clausal & ~self.has("ROOT")[self.head]
        self.head[announced] = self.head[self.head[announced]]
        self.label(self.has("re") & clausal, "oc")
        of_noun = (self.pos(*NOMINAL) & ~clausal)[self.head]
        self.label(self.has("oc", "mnr") & clausal & of_noun, "acl")
        self.label(self.has("oc") & (self.finite() | self.governs(self.has("sb"))), "ccomp")
        self.label(self.has("mo", "op") & clausal, "advcl")
        self.label(self.has("sb") & clausal, "csubj")

    def finite(self) -> Mask:
        return self.tagged(*FINITE) | self.governs(self.has("aux", "aux:pass", "cop") & self.tagged(*FINITE))

    def cite_after_so(self) -> None:
        """In "Die Lage sei ernst, so der Minister", "so" is a preposition, like "laut"."""
        corpus, head = self.corpus, self.head
        is_source, is_other = self.pos("NOUN", "PROPN", "PRON"), self.pos("VERB", "AUX") | self.tagged("KOKOM")
        pauses = corpus.among(corpus.form, ",", ".", ":", ";", "–")
        for so in np.flatnonzero(corpus.among(corpus.form, "so") & np.roll(pauses, 1)).tolist():
            first, stop = corpus.sentence_starts[corpus.sentence_of_token[so] :][:2].tolist()
            end = next((token for token in range(so + 1, stop) if pauses[token]), stop)
            source = next((token for token in range(so + 1, end) if is_source[token]), None)
            if source is None or so == first or end - so > LONGEST_SOURCE or is_other[so:end].any():
                continue
            # The speaker's phrase is hung anew from the highest of the words before it.
            said = next(
                (token for token in range(first, so) if not first <= head[token] < so and not pauses[token]), -1
            )
            root = next(token for token in range(first, stop) if head[token] == token)
            if so <= root < end:
                if said < 0:
                    continue
                root = said
            for token in range(first, stop):
                if token < so <= head[token] < end:
                    head[token] = root
                elif so <= token < end and (not so < head[token] < end or head[token] == token):
                    head[token] = source
            head[root], head[source], head[so] = root, root, source
            self.dep[[so, source]] = corpus.intern("case"), corpus.intern("obl")
            corpus.upos[so] = corpus.intern("ADP")
