"""What the classifiers see in a sentence, in arrays that mean the same in every batch of text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bootstrap.lexicon.matching import TermMatcher, TermMatches, distinct_spans, untagged
from bootstrap.models.word_keys import hash_strings, places_of
from patterns.corpus import Corpus, Floats, Ints, Mask, hash_rows, starts_of
from patterns.languages import Language
from patterns.templates import Extractions, extract
from patterns.templates.syntax import Syntax

Spellings = tuple[Ints, str]
"""A batch's pattern keys, and their texts on one line each, which takes far less memory than a dict."""


class Occurrences(NamedTuple):
    sentence: Ints
    key: Ints
    token: Ints
    """Counted within the batch."""


@dataclass
class SentenceFeatures:
    document: Ints
    """For each sentence, as is each of the counts."""
    counts: Mapping[str, Ints]
    words: Occurrences
    """Each lemma and part of speech, once in a sentence. Names are left out: who is named should not sway a label."""
    patterns: Occurrences
    vouched_strong: Occurrences
    """The clues that people chose. A phrase has the key 0."""
    vouched_weak: Occurrences
    lemmas: Occurrences
    """Those of the content words alone, whatever their part of speech, which a parser often mistakes in chat."""

    def __len__(self) -> int:
        return len(self.document)

    def total(self, occurrences: Occurrences, values: Floats | Mask) -> Floats:
        return np.bincount(occurrences.sentence, values, len(self)).astype(float)

    def neighbour(self, values: Ints | Floats, offset: int, beyond: int = 0) -> Ints | Floats:
        """The value of the sentence this far from each, or `beyond` past the edge of its document."""
        there = np.arange(len(self)) + offset
        inside = there.clip(0, len(self) - 1)
        return np.where((there == inside) & (self.document[inside] == self.document), values[inside], beyond)

    @classmethod
    def join(cls, parts: Sequence[SentenceFeatures]) -> SentenceFeatures:
        firsts = starts_of([len(part) for part in parts])[:-1].tolist()

        def joined(kind: str) -> Occurrences:
            own = [getattr(part, kind) for part in parts]
            shifted = [o._replace(sentence=o.sentence + first) for o, first in zip(own, firsts, strict=True)]
            return Occurrences(*map(np.concatenate, zip(*shifted, strict=True)))

        sizes = [np.unique(part.document, return_counts=True)[1] for part in parts]
        document = np.repeat(np.arange(sum(map(len, sizes))), np.concatenate(sizes))
        counts = {name: np.concatenate([part.counts[name] for part in parts]) for name in parts[0].counts}
        return cls(document, counts, *map(joined, ("words", "patterns", "vouched_strong", "vouched_weak", "lemmas")))


class AnalysedBatch(NamedTuple):
    """A batch's features, with what is needed to show them."""

    features: SentenceFeatures
    clues: TermMatches
    extractions: Extractions
    counted: Mapping[str, Ints]
    """The tokens behind each of the counts."""
    kept: Mask


def analyse(
    corpus: Corpus, language: Language, matcher: TermMatcher, n_vouched: int, hidden: Mask | None = None
) -> AnalysedBatch:
    """The matcher's first `n_vouched` clues were chosen by people. No feature comes from a `hidden` token."""
    s, kept = Syntax(corpus, language), np.ones(len(corpus), bool) if hidden is None else ~hidden
    clues, found = distinct_spans(matcher, corpus), extract(s)
    clues = TermMatches(*(column[kept[clues.first]] for column in clues))
    strong, vouched = matcher.strong[clues.entry], clues.entry < n_vouched
    tokens = {
        "strong": clues.first[strong],
        "weak": clues.first[~strong],
        "pronouns": s.tokens[s.pos("PRON")],
        "modals": s.tokens[s.modal & ~s.lemma_in(*language.future_modals)],
        "adjectives": s.tokens[s.pos("ADJ")],
        "cardinals": s.tokens[s.pos("NUM")],
        "adverbs": s.tokens[s.pos("ADV") & ~s.lemma_in(*language.negative_particles)],
        "nouns": s.tokens[s.pos("NOUN")],
        "obligations": s.tokens[
            s.lemma_in(*language.obligation_modals, *language.obligation_verbs) & ~s.pos("NOUN", "PROPN")
        ],
        "copulas": s.tokens[s.has("cop")],
        "quotes": s.tokens[s.lemma_in(*language.quotation_marks)],
        "words": np.flatnonzero(~corpus.among(corpus.upos, "PUNCT")),
        "names": s.tokens[s.pos("PROPN")],
        "past tenses": s.tokens[s.having("Tense=Past")],
        "exclamations": s.tokens[s.lemma_in("!")],
    }
    tokens = {name: own[kept[own]] for name, own in tokens.items()}
    sentence = corpus.sentence_of_token.astype(np.int32)
    counts = {name: np.bincount(sentence[own], minlength=corpus.n_sentences) for name, own in tokens.items()}

    def once(keys: Ints, token: Ints, place: Ints) -> Occurrences:
        keys, token, place = keys[kept[token]], token[kept[token]], place[kept[token]]
        first = np.unique(hash_rows(place, keys), return_index=True)[1]
        first = first[np.lexsort((keys[first], token[first]))]  # Sums then round alike in any batch.
        return Occurrences(sentence[token[first]], keys[first], token[first].astype(np.int32))

    hashes = hash_strings(corpus.strings)
    keys, common = hash_rows(hashes[corpus.lemma], hashes[corpus.upos]), np.flatnonzero(~s.pos("PROPN")[:-1])
    words = once(keys[common], common, sentence[common])
    clue_keys = keys[clues.first] * (clues.stop == clues.first + 1)
    strong_clues, weak_clues = (
        once(clue_keys[own], clues.first[own], clues.first[own]) for own in (vouched & strong, vouched & ~strong)
    )
    # A pattern that extracts "A and B" has occurred once.
    patterns = once(hash_strings(found.keys)[found.pattern], found.anchor, found.anchor)
    content = np.flatnonzero(corpus.among(corpus.upos, "NOUN", "VERB", "ADJ", "ADV") | untagged(corpus))
    lemmas = once(hashes[corpus.lemma[content]], content, content)
    features = SentenceFeatures(corpus.document_of_sentence, counts, words, patterns, strong_clues, weak_clues, lemmas)
    return AnalysedBatch(features, clues, found, tokens, kept)


def features_and_spellings(
    language: Language, matcher: TermMatcher, n_vouched: int, corpus: Corpus
) -> tuple[SentenceFeatures, Spellings]:
    """Training's job for the workers. Here, it spares them the import of scikit-learn."""
    seen, _, found, *_ = analyse(corpus, language, matcher, n_vouched)
    return seen, (hash_strings(found.keys), "\n".join(found.texts))


def look_up(keys: Ints, values: Floats | Ints, wanted: Ints, missing: float = 0) -> Floats:
    """`keys` are sorted."""
    if not len(keys):
        return np.full(len(wanted), missing)
    places = places_of(keys, wanted)
    return np.where(places >= 0, values[places], missing)
