"""German."""

from pathlib import Path

from patterns.languages.german.trees import reshape_trees
from patterns.languages.record import Language, classes, spacy_package, words
from patterns.runtime.hub import HubModel

_DISTILBERT = HubModel(
    "distilbert/distilbert-base-german-cased",
    "6f96562de9886779ce7d48810dff8f5c4afb6d0b",
    (
        "764a3ad5aa5f599cd1a93619eba403fb1cce7ad61b5abefd0e2bc129bc34ded5",
        "ed5190ee9f25c1125844d2b63cf0d7267663981fc395e42e64e022ebdd31482e",
        "2ef12c6c91a60bcc79c67fe119f94c1f24b96df01ece0c0d963c59e8cfc1717f",
    ),
    270,
)

GERMAN = Language(
    code="de",
    name="German",
    seed_folder=Path(__file__).with_name("seeds"),
    spacy_model=spacy_package(
        "de_core_news_md", "MIT", "c893399593b3beefb3feef6366c1f82a35cbaa3376f3045f6563d5039f91b1fc"
    ),
    reshape_trees=reshape_trees,
    common_tags=words("NN NE ADJA ADJD ADV VVFIN VVINF VVPP VAFIN VMFIN APPR ART PPER PTKVZ PTKZU KON KOUS $, $. $("),
    endings={
        "NOUN": tuple((end, "") for end in words("n en e er s es nen")),
        "ADJ": tuple((end, "") for end in words("e en er es em")),
    },
    infinitive_endings=("n",),
    lemma_frames=(
        "Er {} es gestern.",
        "Sie haben es {}.",
        "Wir wollen es {}.",
        "Die {} ist da.",
        "Mit den {} geht es.",
        "Es ist {}.",
    ),
    encoder=_DISTILBERT,
    masked_model=_DISTILBERT,
    kind_prompts={"NOUN": "{} und [MASK].", "ADJ": "sehr {} und [MASK].", "VERB": "zu {} und zu [MASK]."},
    capitalises_nouns=True,
    joins_words=True,
    frequent_words=frozenset(
        words(
            "der das und ist nicht von mit sich auf für ein eine dem den auch dass wird sind werden nach bei ich wir "
            "sie zu im"
        )
    ),
    unfinished_words=words(
        "der die das des dem den eine einer einem einen und oder aber von für im am zum zur dass weil"
    ),
    titles=words("dr. prof. hr. fr. st. bzw. ca. z.b."),
    sentence_openers=words("der die das ein eine er sie es wir doch aber im am nach wenn"),
    conjunctions=words("und oder bis"),
    articles=words("der ein die das den dem des eine einen einem einer"),
    be="sein",
    have="haben",
    auxiliaries=("werden",),
    infinitive_markers=words("zu um"),
    reflexives=words("sich mich dich uns euch"),
    modals=words("können müssen sollen dürfen wollen mögen"),
    negators=words("nicht nie niemals"),
    denials=words(
        "nicht nie niemals kein keine keinen keinem keiner keines nichts niemand weder ohne kaum selten keineswegs"
    ),
    late_denials=words("nicht nie kaum"),
    undenials=words("nur zuletzt"),
    intensifiers=words(
        "sehr so wirklich extrem absolut völlig total äußerst besonders höchst zutiefst überaus ganz zu echt"
    ),
    downtoners=words("etwas leicht wenig bisschen weniger eher ziemlich fast teilweise"),
    contrasts=words("aber doch jedoch sondern"),
    negating_prefixes=words("un in miss nicht-"),
    negative_particles=("nicht",),
    negative_determiners=("kein",),
    relative_pronouns=words("der welcher was"),
    personal_pronouns=words("ich wir er sie mein unser ihr wer"),
    first_person=words("ich wir"),
    second_person=words("du man"),
    expletives=("es",),
    indefinite_pronouns=words("jemand niemand etwas nichts alles"),
    adverbial_antecedents=words("weise zeit tag jahr moment grund ort"),
    calendar=words(
        "montag dienstag mittwoch donnerstag freitag samstag sonnabend sonntag januar februar märz april mai juni "
        "juli august september oktober november dezember"
    ),
    obligation_modals=words("müssen sollen"),
    conditionals=words("wenn falls"),
    vague_modifiers=words(
        "anderer solch gleich eigen viel wenig verschieden bestimmt einzig ganz gesamt erster zweiter dritter "
        "letzter nächster weit zusätzlich neu ähnlich möglich"
    ),
    light_verbs=words(
        "sein haben werden machen tun nehmen geben gehen kommen lassen stellen setzen bleiben scheinen stehen"
    ),
    source_prepositions=words("von durch seitens"),
    genitive="von",
    attributions=("laut", "zufolge", "so", "nach angaben", "nach ansicht", "nach informationen", "nach einschätzung"),
    impersonal_speech=("heißen",),
    polite_pronouns=words("Sie Ihnen Ihr Ihre Ihrer Ihren Ihrem"),
    reported_mood=("Mood=Sub", "Tense=Pres"),
    complementizer="dass",
    topic_prepositions=words("über für gegen vor auf an um zu ob als"),
    pronoun_classes=classes(
        he="er ihm ihn sein seine seiner seinen seinem",
        she="sie ihr ihre ihrer ihren ihrem",
        I="ich mich mir mein",
        we="wir uns unser",
    ),
    honorifics=classes(
        he="herr könig papst sprecher", she="frau königin sprecherin kanzlerin ministerin", any="dr prof"
    ),
    offices=words(
        "präsident präsidentin minister kanzler ministerpräsident ministerpräsidentin bürgermeister "
        "bürgermeisterin chef chefin direktor direktorin leiter leiterin geschäftsführer vorsitzender vorsitzende "
        "professor professorin senator anwalt richter trainer experte expertin"
    ),
    group_nouns=words(
        "ministerium regierung rat ausschuss kommission partei behörde amt gericht bank verband verein "
        "organisation institut universität unternehmen konzern gmbh ag zeitung polizei bundestag studie bericht "
        "union"
    ),
    person_suffixes=words("er erin ist istin tin ent loge mann frau chef chefin experte vorsitzende"),
    introducers=("ein",),
    and_others="et al.",
    single_quotes=("‚", "‘", "’", "'"),
    opening_quotes=("„", "‚"),
    closing_quotes=("”",),
)
