"""One batch's part of the index. Workers make these, and `merging` joins them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from patterns.corpus import Corpus, Ints, Mask, hash_rows, join, long_hashes
from patterns.languages import Language
from patterns.languages.plain import plain
from patterns.templates import TEMPLATES
from patterns.templates.autoslog import autoslog_matches
from patterns.templates.contexts import context_matches
from patterns.templates.matches import group
from patterns.templates.mentions import Mentions, find_mentions
from patterns.templates.syntax import Syntax
from patterns.templates.terms import Term

INDEX_VERSION = "9"  # Raise it whenever the same parse would give another index.
IDEAL_EXAMPLE = 110  # characters


@dataclass
class BatchIndex:
    mentions: Mentions
    sentence: Ints
    """For each mention, as are `start` and `end`, which count from the start of that sentence."""
    start: Ints
    end: Ints
    inflections: list[tuple[str, int]]
    pattern_keys: Ints
    """Hashes, since millions of key strings would fill memory."""
    pattern_texts: list[str]
    is_autoslog: Mask
    pattern: Ints
    """For each extraction, as is `mention`."""
    mention: Ints
    sentences: list[str]
    sentence_keys: Ints
    document: Ints
    n_documents: int
    n_tokens: int


def index_batch(corpus: Corpus, language: Language, wanted: Sequence[Term] = ()) -> BatchIndex:
    syntax = Syntax(corpus, language)
    mentions = find_mentions(syntax, wanted)
    found = group(syntax, chain(autoslog_matches(syntax), context_matches(syntax)))
    extraction, mention = join(found.filler, mentions.head)
    sentence = corpus.sentence_of_token[mentions.head]
    sentences, token_start, token_end = _plain_sentences(corpus, language)
    start, end = token_start[mentions.first], token_end[mentions.last]

    differs, ends = syntax.form != syntax.lemma, (mentions.head, mentions.last)
    inflected = np.flatnonzero(differs[mentions.head] | differs[mentions.last])
    _, distinct = np.unique(hash_rows(mentions.word, *(syntax.form[e] for e in ends))[inflected], return_index=True)
    inflections = [
        (" ".join(sentences[sentence[m]][start[m] : end[m]].lower().split()), int(mentions.word[m]))
        for m in inflected[distinct].tolist()
    ]
    return BatchIndex(
        mentions=mentions,
        sentence=sentence,
        start=start,
        end=end,
        inflections=inflections,
        pattern_keys=found.hashes(),
        pattern_texts=found.texts,
        is_autoslog=np.repeat(
            [name in TEMPLATES for name, _ in found.lemmas], [own.shape[1] for _, own in found.lemmas]
        ),
        pattern=found.pattern[extraction],
        mention=mention,
        sentences=sentences,
        sentence_keys=long_hashes(" ".join(sentence.split()) for sentence in sentences),
        document=corpus.document_of_sentence,
        n_documents=len(corpus.documents),
        n_tokens=len(corpus),
    )


def _plain_sentences(corpus: Corpus, language: Language) -> tuple[list[str], Ints, Ints]:
    """Each sentence without its markup, and each token's start and end there."""
    sentences, start, end = [], corpus.start.copy(), corpus.end.copy()
    firsts = corpus.document_starts.tolist()
    for document, first, stop in zip(corpus.documents, firsts, firsts[1:], strict=False):
        cleaned, bounds = plain(document.text, language), corpus.sentence_starts[first : stop + 1]
        own = slice(bounds[0], bounds[-1])
        start[own], end[own] = cleaned.place_of(start[own], end[own])
        sentences += [cleaned.text[a:b] for a, b in zip(start[bounds[:-1]], end[bounds[1:] - 1], strict=True)]
    offset = start[corpus.sentence_starts[corpus.sentence_of_token]]
    return sentences, start - offset, end - offset
