"""Penn tags and UD features, each filled in from the other. spaCy gives only tags, and some treebanks only features."""

from patterns.corpus import Corpus
from patterns.languages.reshaping import rewritten
from patterns.languages.universal import format_features, parse_features

FEATURES = {
    "VBN": "Tense=Past|VerbForm=Part",
    "VBG": "Tense=Pres|VerbForm=Part",
    "VB": "VerbForm=Inf",
    "VBD": "Tense=Past|VerbForm=Fin",
    "VBP": "Tense=Pres|VerbForm=Fin",
    "VBZ": "Number=Sing|Person=3|Tense=Pres|VerbForm=Fin",
    "MD": "VerbForm=Fin|VerbType=Mod",
    "TO": "PartType=Inf",
    "POS": "Poss=Yes",
    "WP$": "Poss=Yes|PronType=Int,Rel",
    **dict.fromkeys(("WP", "WDT", "WRB"), "PronType=Int,Rel"),
    **dict.fromkeys(("NN", "NNP"), "Number=Sing"),
    **dict.fromkeys(("NNS", "NNPS"), "Number=Plur"),
    **dict.fromkeys(("JJR", "RBR"), "Degree=Cmp"),
    **dict.fromkeys(("JJS", "RBS"), "Degree=Sup"),
}
VERB_TAGS = (
    ("VerbForm=Part|Tense=Past", "VBN"),
    ("VerbForm=Part", "VBG"),
    ("VerbForm=Ger", "VBG"),
    ("VerbForm=Inf", "VB"),
    ("Tense=Past", "VBD"),
    ("Tense=Pres", "VBP"),
)


def complete_trees(corpus: Corpus) -> None:
    corpus.xpos, corpus.feats = rewritten(corpus, complete_tags, corpus.xpos, corpus.feats)


def complete_tags(xpos: str, feats: str) -> tuple[str, str]:
    """A tag or features that the treebank gives are kept."""
    given = parse_features(feats)
    if xpos == "_":
        xpos = next((tag for needed, tag in VERB_TAGS if parse_features(needed).items() <= given.items()), xpos)
    return xpos, format_features(parse_features(FEATURES.get(xpos, "")) | given)
