"""One dialect of Universal Dependencies, from the many that treebanks have, so that one set of templates serves all."""

from __future__ import annotations

from functools import lru_cache, partial

import numpy as np

from patterns.corpus import Corpus
from patterns.languages.record import Language
from patterns.languages.reshaping import Reshaping, rewritten

KEPT = "acl:relcl aux:pass compound:prt csubj:pass expl:pass expl:pv nmod:poss nsubj:pass obl:agent obl:arg".split()  # noqa: SIM905
# The names of UD 1, which spaCy's Chinese model still has, and subtypes that mean another relation.
RENAMED = {
    "dobj": "obj",
    "nsubjpass": "nsubj:pass",
    "auxpass": "aux:pass",
    "neg": "advmod",
    "name": "flat",
    "mwe": "fixed",
    "nmod:prep": "obl",
    "det:poss": "nmod:poss",
    "expl:comp": "expl:pv",
    "expl:impers": "expl:pass",
    "expl:subj": "nsubj",
}


def parse_features(feats: str) -> dict[str, str]:
    return dict(feature.partition("=")[::2] for feature in feats.split("|") if feature)


def format_features(features: dict[str, str]) -> str:
    return "|".join(f"{name}={features[name]}" for name in sorted(features, key=str.lower))


def completed(corpus: Corpus, language: Language) -> Corpus:
    """In place, whichever parser or treebank the trees came from."""
    (language.complete_trees or partial(harmonise, language=language))(corpus)
    return corpus


def harmonise(corpus: Corpus, language: Language) -> None:
    is_odd = np.array(
        [not text or " " in text or text.lower() in language.contractions for text in corpus.strings], bool
    )
    odd = np.flatnonzero(is_odd[corpus.lemma] | is_odd[corpus.form] | corpus.among(corpus.upos, "PUNCT"))
    columns = (column[odd] for column in (corpus.form, corpus.lemma, corpus.upos))
    corpus.lemma[odd], corpus.upos[odd] = rewritten(corpus, partial(_word, language), *columns)
    trees = Reshaping(corpus)
    is_modal = trees.lemma_in(*language.modals) & trees.pos("AUX", "VERB")
    modal = np.where(is_modal, corpus.intern("Mod"), corpus.intern(""))
    corpus.xpos, corpus.feats = rewritten(corpus, _tags, corpus.xpos, corpus.feats, corpus.upos, modal)
    found = [name for name in corpus.decode(np.unique(corpus.dep)) if name not in KEPT]
    trees.rename({name: new for name in found if (new := RENAMED.get(name, name.partition(":")[0])) != name})
    _relations(trees, language)
    if language.joins_words:
        _join_particles(trees)


def _word(language: Language, form: str, lemma: str, upos: str) -> tuple[str, str]:
    """Some models leave "del" or "dárselo" whole, and give the lemmas of all its parts."""
    if upos == "PUNCT" or not lemma.strip():
        return form, upos
    if upos != "PROPN" and form.lower() in language.contractions:
        return language.contractions[form.lower()], "ADP"
    return lemma if " " in form else lemma.split()[0], upos


@lru_cache(1 << 14)
def _tags(xpos: str, feats: str, upos: str, verb_type: str) -> tuple[str, str]:
    features = parse_features(feats) | ({"VerbType": verb_type} if verb_type else {})
    if features.get("VerbForm") == "Part":
        features.setdefault("Tense", "Past")
    return upos + features.get("VerbForm", "") if xpos in ("", "_", upos) else xpos, format_features(features)


def _relations(trees: Reshaping, language: Language) -> None:
    corpus, has, label = trees.corpus, trees.has, trees.label
    reflexive = trees.pos("PRON") & corpus.having("Reflex=Yes") | trees.lemma_in(*language.reflexives[:1])
    label(reflexive & has("obj", "iobj", "obl:arg", "expl"), "expl:pv")
    bare = ~trees.governs(has("case"))
    # A verb such as "helfen" has its one object in another case.
    complete = trees.governs(has("obj", "ccomp", "xcomp", "cop", "aux:pass"))
    label(has("iobj", "obl:arg") & bare & ~complete[trees.head] & trees.pos("VERB")[trees.head], "obj")
    label(has("obl:arg") & bare, "iobj")
    label(has("obl:arg"), "obl")
    label((has("det") & corpus.having("Poss=Yes")) | (has("nmod") & bare & corpus.having("Case=Gen")), "nmod:poss")
    # A name that follows its title with no comma is part of the phrase: "Trainer Thomas Hauke".
    label(has("appos") & trees.pos("PROPN") & (trees.head == trees.tokens - 1), "flat")
    label(has("acl") & trees.governs(corpus.having("PronType=Rel")), "acl:relcl")
    label(has("nsubj") & trees.governs(has("aux:pass", "expl:pass"))[trees.head], "nsubj:pass")


def _join_particles(trees: Reshaping) -> None:
    def joined(particle: str, verb: str) -> tuple[str, str]:
        return verb if verb.startswith(particle.lower()) else particle.lower() + verb, particle

    corpus = trees.corpus
    particles = np.flatnonzero(trees.has("compound:prt") & trees.pos("VERB")[trees.head])
    verbs = trees.head[particles]
    corpus.lemma[verbs] = rewritten(corpus, joined, corpus.form[particles], corpus.lemma[verbs])[0]
