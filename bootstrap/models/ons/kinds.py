"""Without labels: whether an on is subjective, and how subjective its content is."""

from collections.abc import Sequence

import numpy as np

from bootstrap.learning.regression import sigmoid
from bootstrap.models.ons.tokens import Tokens
from bootstrap.models.ons.unlabelled import Knowledge
from patterns.corpus import Floats

# Log odds, chosen on MPQA's doclist.train. A private state is subjective; so is speech, when what is said is.
BASE, PRIVATE_STATE, SPEECH, OWN_WORD, CITED = 0, 4.3, -2, 1, -2.7
IN_DOCUMENT, QUOTED = 19, 0.5  # for the mean squared score of the document's words, and for a quotation in the sentence
USUAL_DOCUMENT = 50  # Tokens. A shorter text says too little of its climate.
CONTENT_BASE = -1.4  # for a passage with no cue at all
CUES = {"clues": 0.45, "obligations": 1.5, "copulas": 0.5, "first person": -1, "numbers": -0.3, "nouns": -0.2}
IN_CONTENT = {"clues": 3.3, "obligations": 1.6, "copulas": 0.5, "first person": 0, "numbers": -0.3, "nouns": -0.4}


def _cues(tokens: Tokens, known: Knowledge) -> Floats:
    """A row for each token, in the order of `CUES`."""
    s, language = tokens.syntax, tokens.language
    marks = [s.lemma_in(*language.obligation_modals), s.has("cop"), s.lemma_in(*language.first_person), s.pos("NUM")]
    return np.column_stack([known.subjective**2, *marks, s.pos("NOUN", "PROPN")])


def kind_log_odds(tokens: Tokens, known: Knowledge) -> Floats:
    """For each token, if it were an on."""
    cues, corpus = _cues(tokens, known), tokens.corpus
    around = np.column_stack([tokens.sentence_sums(column) for column in cues.T]) - cues
    document = np.append(corpus.document_of_sentence[corpus.sentence_of_token], len(corpus.documents))
    climate = np.bincount(document, cues[:, 0]) / np.bincount(document).clip(USUAL_DOCUMENT)
    own = PRIVATE_STATE * known.private_state + SPEECH * known.speech + OWN_WORD * known.subjective
    own += CITED * tokens.cites + QUOTED * tokens.has_quote
    return BASE + own + (np.log1p(around) * list(CUES.values())).sum(axis=1) + IN_DOCUMENT * climate[document]


def content_subjectivity(
    tokens: Tokens, known: Knowledge, contents: Sequence[Sequence[tuple[int, int]]]
) -> list[float | None]:
    """The chance that each content holds an opinion, by its own words. None where there is no content."""
    owner, first, stop = np.array([(n, *span) for n, own in enumerate(contents) for span in own], int).reshape(-1, 3).T
    running = np.pad(_cues(tokens, known).astype(np.float64).round(4), ((1, 0), (0, 0))).cumsum(axis=0)
    sums = np.zeros((len(contents), len(IN_CONTENT)))
    np.add.at(sums, owner, (running[stop] - running[first]).round(4))
    chances = sigmoid(CONTENT_BASE + (np.log1p(sums) * list(IN_CONTENT.values())).sum(axis=1)).round(3).tolist()
    return [chance if own else None for own, chance in zip(contents, chances, strict=True)]
