"""The lemmas that a word typed on its own may have."""

from collections import defaultdict

import numpy as np

from patterns.languages.universal import completed
from patterns.parsers import Parser


def lemmas_of(words: set[str], parser: Parser) -> dict[bool, dict[str, set[str]]]:
    """Each word's lemmas as a noun or adjective (True), and as anything (False)."""
    lemmas: dict[bool, dict[str, set[str]]] = {True: defaultdict(set), False: defaultdict(set)}
    if not words or not (parser.model or parser.language.spacy_model or parser.name == "stanza"):
        return lemmas
    # A lemma depends on the part of speech, so the parser sees each word in several sentences.
    cases = (str.lower, str.capitalize)[: 1 + parser.language.capitalises_nouns]
    probes = [(case(word), frame) for word in sorted(words) for frame in parser.language.lemma_frames for case in cases]
    parser.download()
    corpus = completed(parser.parse([frame.format(word) for word, frame in probes]), parser.language)
    forms, found, tags = (corpus.decode(column) for column in (corpus.form, corpus.lemma, corpus.upos))
    places = np.array([frame.index("{}") for _, frame in probes])
    document = corpus.document_of_sentence[corpus.sentence_of_token]
    for token in np.flatnonzero(corpus.start == places[document]).tolist():
        if (word := probes[document[token]][0].lower()) == forms[token].lower():
            lemmas[False][word].add(found[token].lower())
            if tags[token] in ("NOUN", "ADJ"):
                lemmas[True][word].add(found[token].lower())
    return lemmas
