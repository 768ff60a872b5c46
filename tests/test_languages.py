"""Each language from text to results, with its real parser model. The text is model-written."""

import json
import random
import unicodedata
from importlib.util import find_spec
from typing import NamedTuple

import numpy as np
import pandas
import pytest

import bootstrap
from bootstrap.lexicon.seeds import bundled_lists, read_bundled
from patterns.autoslog.role_table import Role
from patterns.autoslog.roles import extract_roles
from patterns.corpus import Document
from patterns.languages import ENGLISH, find_language, recorded_languages
from patterns.parsers import Parser
from patterns.pipeline import Pipeline
from patterns.templates import extract
from patterns.templates.syntax import Syntax


class Sample(NamedTuple):
    opinion: str
    fact: str
    feelings: str
    things: str
    quotation: str
    """Anna Berg says that the plan is a scandal."""
    pattern: str
    """It finds the plan there, in another inflection."""
    denial: str
    """The first feeling, negated."""


SAMPLES = {
    "de": Sample(
        "Die Bürger spüren tiefe {} und {}, denn der Plan ist absurd und dumm.",
        "Die Arbeiter laden am Montag zwei {} und drei {} auf den Wagen.",
        "Wut Angst Freude Sorge Hoffnung Trauer Empörung Verzweiflung",
        "Kisten Tische Lampen Stühle Flaschen",
        "„Der Plan ist ein Skandal“, sagte Anna Berg. Die Stadt hat den Plan vorgestellt.",
        "stellt <dobj> vor",
        "Wir verstehen die Wut nicht.",
    ),
    "es": Sample(
        "Los vecinos sienten una gran {} y mucha {}, porque el plan es absurdo y ridículo.",
        "Los obreros cargan el lunes dos {} y tres {} en el camión.",
        "alegría tristeza esperanza rabia angustia vergüenza envidia ansiedad",
        "cajas mesas lámparas sillas botellas",
        "«El plan es un escándalo», dijo Anna Berg. Los vecinos criticaron el plan.",
        "critica <dobj>",
        "No sienten alegría.",
    ),
    "fr": Sample(
        "Les habitants ressentent une grande {} et une vraie {}, car le plan est absurde et ridicule.",
        "Les ouvriers chargent lundi deux {} et trois {} dans le camion.",
        "colère tristesse joie peur honte haine crainte fierté",
        "caisses tables lampes chaises bouteilles",
        "« Le plan est un scandale », a déclaré Anna Berg. Les habitants ont critiqué le plan.",
        "critiquent <dobj>",
        "Ils n’ont pas de colère.",
    ),
    "pt": Sample(
        "Os moradores sentem uma grande {} e muita {}, porque o plano é absurdo e ridículo.",
        "Os operários carregam na segunda-feira duas {} e três {} no caminhão.",
        "alegria tristeza esperança raiva angústia vergonha inveja ansiedade",
        "caixas mesas lâmpadas cadeiras garrafas",
        "“O plano é um escândalo”, disse Anna Berg. Os moradores criticaram o plano.",
        "criticou <dobj>",
        "Eles não sentem alegria.",
    ),
    "it": Sample(
        "I cittadini provano una grande {} e molta {}, perché il piano è assurdo e ridicolo.",
        "Gli operai caricano lunedì due {} e tre {} sul camion della ditta.",
        "rabbia tristezza gioia paura vergogna speranza invidia ansia",
        "casse scatole lampade sedie bottiglie",
        "«Il piano è uno scandalo», ha detto Anna Berg. I cittadini hanno criticato il piano.",
        "criticano <dobj>",
        "Non provano rabbia.",
    ),
    "nl": Sample(
        "De bewoners voelen een diepe {} en veel {}, want het plan is absurd en belachelijk.",
        "De arbeiders laden op maandag twee {} en drie {} in de wagen van het bedrijf.",
        "woede angst vreugde hoop schaamte haat wanhoop twijfel",
        "kisten tafels lampen stoelen flessen",
        "“Het plan is een schandaal”, zei Anna Berg. De stad heeft het plan voorgesteld.",
        "stelt <dobj> voor",
        "Wij begrijpen de woede niet.",
    ),
}
IN_ENGLISH = "The council said that it would close the bridge, and many of the people who live there were angry."


def texts_of(sample):
    draw = random.Random(0).sample
    feelings, things = sample.feelings.split(), sample.things.split()
    return [
        f"{sample.opinion.format(*draw(feelings, 2))} {sample.quotation}"
        if number % 2
        else " ".join(sample.fact.format(*draw(things, 2)) for _ in range(3))
        for number in range(60)
    ]


