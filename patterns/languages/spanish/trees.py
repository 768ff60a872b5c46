"""spaCy's Spanish models follow AnCora, which marks no passives and calls any complement of a verb its object."""

from patterns.corpus import Corpus
from patterns.languages.reshaping import Reshaping


def reshape_trees(corpus: Corpus) -> None:
    trees = Reshaping(corpus)
    participle = corpus.having("VerbForm=Part")
    trees.label(trees.has("aux") & trees.lemma_in("ser") & participle[trees.head], "aux:pass")
    is_passive = participle & (trees.governs(trees.has("aux:pass")) | ~trees.governs(trees.has("aux")))
    by = trees.governs(trees.has("case") & trees.lemma_in("por"))
    trees.label(trees.has("obj", "obl") & by & (is_passive & trees.pos("VERB"))[trees.head], "obl:agent")
    trees.objects_to_obliques("a", "al")
    trees.label(trees.has("det") & trees.lemma_in("mi", "tu", "su", "nuestro", "vuestro"), "nmod:poss")
