"""Portuguese."""

from pathlib import Path

from patterns.corpus import Corpus
from patterns.languages.record import Language, classes, spacy_package, words
from patterns.languages.reshaping import Reshaping


def _reshape_trees(corpus: Corpus) -> None:
    """The model calls the complement in "gosta de música" an object."""
    Reshaping(corpus).objects_to_obliques()


PORTUGUESE = Language(
    code="pt",
    name="Portuguese",
    seed_folder=Path(__file__).with_name("seeds"),
    spacy_model=spacy_package(
        "pt_core_news_md", "CC BY-SA 4.0", "deb8baca04613fa8492d3219fc59217801355dc63aa5f3b6f7bb5b635cee6569"
    ),
    reshape_trees=_reshape_trees,
    endings=dict.fromkeys(
        ("NOUN", "ADJ"), (("s", ""), ("es", ""), ("ões", "ão"), ("ais", "al"), ("ns", "m"), ("a", "o"), ("as", "o"))
    ),
    infinitive_endings=("r",),
    lemma_frames=(
        "Ontem ele {} a casa.",
        "Eles tinham {} a casa.",
        "Ela foi {} ontem.",
        "Querem {} a casa.",
        "As {} do país.",
        "É muito {}.",
    ),
    adjectives_follow=True,
    drops_subjects=True,
    frequent_words=frozenset(
        words("os do da dos das em um uma não com na ao pelo pela é foi são mais seu sua também já ele ela")
    ),
    unfinished_words=words("o a os as um uma e ou mas de do da dos das em no na ao com por para que seu sua"),
    titles=words("sr. sra. dr. dra. prof."),
    sentence_openers=words("o a os as um uma este esta em no na mas segundo se ele ela"),
    conjunctions=words("e ou"),
    articles=words("o um a os as uma"),
    be="ser",
    have="ter",
    auxiliaries=words("estar haver"),
    infinitive_markers=words("a de para"),
    reflexives=words("se me te nos"),
    modals=words("poder dever"),
    negators=words("não nunca jamais"),
    denials=words("não nunca jamais nada ninguém nenhum nenhuma nem sem tampouco"),
    undenials=words("só apenas somente obstante"),
    intensifiers=words(
        "muito tão realmente extremamente absolutamente completamente totalmente profundamente especialmente mais "
        "bem super"
    ),
    downtoners=words("pouco ligeiramente menos meio quase"),
    contrasts=words("mas porém contudo"),
    negating_prefixes=words("in im des ir"),
    negative_particles=("não",),
    negative_determiners=("nenhum",),
    relative_pronouns=words("que quem qual"),
    personal_pronouns=words("eu nós ele ela meu nosso seu quem"),
    first_person=words("eu nós"),
    second_person=words("tu você"),
    indefinite_pronouns=words("alguém ninguém algo nada"),
    adverbial_antecedents=words("maneira forma vez dia ano momento razão lugar"),
    calendar=words(
        "segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo janeiro fevereiro março "
        "abril maio junho julho agosto setembro outubro novembro dezembro"
    ),
    obligation_modals=("dever",),
    obligation_verbs=("precisar",),
    conditionals=("caso",),
    vague_modifiers=words(
        "outro mesmo próprio muito pouco vário diverso certo único inteiro primeiro segundo terceiro último "
        "próximo anterior novo diferente semelhante possível"
    ),
    light_verbs=words("ser estar haver ter fazer dar tomar ir vir deixar pôr levar ficar parecer"),
    source_prepositions=("por",),
    genitive="de",
    attributions=("segundo", "conforme", "de acordo com", "na opinião de"),
    complementizer="que",
    topic_prepositions=words("de sobre por contra a com como se"),
    pronoun_classes=classes(he="ele", she="ela", they="eles elas", I="eu me meu", we="nós nosso"),
    honorifics=classes(he="senhor sr dom rei papa", she="senhora sra dona rainha ministra", any="dr dra prof"),
    offices=words(
        "presidente ministro secretário senador deputado deputada governador prefeito embaixador líder chefe "
        "diretor diretora porta-voz juiz procurador advogado professor candidato analista dirigente"
    ),
    group_nouns=words(
        "ministério governo conselho comité comitê comissão partido agência tribunal banco sindicato grupo "
        "associação organização instituto universidade empresa companhia jornal polícia congresso senado câmara "
        "relatório"
    ),
    person_suffixes=words("or ora ista eiro eira ante ente ário"),
    introducers=words("um outro"),
    and_others="et al.",
)
