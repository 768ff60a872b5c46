"""Dutch."""

from pathlib import Path

from patterns.languages.record import Language, classes, spacy_package, words

DUTCH = Language(
    code="nl",
    name="Dutch",
    seed_folder=Path(__file__).with_name("seeds"),
    spacy_model=spacy_package(
        "nl_core_news_md", "CC BY-SA 4.0", "9294de0e292e9519d617381f803e26b7714388bd59ec19dcdb858833814f21d7"
    ),
    endings={"NOUN": (("s", ""), ("en", ""), ("n", ""), ("'s", ""), ("heden", "heid")), "ADJ": (("e", ""),)},
    infinitive_endings=("n",),
    lemma_frames=(
        "Hij {} het gisteren.",
        "Zij hebben het {}.",
        "Wij willen het {}.",
        "De {} van het land.",
        "Het is erg {}.",
    ),
    joins_words=True,
    frequent_words=frozenset(
        words("het een van dat niet op zijn voor met ook aan maar bij hij wordt heeft naar dit ik uit nog")
    ),
    unfinished_words=words("de het een en of maar van dat omdat"),
    titles=words("dhr. mevr. dr. prof. mr. ir."),
    sentence_openers=words("de het een deze dit hij zij ze we er maar in op volgens als"),
    conjunctions=words("en of tot"),
    articles=words("de het een"),
    be="zijn",
    have="hebben",
    auxiliaries=("worden",),
    infinitive_markers=words("te om"),
    reflexives=words("zich me je ons"),
    modals=words("kunnen moeten mogen willen zullen hoeven"),
    negators=words("niet nooit"),
    denials=words("niet nooit geen niets niks niemand nergens noch zonder nauwelijks zelden"),
    late_denials=words("niet nooit nauwelijks"),
    undenials=words("alleen slechts"),
    intensifiers=words("heel erg zeer zo echt extreem absoluut volledig totaal uiterst bijzonder enorm ontzettend te"),
    downtoners=words("iets beetje licht minder enigszins vrij tamelijk bijna"),
    contrasts=words("maar echter toch"),
    negating_prefixes=words("on in wan niet-"),
    negative_particles=("niet",),
    negative_determiners=("geen",),
    relative_pronouns=words("die dat wie wat welk"),
    personal_pronouns=words("ik wij we hij zij ze mijn ons haar hun wie"),
    first_person=words("ik wij we"),
    second_person=words("jij je u men"),
    expletives=words("het er"),
    indefinite_pronouns=words("iemand niemand iets niets alles"),
    adverbial_antecedents=words("manier tijd keer dag jaar moment reden plaats"),
    calendar=words(
        "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag januari februari maart april mei juni juli "
        "augustus september oktober november december"
    ),
    obligation_modals=("moeten",),
    future_modals=("zullen",),
    conditionals=words("als indien"),
    vague_modifiers=words(
        "ander zelfde eigen veel weinig verschillend bepaald enig heel eerste tweede derde laat volgend vorig "
        "voormalig nieuw extra mogelijk"
    ),
    light_verbs=words("zijn hebben worden doen maken nemen geven gaan komen laten zetten blijven lijken staan"),
    source_prepositions=words("van door"),
    genitive="van",
    attributions=words("volgens aldus"),
    complementizer="dat",
    topic_prepositions=words("over voor tegen op aan om van naar of als"),
    pronoun_classes=classes(he="hij hem zijn", she="zij ze haar", they="hen hun", I="ik mij me mijn", we="wij we ons"),
    honorifics=classes(
        he="meneer heer dhr koning paus woordvoerder", she="mevrouw mevr koningin woordvoerster", any="dr prof"
    ),
    offices=words(
        "president premier minister staatssecretaris senator burgemeester wethouder ambassadeur leider directeur "
        "voorzitter rechter advocaat hoogleraar professor trainer kandidaat topman"
    ),
    group_nouns=words(
        "ministerie regering kabinet raad commissie partij dienst rechtbank bank bond groep vereniging "
        "organisatie instituut universiteit bedrijf krant politie kamer gemeente rapport"
    ),
    person_suffixes=words("er ster aar ist eur ent man vrouw"),
    introducers=("een",),
    and_others="et al.",
    single_quotes=("‘", "’", "'", "‚"),
)