@pytest.mark.parametrize("code", SAMPLES)
def test_every_stage_works_in_the_detected_language(code, tmp_path):
    sample, folder = SAMPLES[code], tmp_path / "run"
    feelings, texts = sample.feelings.split(), [*texts_of(sample), IN_ENGLISH]
    seeds = [unicodedata.normalize("NFD", word.upper()) for word in feelings[:4]]
    run = bootstrap.learn(texts, {"subjective": seeds}, out=folder, vectors=code in ("de", "es"))  # one of each recipe
    assert json.loads((folder / "run.json").read_text())["parser"]["language_code"] == code
    assert not run.learned.missing
    assert set(run.candidates.word[:4]) <= set(feelings[4:])

    measured = bootstrap.measure(folder, [sample.denial, *texts])
    assert measured.iloc[0][["subjective", "subjective_negated"]].tolist() == [1, 1]
    assert (measured.words > 0).tolist() == [True] * len(texts) + [False]  # The English one has an empty row.

    model = bootstrap.train(folder)
    opinion, fact = model.classify([texts[1], texts[0]]).groupby("doc").p_subjective.first()
    assert opinion > 0.5 > fact
    said = model.tag([sample.quotation]).iloc[0]
    assert (said.speaker, said.content) == (
        "Anna Berg",
        sample.quotation[1:].split("Anna")[0].split(",")[0][:-1].strip(),
    )

    pipeline = Pipeline(Parser(language_code=code))
    [(_, fillers)] = extract_roles([Role(sample.pattern, "topic")], [Document("d", sample.quotation)], pipeline)
    assert [filler.text.split()[1].lower()[:3] for filler in fillers] in (["pla"], ["pia"])


@pytest.mark.parametrize(
    ("code", "text", "pattern", "filler", "printed"),
    [
        ("fr", "Le ministre s'occupe de la réforme.", "s’occupent d’<np>", "la réforme", "s'occupe de <np>"),
        ("fr", "Ils refusent d'accepter le projet.", "refuse d'accepter <dobj>", "le projet", "d'accepter <dobj>"),
        ("it", "Mio padre ha un po' di paura del futuro.", "paura dell'<np>", "futuro", "po' di <np>"),
    ],
)
def test_patterns_are_typed_and_printed_with_their_elisions(code, text, pattern, filler, printed):
    pipeline, documents = Pipeline(Parser(language_code=code)), [Document("d", text)]
    [(_, fillers)] = extract_roles([Role(pattern, "topic")], documents, pipeline)
    assert [found.text for found in fillers] == [filler]
    assert printed in extract(Syntax(pipeline.parse_whole(documents), pipeline.language)).texts


def test_german_reported_speech_is_the_last_speakers_and_not_the_writers():
    model = bootstrap.train(bootstrap.learn(texts_of(SAMPLES["de"]), vectors=False))
    reported, own = "Der Plan sei absurd und dumm", "Der Plan ist absurd und dumm"
    said = model.tag([f"Die Stadt baut eine Brücke, sagte Anna Berg. {reported}. {own}."]).iloc[0]
    assert (said.speaker, said.content) == ("Anna Berg", f"Die Stadt baut eine Brücke | {reported}")
    assert reported not in str(model.tag([f"Wir hoffen auf den Sommer. {reported}."]).content.tolist())
    assert model.classify([f"{reported}.", f"{own}."], writer=True).label.tolist() == ["objective", "subjective"]


def test_a_french_modal_is_no_on_though_it_takes_a_clause():
    modals = ["Il faut que Marie parte.", "Il se peut que Marie parte.", "Marie peut partir."]
    texts = [f"{text} {modals[number % 3]} Lot {number}." for number, text in enumerate(texts_of(SAMPLES["fr"]))]
    model = bootstrap.train(bootstrap.learn(texts, vectors=False))
    assert set(model.tag([*modals, "Marie dit que Paul part."], 0.05).text) & {"faut", "peut", "dit"} == {"dit"}


@pytest.mark.parametrize("code", SAMPLES)
def test_categories_named_in_the_language_give_a_tone(code):
    ending = {"de": "iv", "fr": "if", "nl": "ief"}.get(code, "ivo")
    poles = {f"Posit{ending}": ["super"], f"n{'é' if code == 'fr' else 'e'}gat{ending}": ["fiasco"]}
    assert np.sign(bootstrap.measure(poles, ["super", "fiasco"], language=code).tone).tolist() == [1, -1]


@pytest.mark.parametrize("language", recorded_languages().values(), ids=lambda language: language.code)
def test_every_record_has_its_seed_lists(language):
    names = bundled_lists(ENGLISH).keys() - {"muc4"}
    assert all(read_bundled(name, language) for name in names)
    assert {seed.category for seed in read_bundled("ons", language)} == {"speech", "private-state"}


