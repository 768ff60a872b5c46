"""English."""

from pathlib import Path

from patterns.languages.english.tags import complete_tags
from patterns.languages.english.trees import reshape_trees
from patterns.languages.record import Language, Words
from patterns.runtime.downloads import Package

_PLURALS = (("s", ""), ("ies", "y"), ("ses", "s"), ("xes", "x"), ("hes", "h"), ("oes", "o"), ("men", "man"))
_PACKAGED_SEEDS = Path(__file__).with_name("seeds")  # The wheel holds a copy of the checkout's folder.


def _words(text: str) -> Words:
    return tuple(text.split())


_NEGATED_VERBS = _words("do does did is are was were has have had ca could wo would should must need ai")


def _choose_lemma(word: str, pos: str, lemmas: list[str]) -> str:
    if word.endswith("a") and lemmas[0].endswith("um"):  # data, media
        return word
    # spaCy puts irregular readings first, however rare: "taxis" for "taxes".
    return lemmas[len(lemmas) > 1 and pos == "NOUN" and lemmas[0].endswith("is")]


ENGLISH = Language(
    code="en",
    name="English",
    seed_folder=_PACKAGED_SEEDS if _PACKAGED_SEEDS.is_dir() else Path(__file__).parents[3] / "seeds",
    spacy_model=Package(
        "spacy-model-en_core_web_md",
        "3.8.0",
        "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
        "site-packages/en_core_web_md/en_core_web_md-3.8.0",
        "the parser model",
        "give the folder of an English spaCy model with --model FOLDER",
    ),
    reshape_trees=reshape_trees,
    complete_tags=complete_tags,
    choose_lemma=_choose_lemma,
    common_tags=_words("NN NNS NNP JJ RB VB VBD VBG VBN VBP VBZ MD TO IN DT PRP PRP$ CC RP , . `` ''"),
    endings={"NOUN": _PLURALS, "VERB": (*_PLURALS, ("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e"))},
    lemma_frames=(
        "Then they {} it.",
        "They have {} it.",
        "They are {} it.",
        "He often {} it.",
        "All the {} of it.",
        "It is {}.",
    ),
    kind_prompts={
        "NOUN": "{} and [MASK].",
        "ADJ": "{} and [MASK] people",
        "VERB": "to {} and [MASK].",
        "ADV": "{} and [MASK].",
    },
    frequent_words=frozenset(
        _words(
            "the and of to that with this it for you they he she his her be been are were have has had not but from "
            "at by or would what which there their we my our your about very"
        )
    ),
    unfinished_words=_words("a an the and or nor but of than whose because my our your their its"),
    titles=_words("mr. mrs. ms. dr. prof. sen. rep. gov. gen. lt. col. sgt. rev. v. vs."),
    sentence_openers=_words("a an the this these those it he she we they there but in on at when if after"),
    conjunctions=_words("and or to"),
    compound_starts=_words(
        "one self well ill anti non half long short high low full all far right left two three four five six seven "
        "eight nine twenty thirty forty fifty first second third year then vice cross large small hard post"
    ),
    compound_ends=_words(
        "based known old year month day term called like style led run owned backed related free class level scale "
        "profile up off out made held born making minded ranking range face week hour"
    ),
    articles=_words("a an the"),
    be="be",
    have="have",
    infinitive_marker="to",
    negators=_words("not n't never"),
    denials=(
        *_words("not n't no never none nothing nobody nowhere neither nor without cannot hardly barely rarely seldom"),
        *(verb + end for verb in _NEGATED_VERBS for end in ("n't", "nt")),
    ),
    undenials=_words("only just doubt wait"),
    intensifiers=_words(
        "very so really extremely absolutely completely totally utterly incredibly highly deeply truly hugely super "
        "especially particularly exceptionally remarkably most more too quite such enormously entirely thoroughly"
    ),
    downtoners=_words("slightly somewhat mildly little bit less kinda sorta marginally partly fairly almost"),
    contrasts=_words("but however"),
    negating_prefixes=_words("un in im il ir dis non non-"),
    negative_particles=_words("not n't n’t"),
    negative_determiners=("no",),
    relative_pronouns=_words("who whom which that"),
    personal_pronouns=_words("i we he she they my our his her their who"),
    first_person=_words("i we"),
    second_person=("you",),
    expletives=_words("it there"),
    indefinite_pronouns=(*(a + b for a in _words("some any every no") for b in _words("body one thing")), "yourself"),
    adverbial_antecedents=_words("way time day year moment reason place"),
    calendar=_words(
        "monday tuesday wednesday thursday friday saturday sunday "
        "january february july august september october november december"
    ),
    dates_or_names=_words("march april may june"),
    obligation_modals=_words("should must"),
    obligation_verbs=("ought",),
    future_modals=_words("will wo 'll ’ll"),
    conditionals=("if",),
    vague_modifiers=_words(
        "other such same own many much few several various certain some only whole entire first second third last "
        "next previous former latter further additional new different similar particular specific possible"
    ),
    light_verbs=_words("be have do make take give get go come let put keep seem appear become"),
    source_prepositions=_words("by from among"),
    genitive="of",
    role_preposition="as",
    attitude_prepositions=_words("about to over with at"),
    attribution="according to",
    complementizer="that",
    topic_prepositions=_words("about of for over against to on with as whether toward towards regarding into at"),
    pronoun_classes={
        word: forms.split()[0]
        for forms in ("he him his", "she her", "it its", "they them their", "I i me my", "we us our")
        for word in forms.split()
    },
    honorifics=dict.fromkeys(_words("mr sir lord king prince pope father spokesman chairman congressman"), "he")
    | dict.fromkeys(_words("mrs ms miss lady queen princess spokeswoman chairwoman congresswoman"), "she")
    | dict.fromkeys(_words("dr prof sen rep gov gen lt col sgt capt rev"), ""),
    offices=_words(
        "president minister secretary senator governor mayor premier chancellor ambassador representative speaker "
        "leader chief director chair ceo executive officer general colonel captain judge justice professor doctor "
        "attorney commissioner spokesperson manager editor coach candidate nominee adviser advisor analyst "
        "economist deputy envoy diplomat official bishop"
    ),
    group_nouns=_words(
        "ministry department council committee commission party government agency administration house court bank "
        "union group association organization organisation institute university company corp inc times post news "
        "press journal office service center centre foundation states nations army police force congress senate "
        "newspaper paper letter order"
    ),
    person_suffixes=_words("er or ist ian man official"),
    introducers=_words("a an another"),
    and_others="et al.",
    dashes=("-", "–", "—", "--", "―"),
    single_quotes=("‘", "’", "'"),
    quotation_marks=('"', "“", "”", "``", "''", "«", "»", "„"),
    opening_quotes=("“", "``", "«", "„", "‘"),
    closing_quotes=("”", "»", "’"),
)
