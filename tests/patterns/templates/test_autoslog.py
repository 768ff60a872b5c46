from pathlib import Path

import pytest

from patterns.corpus import Document
from patterns.languages import ENGLISH
from patterns.pipeline import Pipeline
from patterns.reading.documents import read_documents
from patterns.templates import TEMPLATES, extract, template_of
from patterns.templates.syntax import Syntax
from tests.trees import corpus_of

TREEBANK = Path(__file__).parents[4] / "shared" / "data" / "ud"


def extract_english(corpus):
    return extract(Syntax(corpus, ENGLISH))


def found(corpus):
    extractions = extract_english(corpus)
    fillers = corpus.decode(corpus.form[extractions.filler])
    return {(extractions.texts[pattern], filler) for pattern, filler in zip(extractions.pattern, fillers, strict=True)}


def active(verb):
    return f"Ann/NNP/nsubj/2 {verb}/VBD/root/0"


def passive(verb):
    return f"Ann/NNP/nsubj:pass/3 was=be/VBD/aux:pass/3 {verb}/VBN/root/0"


def transitive(verb, noun="Bob"):
    return f"{active(verb)} {noun}/NN/obj/2"


def noun_prep(noun, prep):
    return f"{noun}/NN/root/0 {prep}/IN/case/3 Bob/NNP/nmod/1"


def catenative(verb, infinitive):
    return f"{active(verb)} to/TO/mark/4 {infinitive}/VB/xcomp/2 Bob/NNP/obj/4"


# Every pattern that Riloff and Wiebe's talk prints, and the templates' examples.
EXAMPLES = [
    *(
        (f"<subj> was {v}", "Ann", passive(v))
        for v in ("killed", "shared", "satisfied", "attacked", "convinced", "asked")
    ),
    *((f"<subj> {v}", "Ann", active(v)) for v in ("complained", "believes", "asked")),
    *(
        (f"{v} <dobj>", "Bob", transitive(v))
        for v in ("assassinated", "expressed", "inject", "reaffirmed", "voiced", "endorsed")
    ),
    *(
        (f"<subj> {v} {n}", "Ann", transitive(v, n))
        for v, n in (("dealt", "blow"), ("increased", "production"), ("took", "effect"))
    ),
    *((f"{n} of <np>", "Bob", noun_prep(n, "of")) for n in ("murder", "show", "icon", "outbreak")),
    *(
        (f"{n} {p} <np>", "Bob", noun_prep(n, p))
        for n, p in (("aggression", "against"), ("support", "for"), ("delegation", "from"), ("opinion", "on"))
    ),
    *((f"to {v} <dobj>", "Bob", catenative("tried", v)) for v in ("express", "condemn")),
    *((f"{v} to {i} <dobj>", "Bob", catenative(v, i)) for v, i in (("plans", "produce"), ("get", "know"))),
    *(
        (f"{v} {p} <np>", "Bob", f"{active(v)} {p}/IN/case/4 Bob/NNP/obl/2")
        for v, p in (("occurred", "on"), ("agrees", "with"))
    ),
    *(
        (f"was {v} {p} <np>", "Bob", f"{passive(v)} {p}/IN/case/5 Bob/NNP/obl/3")
        for v, p in (("attacked", "on"), ("worried", "about"))
    ),
    ("<subj> appears to be", "Ann", f"{active('appears')} to/TO/mark/5 be/VB/cop/5 ill/JJ/xcomp/2"),
    ("<subj> was thought to be", "Ann", f"{passive('thought')} to/TO/mark/6 be/VB/cop/6 ill/JJ/xcomp/3"),
    ("<subj> has position", "Ann", transitive("has=have", "position")),
    ("<subj> is happy", "Ann", "Ann/NNP/nsubj/3 is=be/VBZ/cop/3 happy/JJ/root/0"),
    ("was meant to show <dobj>", "Bob", f"{passive('meant')} to/TO/mark/5 show/VB/xcomp/3 Bob/NNP/obj/5"),
    ("fact is <dobj>", "scandal", "fact/NN/nsubj/3 is=be/VBZ/cop/3 scandal/NN/root/0"),
    ("to resort to <np>", "force", f"{active('had')} to/TO/mark/4 resort/VB/xcomp/2 to/IN/case/6 force/NN/obl/4"),
    ("<np>'s speech", "Ann", "Ann/NNP/nmod:poss/3 +'s/POS/case/1 speech/NN/root/0"),
    ("indicative of <np>", "desire", "indicative/JJ/root/0 of/IN/case/3 desire/NN/obl/1"),
    ("drove <np> up the wall", "Bob", f"{transitive('drove')} up/IN/case/6 the/DT/det/6 wall/NN/obl/2"),
    ("step on <np>'s toes", "her", "step/VB/root/0 on/IN/case/4 her/PRP$/nmod:poss/4 toes/NNS/obl/1"),
    ("gave <np> a look", "Bob", f"{active('gave')} Bob/NNP/iobj/2 a/DT/det/6 mean/JJ/amod/6 look/NN/obj/2"),
]


