"""Which tokens lie within quotation marks. A quotation may run over several sentences."""

import numpy as np

from patterns.corpus import Corpus, Mask
from patterns.languages import Language

LONGEST_QUOTATION = 12  # Sentences. Marks that lie further apart are more likely two strays.


def quotation_marks(corpus: Corpus, language: Language) -> Mask:
    """Single marks count only in a document that has no double ones, and that opens one before a word."""
    marks, document = (
        corpus.among(corpus.form, *language.quotation_marks),
        corpus.document_of_sentence[corpus.sentence_of_token],
    )
    single = corpus.among(corpus.form, *language.single_quotes) & corpus.among(corpus.upos, "PUNCT")
    opens = single & (corpus.end == np.roll(corpus.start, -1)) & (corpus.start != np.roll(corpus.end, 1))
    return marks | (single & np.isin(document, np.setdiff1d(document[opens], document[marks])))


def quoted(corpus: Corpus, language: Language) -> Mask:
    """From after an opening mark to its closing one. A mark with no partner reaches to the edge of its sentence."""
    inside, bounds = np.zeros(len(corpus), bool), corpus.sentence_starts
    sentences, documents = corpus.sentence_of_token, corpus.document_of_sentence
    opened, free = -1, 0  # The open mark, if any, and the first token after the last quotation.
    for mark in np.flatnonzero(quotation_marks(corpus, language)).tolist():
        here, there = sentences[mark], sentences[opened]
        if documents[here] != documents[there] or here - there >= LONGEST_QUOTATION:
            opened = -1
        is_low = opened >= 0 and corpus.strings[corpus.form[opened]] == "„"  # It is closed by what elsewhere opens.
        if not is_low and _opens(corpus, mark, language, opened < 0):
            # A quotation of several paragraphs opens each anew, and closes only the last.
            if opened >= 0 and mark == bounds[here]:
                inside[opened + 1 : mark] = True
            inside[mark + 1 : bounds[here + 1]] = True
            opened = mark
        elif opened >= 0 or corpus.strings[corpus.upos[mark - 1]] != "NUM":  # Not inches.
            inside[opened + 1 if opened >= 0 else max(free, bounds[here]) : mark + 1] = True
            inside[mark + 1 : bounds[here + 1]] = False
            opened, free = -1, mark + 1
    return inside


def _opens(corpus: Corpus, mark: int, language: Language, otherwise: bool) -> bool:
    """By its shape or, for a straight mark, by the side on which it touches a word."""
    form = corpus.strings[corpus.form[mark]]
    if form in language.opening_quotes or form in language.closing_quotes:
        return form in language.opening_quotes
    touches_last = mark > 0 and corpus.end[mark - 1] == corpus.start[mark]
    touches_next = mark + 1 < len(corpus) and corpus.end[mark] == corpus.start[mark + 1]
    return otherwise if touches_last == touches_next else bool(touches_next)
