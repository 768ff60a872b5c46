"""The templates on trees written by hand, as each language's model or treebank has them."""

import pytest

from patterns.languages import find_language
from patterns.languages.universal import completed
from patterns.templates import Syntax, extract
from patterns.templates.mentions import find_mentions
from tests.trees import universal

FIN, PART, INF, REFLEX = "VerbForm=Fin", "VerbForm=Part", "VerbForm=Inf", "Reflex=Yes"

# The language, a tree, and patterns that it must give, as `printed pattern | key | filler`.
CASES = [
    (
        "de",
        f"Er/PRON/sb/2 stellte=stellen/VERB/ROOT/0/{FIN}/VVFIN Regeln=Regel/NOUN/oa/2 vor/ADP/svp/2//PTKVZ",
        [
            "stellte <dobj> vor|active-object:vorstellen|Regeln",
            "<subj> stellte Regeln vor|subject-active-object:vorstellen regel|Er",
        ],
    ),
    (
        "de",
        f"Er/PRON/sb/2 hat=haben/AUX/ROOT/0/{FIN}/VAFIN Regeln/NOUN/oa/4 vorgestellt=vorstellen/VERB/oc/2/{PART}/VVPP",
        ["<dobj> vorgestellt|active-object:vorstellen|Regeln", "<subj> vorgestellt|subject-active:vorstellen|Er"],
    ),
    (
        "de",
        f"Pläne/NOUN/sb/2 wurden=werden/AUX/ROOT/0/{FIN}/VAFIN vom=von/ADP/sbp/5//APPRART Rat/NOUN/nk/3 "
        f"gerügt=rügen/VERB/oc/2/{PART}/VVPP",
        ["<subj> wurden gerügt|subject-passive:rügen|Pläne", "wurden von <np> gerügt|passive-prep:rügen von|Rat"],
    ),
    (
        "de",
        f"Ich/PRON/sb/2 freue=freuen/VERB/ROOT/0/{FIN}/VVFIN mich/PRON/oa/2/{REFLEX} auf/ADP/op/2//APPR "
        "Ruhe/NOUN/nk/4 und/CCONJ/cd/5 Sonne/NOUN/cj/6",
        [f"freue mich auf <np>|active-prep:freuen sich auf|{noun}" for noun in ("Ruhe", "Sonne")],
    ),
    (
        "de",
        f"Wir/PRON/sb/2 helfen/VERB/ROOT/0/{FIN}/VVFIN Opfern=Opfer/NOUN/da/2 des=der/DET/nk/5 Sturms/NOUN/ag/3",
        ["helfen <dobj>|active-object:helfen|Opfern", "Opfern des <np>|possessive:opfer|Sturms"],
    ),
    (
        "de",
        f"Er/PRON/sb/2 ist=sein/AUX/ROOT/0/{FIN}/VAFIN stolz/ADV/pd/2//ADJD auf/ADP/mo/3//APPR Anna/PROPN/nk/4",
        ["<subj> ist stolz|subject-auxiliary-adjective:stolz|Er", "stolz auf <np>|adjective-prep:stolz auf|Anna"],
    ),
    (
        "de",
        f"Er/PRON/sb/2 versucht=versuchen/VERB/ROOT/0/{FIN}/VVFIN Ärger/NOUN/oa/5 zu/PART/pm/5 "
        f"meiden/VERB/oc/2/{INF}/VVINF",
        [
            "<dobj> zu meiden|infinitive-object:meiden|Ärger",
            "versucht <dobj> zu meiden|active-infinitive-object:versuchen meiden|Ärger",
        ],
    ),
    (
        "es",
        f"Se=él/PRON/expl:pv/2/{REFLEX} quejó=quejar/VERB/ROOT/0/{FIN} del/ADP/case/4 plan/NOUN/obj/2",
        ["se quejó de <np>|active-prep:quejar se de|plan"],
    ),
    (
        "es",
        f"Leyes/NOUN/nsubj/3 fueron=ser/AUX/aux/3/{FIN} aprobadas=aprobar/VERB/ROOT/0/{PART} "
        "por/ADP/case/5 Ana/PROPN/obj/3",
        [
            "<subj> fueron aprobadas|subject-passive:aprobar|Leyes",
            "fueron aprobadas por <np>|passive-prep:aprobar por|Ana",
        ],
    ),
    (
        "es",
        f"Quiso=querer/VERB/ROOT/0/{FIN} oír/VERB/xcomp/1/{INF} al/DET/case/4 juez/NOUN/obj/2",
        ["oír <dobj>|infinitive-object:oír|juez", "quiso oír <dobj>|active-infinitive-object:querer oír|juez"],
    ),
    (
        "fr",
        f"Il/PRON/nsubj/4 l'=le/PRON/obj/4 a=avoir/AUX/aux:tense/4/{FIN} critiqué=critiquer/VERB/ROOT/0/{PART}",
        ["<dobj> critiqué|active-object:critiquer|l'", "<subj> critiqué|subject-active:critiquer|Il"],
    ),
    (
        "fr",
        f"Elle/PRON/nsubj/3 se/PRON/expl:comp/3/{REFLEX} plaint=plaindre/VERB/ROOT/0/{FIN} "
        "du=de/ADP/case/5 bruit/NOUN/obl:arg/3",
        ["se plaint de <np>|active-prep:plaindre se de|bruit"],
    ),
    (
        "pt",
        f"Gosta=gostar/VERB/ROOT/0/{FIN} do=de_o/ADP/case/3 plano/NOUN/obj/1",
        ["gosta de <np>|active-prep:gostar de|plano"],
    ),
    (
        "pt",
        f"Leis/NOUN/nsubj:pass/3 foram=ser/AUX/aux:pass/3/{FIN} vetadas=vetar/VERB/ROOT/0/{PART}",
        ["<subj> foram vetadas|subject-passive:vetar|Leis"],
    ),
    (
        "it",
        f"Si=si/PRON/expl/2 lamenta=lamentare/VERB/ROOT/0/{FIN} del=di_il/ADP/case/4 piano/NOUN/obl/2",
        ["si lamenta di <np>|active-prep:lamentare si di|piano"],
    ),
    (
        "it",
        f"Vuole=volere/VERB/ROOT/0/{FIN} dargli=dare_gli/VERB/xcomp/1/{INF} fiducia/NOUN/obj/2",
        ["dargli <dobj>|infinitive-object:dare|fiducia"],
    ),
    (
        "nl",
        f"Hij/PRON/nsubj/2 stelde=stellen/VERB/ROOT/0/{FIN} regels=regel/NOUN/obj/2 voor/ADP/compound:prt/2",
        ["stelde <dobj> voor|active-object:voorstellen|regels"],
    ),
    (
        "nl",
        f"Wetten/NOUN/nsubj:pass/5 werden=worden/AUX/aux:pass/5/{FIN} door/ADP/case/4 Jan/PROPN/obl:agent/5 "
        f"verworpen=verwerpen/VERB/ROOT/0/{PART}",
        ["werden door <np> verworpen|passive-prep:verwerpen door|Jan"],
    ),
    (  # No record: a postposition, and the verb last.
        "tr",
        f"Ali/PROPN/nsubj/4 barış/NOUN/obl/4 için/ADP/case/2 çalıştı=çalış/VERB/root/0/{FIN}",
        ["<np> için çalıştı|active-prep:çalış için|barış"],
    ),
]


