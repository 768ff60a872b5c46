"""Parses written by hand, a token as `form[=lemma]/Penn tag/relation/head`."""

from patterns.corpus import Corpus, Document, Token
from patterns.languages import ENGLISH
from patterns.languages.universal import completed

UPOS = {
    "NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV", "PRP": "PRON", "W": "PRON", "DT": "DET",
    "IN": "ADP", "RP": "ADP", "TO": "PART", "POS": "PART", "CC": "CCONJ", "CD": "NUM", "MD": "AUX",
}  # fmt: skip


def parsed(*sentences, name="doc"):
    """A Document with its parse. A token that starts with + touches the one before it."""
    text, trees = "", []
    for sentence in sentences:
        trees.append([])
        for token in sentence.split():
            word, xpos, dep, head = token.split("/")
            form, _, lemma = word.removeprefix("+").partition("=")
            text += "" if word.startswith("+") or not text else " "
            upos = next((tag for prefix, tag in UPOS.items() if xpos.startswith(prefix)), "PUNCT")
            upos = "AUX" if dep in ("aux", "aux:pass", "cop") else upos
            trees[-1].append(
                Token(form, lemma or form.lower(), upos, xpos, dep, int(head), len(text), len(text + form))
            )
            text += form
    return Document(name, text, completed(Corpus.from_tokens([trees]), ENGLISH))


def corpus_of(*sentences):
    document = parsed(*sentences)
    document.parse.documents = [document]
    return document.parse


def universal(sentence):
    """A corpus of one sentence, a token as `form[=lemma]/UPOS/relation/head[/features[/treebank tag]]`."""
    text, tokens = "", []
    for token in sentence.split():
        word, upos, dep, head, feats, xpos = (*token.split("/"), "", "")[:6]
        form, _, lemma = word.partition("=")
        labels = form, lemma.replace("_", " ") or form, upos, xpos or "_", dep
        tokens.append(Token(*labels, int(head), len(text), len(text + form), feats))
        text += form + " "
    corpus = Corpus.from_tokens([[tokens]])
    corpus.documents = [Document("doc", text)]
    return corpus
