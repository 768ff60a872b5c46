"""Italian."""

from pathlib import Path

from patterns.languages.record import Language, classes, spacy_package, words

ITALIAN = Language(
    code="it",
    name="Italian",
    seed_folder=Path(__file__).with_name("seeds"),
    spacy_model=spacy_package(
        "it_core_news_md", "CC BY-NC-SA 3.0", "a0d34cf1941398dd4f237e7cfeaef6e67b5ba597fc03bb97818e363a902cfdbe"
    ),
    common_tags=words("S SP A B V VA VM E E_RD RD RI PC PE PR CC CS FF FS FB"),
    endings=dict.fromkeys(("NOUN", "ADJ"), (("i", "o"), ("i", "e"), ("e", "a"), ("che", "ca"), ("a", "o"), ("e", "o"))),
    infinitive_endings=("re",),
    lemma_frames=(
        "Ieri lui {} la casa.",
        "Loro hanno {} la casa.",
        "Lei è stata {} ieri.",
        "Vogliono {} la casa.",
        "Le {} del paese.",
        "È molto {}.",
    ),
    elides=True,
    adjectives_follow=True,
    drops_subjects=True,
    frequent_words=frozenset(
        words("il di che è per non della dei delle gli nel nella alla sono anche più ma ha hanno questo")
    ),
    unfinished_words=words("il lo la i gli le un una e o ma di del della al alla nel nella con per che"),
    titles=words("sig. dott. prof. on. avv."),
    sentence_openers=words("il lo la i gli le un una questo questa in nel ma secondo se"),
    conjunctions=words("e o"),
    articles=words("il uno lo la i gli le l' un una"),
    be="essere",
    have="avere",
    auxiliaries=("venire",),
    infinitive_markers=words("di a da per"),
    reflexives=words("si mi ti ci vi"),
    modals=words("potere dovere volere"),
    negators=words("non mai"),
    denials=words("non mai niente nulla nessuno nessun nessuna né senza neanche nemmeno neppure"),
    undenials=words("solo soltanto"),
    intensifiers=words(
        "molto così davvero veramente estremamente assolutamente completamente totalmente profondamente "
        "particolarmente più troppo tanto"
    ),
    downtoners=words("poco po' leggermente meno abbastanza piuttosto quasi"),
    contrasts=words("ma però tuttavia"),
    negating_prefixes=words("in im dis ir s"),
    negative_particles=("non",),
    negative_determiners=("nessuno",),
    relative_pronouns=words("che cui quale"),
    personal_pronouns=words("io noi lui lei egli mio nostro suo loro chi"),
    first_person=words("io noi"),
    second_person=words("tu voi"),
    indefinite_pronouns=words("qualcuno nessuno qualcosa niente nulla"),
    adverbial_antecedents=words("modo volta giorno anno momento motivo luogo"),
    calendar=words(
        "lunedì martedì mercoledì giovedì venerdì sabato domenica gennaio febbraio marzo aprile maggio giugno "
        "luglio agosto settembre ottobre novembre dicembre"
    ),
    obligation_modals=("dovere",),
    obligation_verbs=("bisognare",),
    conditionals=("se",),
    vague_modifiers=words(
        "altro stesso proprio molto poco vario diverso certo unico intero primo secondo terzo ultimo prossimo "
        "scorso precedente nuovo simile possibile"
    ),
    light_verbs=words(
        "essere avere fare dare prendere andare venire lasciare mettere stare restare sembrare diventare"
    ),
    source_prepositions=("da",),
    genitive="di",
    attributions=("secondo", "stando a", "a detta di"),
    complementizer="che",
    topic_prepositions=words("di su per contro a con come se"),
    pronoun_classes=classes(he="lui egli", she="lei ella", they="loro essi", I="io mi mio", we="noi nostro"),
    honorifics=classes(he="signor signore sig don re papa", she="signora regina ministra", any="dott prof on avv"),
    offices=words(
        "presidente premier ministro segretario senatore deputato governatore sindaco assessore ambasciatore "
        "leader capo direttore portavoce giudice procuratore avvocato professore candidato"
    ),
    group_nouns=words(
        "ministero governo consiglio comitato commissione partito agenzia tribunale corte banca sindacato gruppo "
        "associazione organizzazione istituto università azienda società giornale polizia camera senato rapporto"
    ),
    person_suffixes=words("tore trice ista iere ante ente ario"),
    introducers=words("uno altro"),
    and_others="et al.",
)