def syntax_of(code, tree):
    language, corpus = find_language(code), universal(tree)
    language.reshape_trees(corpus)
    return Syntax(completed(corpus, language), language)


@pytest.mark.parametrize(("code", "tree", "expected"), CASES, ids=[f"{case[0]} {case[2][0]}" for case in CASES])
def test_patterns_have_the_words_and_order_of_their_language(code, tree, expected):
    syntax = syntax_of(code, tree)
    found = extract(syntax)
    fillers = syntax.corpus.decode(syntax.corpus.form[found.filler])
    given = {f"{found.texts[p]}|{found.keys[p]}|{filler}" for p, filler in zip(found.pattern, fillers, strict=True)}
    assert given >= set(expected)


def test_a_reflexive_or_a_prepositions_noun_is_no_object():
    for code, tree, _ in (CASES[3], CASES[7], CASES[12]):
        assert not len(syntax_of(code, tree).objects.filler)


def test_german_words_keep_their_capitals_and_get_todays_spelling():
    tree = f"HASS=Haß/NOUN/sb/2 flammt=flammen/VERB/ROOT/0/{FIN}/VVFIN auf/ADP/svp/2//PTKVZ"
    assert find_mentions(syntax_of("de", tree)).words == [("Hass", "NOUN"), ("aufflammen", "VERB")]


def test_a_term_keeps_the_agreement_of_its_adjective():
    words = find_mentions(syntax_of("es", "derechos=derecho/NOUN/ROOT/0 humanos=humano/ADJ/amod/1")).words
    assert words == [("derecho", "NOUN"), ("humano", "ADJ"), ("derechos humanos", "NOUN")]


def test_so_cites_a_speaker_even_where_the_parser_made_him_the_root():
    tree = f"Es/PRON/sb/2 eilt/VERB/re/4/{FIN}/VVFIN ,/PUNCT/punct/4 so/ADV/mo/5 Ertel/PROPN/ROOT/0"
    corpus = syntax_of("de", tree).corpus
    assert (corpus.head.tolist(), corpus.decode(corpus.dep)[3:]) == ([1, 1, 1, 4, 1], ["case", "obl"])
