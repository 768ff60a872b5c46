"""Annotated ons, laid over the tokens of a parsed corpus."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bootstrap.annotation.expressions import in_expressions
from bootstrap.annotation.mpqa import AnnotatedDocument
from bootstrap.models.ons.attribution.trees import Span
from bootstrap.models.ons.spans import Spans, is_word, tags_of
from patterns.corpus import Corpus, Ints, Mask


@dataclass
class Gold:
    """The ons, none overlapping another."""

    first: Ints
    stop: Ints
    subjective: Mask
    has_kind: Mask
    sources: list[list[Span]]
    contents: list[list[Span] | None]
    tags: Ints
    """For each token, as are the masks below."""
    in_source: Mask
    in_expression: Mask

    @classmethod
    def align(cls, corpus: Corpus, annotated: Sequence[AnnotatedDocument]) -> "Gold":
        """Of two ons that overlap, the shorter stays."""
        bounds = corpus.document_token_starts
        words, kept = np.flatnonzero(is_word(corpus)), []
        sources, contents = {}, {}
        taken, in_source = np.zeros((2, len(corpus)), bool)
        for number, document in enumerate(annotated):
            own = words[slice(*np.searchsorted(words, bounds[number : number + 2]))]
            for on in sorted(document.ons, key=lambda on: on.end - on.start):
                first, stop = _tokens(corpus, own, on.start, on.end)
                if first < stop and not taken[first:stop].any():
                    stop = min(stop, corpus.sentence_starts[corpus.sentence_of_token[first] + 1])
                    taken[first:stop] = True
                    kept.append((first, stop, on.kind == "subjective", on.kind is not None))
                    sources[first] = _spans(corpus, own, on.agents[:1])
                    contents[first] = None if on.content is None else _spans(corpus, own, on.content)
                    if on.agents:
                        in_source[slice(*_tokens(corpus, own, *on.agents[0]))] = True
        firsts, stops, subjective, has_kind = np.array(sorted(kept), np.int64).reshape(-1, 4).T
        tags = tags_of(Spans(firsts, stops, np.ones(len(kept))), len(corpus))
        parts = [sources[first] for first in firsts], [contents[first] for first in firsts]
        return cls(
            firsts, stops, subjective > 0, has_kind > 0, *parts, tags, in_source, in_expressions(corpus, annotated)[0]
        )


def _spans(corpus: Corpus, words: Ints, offsets: Sequence[Span]) -> list[Span]:
    return [span for span in (_tokens(corpus, words, *each) for each in sorted(offsets)) if span[0] < span[1]]


def _tokens(corpus: Corpus, words: Ints, start: int, end: int) -> tuple[int, int]:
    """From the first word that the characters touch to the last."""
    touched = words[np.searchsorted(corpus.end[words], start, "right") : np.searchsorted(corpus.start[words], end)]
    return (int(touched[0]), int(touched[-1]) + 1) if len(touched) else (0, 0)
