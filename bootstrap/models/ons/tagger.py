"""A trained tagger, and the ons that it finds."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bootstrap.learning.regression import sigmoid
from bootstrap.models.annotator import Annotator
from bootstrap.models.ons import encoded
from bootstrap.models.ons.attribution.completing import attribute
from bootstrap.models.ons.attribution.speakers import name_speakers
from bootstrap.models.ons.attribution.trees import On, Trees, token_columns
from bootstrap.models.ons.kinds import content_subjectivity, kind_log_odds
from bootstrap.models.ons.spans import Spans
from bootstrap.models.ons.supervised import Supervised, kind_features
from bootstrap.models.ons.tokens import Tokens
from bootstrap.models.ons.unlabelled import THRESHOLD, Unlabelled, WordEvidence
from patterns.corpus import Corpus, Floats, Mask
from patterns.corpus.results import Result
from patterns.runtime.errors import LexbootError

LOWEST_THRESHOLD = 0.01  # the least confidence that a user may ask for


@dataclass(repr=False, eq=False)
class Tagger(Annotator):
    NAME, FILE = "on tagger", "tagger.npz"

    unlabelled: Unlabelled
    supervised: Supervised | None = None
    plain_kinds: bool = False
    """Whether its label-free kinds go by the clues alone, as in the taggers of format 1."""

    def check(self, option: float | None) -> None:
        if option is not None and not LOWEST_THRESHOLD <= option <= 1:
            raise LexbootError(
                f"The threshold is {option}. Give a confidence from {LOWEST_THRESHOLD} to 1, such as 0.8."
            )

    def find(self, tokens: Tokens, threshold: float) -> tuple[Spans, WordEvidence, Floats | None]:
        """The ons whose confidence reaches the threshold; what is known of each word; and an encoder's kinds."""
        evidence = self.unlabelled.weigh(tokens, THRESHOLD if self.supervised else min(threshold, THRESHOLD))
        tags, kinds = encoded.predict(self.encoder, tokens.corpus) if self.encoder else (None, None)
        spans = self.supervised.find(tokens, evidence, tags) if self.supervised else evidence.spans
        return spans.where(spans.confidence >= threshold), evidence, kinds

    def _attribute(self, trees: Trees, threshold: float) -> tuple[list[On], WordEvidence, Floats | None]:
        spans, evidence, kinds = self.find(trees.tokens, threshold)
        choosers = self.supervised.choosers if self.supervised else None
        return attribute(trees, spans, evidence, threshold, choosers, placed=not self.supervised), evidence, kinds

    def attributed(self, corpus: Corpus) -> Mask:
        """The tokens that quote or report someone else. An on's adverbs are the writer's framing: "falsely claimed"."""
        if not len(corpus):
            return np.zeros(0, bool)
        trees = Trees(Tokens(corpus, self.parser.language))
        hidden, is_adverb = (trees.tokens.quoted | trees.is_mark)[:-1], corpus.among(corpus.upos, "ADV")
        for on in self._attribute(trees, THRESHOLD)[0]:
            if (on.source and not trees.is_first_person(on.source_head)) or trees.tokens.has_dropped_subject[on.head]:
                hidden[on.first : on.stop] |= ~is_adverb[on.first : on.stop]
                for first, stop in on.content:
                    hidden[first:stop] = True
        for head in trees.tokens.reported_clauses:
            hidden[slice(*trees.subtree(head))] = True
        return hidden

    def rows(self, corpus: Corpus, option: float | None = None) -> list[list[Result]]:
        self.check(option)
        rows: list[list[Result]] = [[] for _ in corpus.documents]
        if not len(corpus):
            return rows
        trees = Trees(tokens := Tokens(corpus, self.parser.language))
        ons, evidence, kinds = self._attribute(trees, option or THRESHOLD)
        name_speakers(trees, ons)
        chances = self._chances(tokens, evidence, ons, kinds)
        shares = content_subjectivity(tokens, evidence.known, [on.content for on in ons])
        is_word = np.array(trees.is_word)
        words, quoted = (np.append(0, mask.cumsum()).tolist() for mask in (is_word, is_word & tokens.quoted))
        starts, ends = corpus.start.tolist(), corpus.end.tolist()
        for on, p, share in zip(ons, chances, shares, strict=True):
            document = corpus.documents[number := trees.document_of(on.head)]

            def quotation(first: int, stop: int, text: str = document.text) -> Result:
                return {"start": starts[first], "end": ends[stop - 1], "text": text[starts[first] : ends[stop - 1]]}

            opening, closing = trees.sentence_of(on.head)
            rows[number].append(
                {
                    "doc": document.id,
                    **quotation(on.first, on.stop),
                    "confidence": round(on.confidence, 3),
                    "kind": "subjective" if p >= 0.5 else "objective",
                    "p_subjective": p,
                    "source": on.source and quotation(*on.source),
                    "speaker": on.speaker,
                    "content": [quotation(*span) for span in on.content],
                    "content_subjectivity": share,
                    "content_words": sum(words[stop] - words[first] for first, stop in on.content),
                    "quoted_words": 0
                    if trees.quotation_at(on.head)
                    else sum(quoted[stop] - quoted[first] for first, stop in on.content),
                    "within": on.within and starts[on.within.first],
                    "sentence": document.text[starts[opening] : ends[closing - 1]],
                    "sentence_start": starts[opening],
                    "sentence_end": ends[closing - 1],
                }
            )
        return rows

    def _chances(self, tokens: Tokens, evidence: WordEvidence, ons: list[On], kinds: Floats | None) -> list[float]:
        """That each on is subjective."""
        first, stop, heads = token_columns(ons)
        if self.supervised and self.supervised.kind:
            log_odds = self.supervised.kind.scores(kind_features(tokens, evidence, first, stop))
            log_odds = log_odds if kinds is None else encoded.blend(log_odds, kinds[heads])
        else:
            log_odds = (evidence.subjective_log_odds if self.plain_kinds else kind_log_odds(tokens, evidence.known))[
                heads
            ]
        return sigmoid(log_odds).astype(float).round(3).tolist()
