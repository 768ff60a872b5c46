"""Annotated ons, laid over the tokens of a parsed corpus."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bootstrap.annotation.expressions import in_expressions
from bootstrap.annotation.mpqa import AnnotatedDocument
from bootstrap.models.ons.spans import Spans, is_word, tags_of
from patterns.corpus import Corpus, Ints, Mask


@dataclass
class Gold:
    """The ons, none overlapping another."""

    first: Ints
    stop: Ints
    subjective: Mask
    tags: Ints
    """For each token, as are the masks below."""
    in_source: Mask
    in_expression: Mask

    @classmethod
    def align(cls, corpus: Corpus, annotated: Sequence[AnnotatedDocument]) -> "Gold":
        """Of two ons that overlap, the shorter stays."""
        bounds = corpus.document_token_starts
        words, kept = np.flatnonzero(is_word(corpus)), []
        taken, in_source = np.zeros((2, len(corpus)), bool)
        for number, document in enumerate(annotated):
            own = words[slice(*np.searchsorted(words, bounds[number : number + 2]))]
            for on in sorted(document.ons, key=lambda on: on.end - on.start):
                first, stop = _tokens(corpus, own, on.start, on.end)
                if first < stop and not taken[first:stop].any():
                    stop = min(stop, corpus.sentence_starts[corpus.sentence_of_token[first] + 1])
                    taken[first:stop] = True
                    kept.append((first, stop, on.kind == "subjective"))
                    if on.agents:
                        in_source[slice(*_tokens(corpus, own, *on.agents[0]))] = True
        firsts, stops, subjective = np.array(sorted(kept), np.int64).reshape(-1, 3).T
        tags = tags_of(Spans(firsts, stops, np.ones(len(kept))), len(corpus))
        return cls(firsts, stops, subjective.astype(bool), tags, in_source, in_expressions(corpus, annotated)[0])


def _tokens(corpus: Corpus, words: Ints, start: int, end: int) -> tuple[int, int]:
    """From the first word that the characters touch to the last."""
    touched = words[np.searchsorted(corpus.end[words], start, "right") : np.searchsorted(corpus.start[words], end)]
    return (int(touched[0]), int(touched[-1]) + 1) if len(touched) else (0, 0)
