"""French."""

from pathlib import Path

from patterns.languages.record import Language, classes, spacy_package, words

FRENCH = Language(
    code="fr",
    name="French",
    seed_folder=Path(__file__).with_name("seeds"),
    spacy_model=spacy_package(
        "fr_core_news_md", "LGPL-LR", "39a8d255a1a028cd8e29317a53837d66669e72609676aedfe171bcf4229d5cab"
    ),
    endings=dict.fromkeys(
        ("NOUN", "ADJ"), (("s", ""), ("x", ""), ("aux", "al"), ("e", ""), ("es", ""), ("euse", "eux"))
    ),
    infinitive_endings=("r", "re"),
    lemma_frames=(
        "Hier il {} la maison.",
        "Ils ont {} la maison.",
        "Elle a été {} hier.",
        "Il faut {} la maison.",
        "Les {} du pays.",
        "Il est très {}.",
    ),
    elides=True,
    adjectives_follow=True,
    frequent_words=frozenset(
        words("le les des du et est une dans pour qui pas sur au aux avec ce cette sont été mais nous vous elle je")
    ),
    unfinished_words=words("le la les un une des et ou mais de du au aux à dans pour que son sa ses"),
    titles=words("m. mme. dr. pr. me."),
    sentence_openers=words("le la les un une ce cette il elle ils nous dans mais selon si"),
    conjunctions=words("et ou"),
    articles=words("le un la les l' une"),
    be="être",
    have="avoir",
    infinitive_markers=words("de à pour d'"),
    reflexives=words("se s' me m' te nous vous"),
    modals=words("pouvoir devoir falloir"),
    negators=words("ne pas jamais"),
    denials=words("ne n n' pas jamais aucun aucune rien ni sans guère nullement"),
    undenials=words("seulement que"),
    intensifiers=words(
        "très si vraiment extrêmement absolument complètement totalement profondément particulièrement plus trop "
        "tellement"
    ),
    downtoners=words("peu légèrement moins assez plutôt presque"),
    contrasts=words("mais cependant pourtant"),
    negating_prefixes=words("in im ir dé dés mal mé non-"),
    negative_particles=words("ne pas"),
    negative_determiners=("aucun",),
    relative_pronouns=words("qui que lequel dont"),
    personal_pronouns=words("je nous il elle lui mon notre son leur qui"),
    first_person=words("je nous"),
    second_person=words("tu vous on"),
    expletives=words("ce cela"),
    indefinite_pronouns=words("quelqu'un rien chose"),
    adverbial_antecedents=words("façon manière fois jour année moment raison lieu"),
    calendar=words(
        "lundi mardi mercredi jeudi vendredi samedi dimanche janvier février mars avril mai juin juillet août "
        "septembre octobre novembre décembre"
    ),
    obligation_modals=words("devoir falloir"),
    conditionals=("si",),
    vague_modifiers=words(
        "autre même propre nombreux divers certain seul entier premier deuxième second troisième dernier prochain "
        "précédent ancien nouveau différent possible"
    ),
    light_verbs=words("être avoir faire donner prendre aller venir laisser mettre rester sembler devenir"),
    source_prepositions=("par",),
    genitive="de",
    attributions=("selon", "d' après", "aux yeux de"),
    complementizer="que",
    topic_prepositions=words("de sur pour contre à avec comme si"),
    pronoun_classes=classes(
        he="il -il lui", she="elle -elle", they="ils elles -ils -elles eux", I="je j' moi mon", we="nous notre"
    ),
    honorifics=classes(he="monsieur m roi pape", she="madame mme reine présidente", any="dr pr"),
    offices=words(
        "président ministre secrétaire sénateur député députée préfet maire chancelier ambassadeur chef directeur "
        "directrice porte-parole juge procureur avocat professeur candidat dirigeant responsable"
    ),
    group_nouns=words(
        "ministère gouvernement conseil comité commission parti agence tribunal cour banque syndicat groupe "
        "association organisation institut université entreprise société journal police assemblée sénat rapport"
    ),
    person_suffixes=words("eur euse trice iste ien ienne ier ière ant"),
    introducers=("un",),
    and_others="et al.",
)