@pytest.mark.parametrize(
    ("typed", "code"), [("DE", "de"), ("German", "de"), ("pt-BR", "pt"), ("no", "nb"), ("tr", "tr")]
)
def test_a_language_goes_by_its_code_or_name(typed, code):
    assert find_language(typed).code == code


def test_a_language_with_no_record_has_the_default_learner_and_no_strengths():
    frame = "Invånarna känner stor {} och {}, eftersom planen är absurd. Arbetarna köpte igår en ny {} och en {}."
    feelings, things = (
        ["ilska", "rädsla", "glädje", "sorg", "oro", "skam"],
        ["stol", "bil", "cykel", "telefon", "dator"],
    )
    draw = random.Random(0).sample
    texts = [frame.format(*draw(feelings, 2), *draw(things, 2)) for _ in range(40)]
    candidates = bootstrap.learn(texts, {"känsla": feelings[:3]}).candidates
    assert candidates.word[0] in feelings[3:]
    assert set(candidates.suggested) == {""}


def test_a_language_with_no_record_learns_from_conllu_and_says_what_training_lacks(tmp_path):
    objects = {"hissediyor": "öfke korku sevinç umut üzüntü", "taşıyor": "masa kutu lamba"}
    line = "{0}\t{1}\t{1}\t{2}\t_\t_\t{3}\t{4}\t_\t_\n"
    trees = [
        line.format(1, "insanlar", "NOUN", 3, "nsubj")
        + line.format(2, noun, "NOUN", 3, "obj")
        + line.format(3, verb, "VERB", 0, "root")
        for verb, nouns in objects.items()
        for noun in nouns.split()
    ]
    (corpus := tmp_path / "tr.conllu").write_text("\n".join(trees), encoding="utf-8")
    run = bootstrap.learn(corpus, ["ÖFKE", "korku"], 1, algorithm="basilisk")
    assert run.task.source.pipeline.language.code == "tr"
    assert set(run.candidates.word[:3]) == {"sevinç", "umut", "üzüntü"}
    assert run.candidates.patterns[0] == "<dobj> hissediyor"
    with pytest.raises(bootstrap.LexbootError, match=r"needs a record of .*'tr'.* seed lists ons"):
        bootstrap.train(run)
    with pytest.raises(bootstrap.LexbootError, match=r"no spaCy model .* --parser stanza"):
        bootstrap.learn(["İnsanlar büyük bir öfke hissediyor."], ["öfke"], language="tr")


@pytest.mark.parametrize(
    ("segmenter", "frame", "feelings"),
    [
        ("spacy_pkuseg", "很多居民对这个计划表达了{}。工人们在周一搬运了桌子。", "愤怒 恐惧 喜悦 担忧 不满"),
        ("sudachipy", "多くの住民が計画に{}を感じた。作業員は月曜日に机を運んだ。", "怒り 恐怖 喜び 不安 希望"),
    ],
)
def test_text_with_no_spaces_is_learned_from_and_measured(segmenter, frame, feelings):
    if not find_spec(segmenter):
        pytest.skip("needs the chinese and japanese extras")
    feelings = feelings.split()
    texts = [frame.format(word) for word in feelings]
    run = bootstrap.learn(texts, feelings[:2], 1, algorithm="basilisk")
    assert set(run.candidates.word[:3]) == set(feelings[2:])
    assert bootstrap.measure({"feeling": feelings[:2]}, texts).feeling.tolist() == [1, 1, 0, 0, 0]
    assert bootstrap.measure({"phrase": [frame[:5]]}, texts).phrase.tolist() == [1] * 5  # It is several tokens.


def test_a_foreign_document_keeps_its_row_and_joins_no_group():
    table = pandas.DataFrame({"text": [IN_ENGLISH, SAMPLES["de"].quotation, IN_ENGLISH], "outlet": "Post"})
    lexicon = {"any": ["angry", "Plan"]}
    assert bootstrap.measure(lexicon, table)[["doc", "any"]].values.tolist() == [["0", 1], ["1", 0], ["2", 1]]
    assert bootstrap.measure(lexicon, table, by="outlet")[["documents", "count"]].values.tolist() == [[2, 2]]


def test_an_elided_article_is_no_part_of_a_word():
    texts = ["L’espoir des habitants est grand, mais ils n'ont pas d'espoir pour aujourd'hui."]
    measured = bootstrap.measure({"hope": ["espoir"], "time": ["aujourd'hui"]}, texts)
    assert measured.iloc[0][["hope", "hope_negated", "time"]].tolist() == [2, 1, 1]


def test_the_demo_corpus_is_not_read_as_another_language():
    with pytest.raises(bootstrap.LexbootError, match="demo corpus is in English"):
        bootstrap.learn(language="de")
