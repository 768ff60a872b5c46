"""English."""

from pathlib import Path

from patterns.languages.english.tags import complete_trees
from patterns.languages.english.trees import reshape_trees
from patterns.languages.record import Language, classes, spacy_package, words
from patterns.runtime.hub import HubModel

_PLURALS = (("s", ""), ("ies", "y"), ("ses", "s"), ("xes", "x"), ("hes", "h"), ("oes", "o"), ("men", "man"))
_PACKAGED_SEEDS = Path(__file__).with_name("seeds")  # The wheel holds a copy of the checkout's folder.


_NEGATED_VERBS = words("do does did is are was were has have had ca could wo would should must need ai")
_MINILM = HubModel(
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    (
        "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
        "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
    ),
    91,
)
_DISTILBERT = HubModel(
    "distilbert/distilbert-base-uncased",
    "12040accade4e8a0f71eabdb258fecc2e7e948be",
    (
        "5e3f1108e3cb34ee048634875d8482665b65ac713291a7e32396fb18f6ff0063",
        "ce64fce797c24f68df90b40a3f74f579b336a493db14bd583fd520ea0d8c9a98",
        "69c94b0222d5d1f4b0ad027ca7416cdafb98378cbbb8305d0bf47c9365c60c83",
    ),
    268,
)


def _choose_lemma(word: str, pos: str, lemmas: list[str]) -> str:
    if word.endswith("a") and lemmas[0].endswith("um"):  # data, media
        return word
    # spaCy puts irregular readings first, however rare: "taxis" for "taxes".
    return lemmas[len(lemmas) > 1 and pos == "NOUN" and lemmas[0].endswith("is")]


ENGLISH = Language(
    code="en",
    name="English",
    seed_folder=_PACKAGED_SEEDS if _PACKAGED_SEEDS.is_dir() else Path(__file__).parents[3] / "seeds",
    spacy_model=spacy_package(
        "en_core_web_md", "MIT", "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"
    ),
    reshape_trees=reshape_trees,
    complete_trees=complete_trees,
    choose_lemma=_choose_lemma,
    common_tags=words("NN NNS NNP JJ RB VB VBD VBG VBN VBP VBZ MD TO IN DT PRP PRP$ CC RP , . `` ''"),
    endings={"NOUN": _PLURALS, "VERB": (*_PLURALS, ("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e"))},
    lemma_frames=(
        "Then they {} it.",
        "They have {} it.",
        "They are {} it.",
        "He often {} it.",
        "All the {} of it.",
        "It is {}.",
    ),
    encoder=_MINILM,
    masked_model=_DISTILBERT,
    kind_prompts={"NOUN": "{} and [MASK].", "ADJ": "{} and [MASK] people", "VERB": "to {} and [MASK]."},
    published_patterns=True,
    participle_endings=("ed",),
    frequent_words=frozenset(
        words(
            "the and of to that with this it for you they he she his her be been are were have has had not but from "
            "at by or would what which there their we my our your about very"
        )
    ),
    unfinished_words=words("a an the and or nor but of than whose because my our your their its"),
    titles=words("mr. mrs. ms. dr. prof. sen. rep. gov. gen. lt. col. sgt. rev. v. vs."),
    sentence_openers=words("a an the this these those it he she we they there but in on at when if after"),
    conjunctions=words("and or to"),
    compound_starts=words(
        "one self well ill anti non half long short high low full all far right left two three four five six seven "
        "eight nine twenty thirty forty fifty first second third year then vice cross large small hard post"
    ),
    compound_ends=words(
        "based known old year month day term called like style led run owned backed related free class level scale "
        "profile up off out made held born making minded ranking range face week hour"
    ),
    articles=words("a an the"),
    be="be",
    have="have",
    infinitive_markers=("to",),
    negators=words("not n't never"),
    denials=(
        *words("not n't no never none nothing nobody nowhere neither nor without cannot hardly barely rarely seldom"),
        *(verb + end for verb in _NEGATED_VERBS for end in ("n't", "nt")),
    ),
    undenials=words("only just doubt wait"),
    intensifiers=words(
        "very so really extremely absolutely completely totally utterly incredibly highly deeply truly hugely super "
        "especially particularly exceptionally remarkably most more too quite such enormously entirely thoroughly"
    ),
    downtoners=words("slightly somewhat mildly little bit less kinda sorta marginally partly fairly almost"),
    contrasts=words("but however"),
    negating_prefixes=words("un in im il ir dis non non-"),
    negative_particles=words("not n't n’t"),
    negative_determiners=("no",),
    relative_pronouns=words("who whom which that"),
    personal_pronouns=words("i we he she they my our his her their who"),
    first_person=words("i we"),
    second_person=("you",),
    expletives=words("it there"),
    indefinite_pronouns=(*(a + b for a in words("some any every no") for b in words("body one thing")), "yourself"),
    adverbial_antecedents=words("way time day year moment reason place"),
    calendar=words(
        "monday tuesday wednesday thursday friday saturday sunday "
        "january february july august september october november december"
    ),
    dates_or_names=words("march april may june"),
    obligation_modals=words("should must"),
    obligation_verbs=("ought",),
    future_modals=words("will wo 'll ’ll"),
    conditionals=("if",),
    vague_modifiers=words(
        "other such same own many much few several various certain some only whole entire first second third last "
        "next previous former latter further additional new different similar particular specific possible"
    ),
    light_verbs=words("be have do make take give get go come let put keep seem appear become"),
    source_prepositions=words("by from among"),
    genitive="of",
    role_preposition="as",
    attitude_prepositions=words("about to over with at"),
    attributions=("according to",),
    complementizer="that",
    topic_prepositions=words("about of for over against to on with as whether toward towards regarding into at"),
    pronoun_classes=classes(
        he="he him his", she="she her", it="it its", they="they them their", I="I i me my", we="we us our"
    ),
    honorifics=classes(
        he="mr sir lord king prince pope father spokesman chairman congressman",
        she="mrs ms miss lady queen princess spokeswoman chairwoman congresswoman",
        any="dr prof sen rep gov gen lt col sgt capt rev",
    ),
    offices=words(
        "president minister secretary senator governor mayor premier chancellor ambassador representative speaker "
        "leader chief director chair ceo executive officer general colonel captain judge justice professor doctor "
        "attorney commissioner spokesperson manager editor coach candidate nominee adviser advisor analyst "
        "economist deputy envoy diplomat official bishop"
    ),
    group_nouns=words(
        "ministry department council committee commission party government agency administration house court bank "
        "union group association organization organisation institute university company corp inc times post news "
        "press journal office service center centre foundation states nations army police force congress senate "
        "newspaper paper letter order"
    ),
    person_suffixes=words("er or ist ian man official"),
    introducers=words("a an another"),
    and_others="et al.",
)
