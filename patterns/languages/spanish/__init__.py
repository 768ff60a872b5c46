"""Spanish."""

from pathlib import Path

from patterns.languages.record import Language, classes, spacy_package, words
from patterns.languages.spanish.trees import reshape_trees

SPANISH = Language(
    code="es",
    name="Spanish",
    seed_folder=Path(__file__).with_name("seeds"),
    spacy_model=spacy_package(
        "es_core_news_md", "GPL 3.0", "d9326356f53a8dc9c140d7475989ccf737dc1e66748ad22fe51ea8f64fa26037"
    ),
    reshape_trees=reshape_trees,
    endings=dict.fromkeys(
        ("NOUN", "ADJ"), (("s", ""), ("es", ""), ("ces", "z"), ("ones", "ón"), ("a", "o"), ("as", "o"))
    ),
    infinitive_endings=("r",),
    lemma_frames=(
        "Ayer él {} la casa.",
        "Ellos lo han {}.",
        "Ella fue {} ayer.",
        "Quieren {} la casa.",
        "Las {} del país.",
        "Es muy {}.",
    ),
    adjectives_follow=True,
    drops_subjects=True,
    frequent_words=frozenset(
        words("el los las del y en con una su sus al lo pero más es ha han fue este esta sin ya muy")
    ),
    unfinished_words=words("el la los las un una y o pero de del al en con por para que su sus"),
    titles=words("sr. sra. dr. dra. d. prof."),
    sentence_openers=words("el la los las un una este esta en pero según si"),
    conjunctions=words("y o"),
    articles=words("el uno la los las un una"),
    be="ser",
    have="tener",
    auxiliaries=words("estar haber"),
    infinitive_markers=words("a de para"),
    reflexives=words("se me te nos os"),
    contractions={"del": "de", "al": "a"},
    modals=words("poder deber"),
    negators=words("no nunca jamás"),
    denials=words("no nunca jamás nada nadie ningún ninguna ninguno ni sin tampoco apenas"),
    undenials=words("solo sólo solamente obstante"),
    intensifiers=words(
        "muy tan realmente extremadamente absolutamente completamente totalmente sumamente especialmente más demasiado"
    ),
    downtoners=words("algo poco ligeramente menos bastante casi"),
    contrasts=words("pero sino"),
    negating_prefixes=words("in im des ir"),
    negative_particles=("no",),
    negative_determiners=("ninguno",),
    relative_pronouns=words("que quien cual"),
    personal_pronouns=words("yo él mi nuestro su quien"),
    first_person=("yo",),
    second_person=("tú",),
    indefinite_pronouns=words("alguien nadie algo nada"),
    adverbial_antecedents=words("manera forma vez día año momento razón lugar"),
    calendar=words(
        "lunes martes miércoles jueves viernes sábado domingo enero febrero marzo abril mayo junio agosto "
        "septiembre octubre noviembre diciembre"
    ),
    dates_or_names=("julio",),
    obligation_modals=("deber",),
    conditionals=("si",),
    vague_modifiers=words(
        "otro mismo propio mucho poco varios diverso cierto único entero primero segundo tercero último próximo "
        "anterior nuevo distinto diferente similar posible"
    ),
    light_verbs=words("ser estar haber tener hacer dar tomar ir venir dejar poner llevar seguir parecer quedar"),
    source_prepositions=("por",),
    genitive="de",
    attributions=("según", "de acuerdo con", "a juicio de", "en opinión de"),
    complementizer="que",
    topic_prepositions=words("de sobre por contra a con como si"),
    pronoun_classes=classes(he="él", she="ella", they="ellos ellas", I="yo me mi", we="nosotros nosotras nos nuestro"),
    honorifics=classes(he="señor sr don rey papa", she="señora sra doña reina presidenta ministra", any="dr dra prof"),
    offices=words(
        "presidente vicepresidente ministro secretario senador diputado gobernador alcalde alcaldesa canciller "
        "embajador líder jefe director directora consejero consejera portavoz juez fiscal abogado profesor "
        "candidato analista dirigente mandatario"
    ),
    group_nouns=words(
        "ministerio gobierno ejecutivo consejo comité comisión partido agencia tribunal banco sindicato grupo "
        "asociación organización instituto universidad empresa compañía diario periódico policía congreso senado "
        "informe fuente"
    ),
    person_suffixes=words("or ora ista ero era ante ente ario"),
    introducers=words("uno otro"),
    and_others="et al.",
)