@pytest.mark.parametrize(("pattern", "filler", "tree"), EXAMPLES, ids=[example[0] for example in EXAMPLES])
def test_published_examples(pattern, filler, tree):
    assert (pattern, filler) in found(corpus_of(tree))


def test_the_examples_cover_every_template():
    assert set(TEMPLATES.values()) <= {pattern for pattern, _, _ in EXAMPLES}


def test_voice_matters_and_tense_does_not():
    extractions = extract_english(
        corpus_of(active("asked=ask"), active("asks=ask"), active("asked=ask"), passive("asked=ask"))
    )
    assert sorted(extractions.texts) == ["<subj> asked", "<subj> was asked"]


def test_conjuncts_share_slots_and_particles_belong_to_the_verb():
    tree = "Ann/NNP/nsubj/4 and/CC/cc/3 Bob/NNP/conj/1 gave/VBD/root/0 up/RP/compound:prt/4 and/CC/cc/7 fled/VBD/conj/4"
    assert found(corpus_of(tree)) == {(p, n) for p in ("<subj> gave up", "<subj> fled") for n in ("Ann", "Bob")}


def test_a_conjoined_participle_is_passive_too():
    assert ("<subj> was beaten", "Ann") in found(corpus_of(f"{passive('tied')} and/CC/cc/5 beaten/VBN/conj/3"))


def test_relative_clauses_extract_the_antecedent():
    assert found(corpus_of("man/NN/root/0 who/WP/nsubj/3 lied/VBD/acl:relcl/1")) == {("<subj> lied", "man")}
    assert ("voiced <dobj>", "view") in found(corpus_of("view/NN/root/0 he/PRP/nsubj/3 voiced/VBD/acl:relcl/1"))
    assert found(corpus_of("way/NN/root/0 he/PRP/nsubj/3 spoke/VBD/acl:relcl/1")) == {("<subj> spoke", "he")}


def test_reduced_passive_with_an_agent():
    tree = "guns/NNS/root/0 seized/VBN/acl/1 by/IN/case/4 police/NNS/obl:agent/2"
    assert found(corpus_of(tree)) == {("<subj> was seized", "guns"), ("was seized by <np>", "police")}


def test_a_participle_gives_one_pattern_whether_tagged_verb_or_adjective():
    as_adjective = "Ann/NNP/nsubj/3 is=be/VBZ/cop/3 worried/JJ/root/0"
    assert extract_english(corpus_of(as_adjective, passive("worried=worry"))).keys == ["subject-passive:worried"]


def test_the_talks_worked_example_through_spacy():
    text = (
        "The World Trade Center, an icon of New York City, was intentionally attacked very early on September 11, 2001."
    )
    [corpus] = Pipeline(cached=False).parse([Document("", text)])
    assert {pattern for pattern, _ in found(corpus)} == {"<subj> was attacked", "icon of <np>", "was attacked on <np>"}


@pytest.mark.skipif(not TREEBANK.exists(), reason="needs the UD treebank in ../shared/data/ud")
def test_every_template_fires_on_gold_trees_and_on_spacys():
    gold = list(read_documents([TREEBANK]))
    for documents in (gold, [Document(document.id, document.text) for document in gold]):
        batches = Pipeline(cached=False).map(extract_english, documents)
        assert {template_of(key) for batch in batches for key in batch.keys} == set(TEMPLATES)
