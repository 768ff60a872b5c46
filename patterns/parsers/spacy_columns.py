"""spaCy's token attributes, as a corpus."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc

from patterns.corpus import Corpus, Ints, climb, starts_of
from patterns.languages import ENGLISH, Language, find_language

Columns = dict[str, Any]


def to_corpus(columns: Mapping[str, Any], lengths: Ints, strings: Any, language: Language) -> Corpus:
    """From `Doc.to_array` columns, for documents of the given lengths."""
    size = len(columns["ORTH"])
    head = np.arange(size) + columns["HEAD"].astype(np.int64)
    kept = ~columns["IS_SPACE"].astype(bool) if "IS_SPACE" in columns else np.ones(size, bool)
    root = climb(head, np.ones(size, bool))
    # White space is no token of ours, so its dependents pass to its nearest visible ancestor.
    head = climb(head, ~kept)[head]
    head = (np.cumsum(kept) - 1)[np.where(kept[head], head, np.arange(size))][kept].astype(np.int32)
    sentence_starts = np.flatnonzero(np.diff(root[kept], prepend=-1, append=-2))

    names = ("ORTH", "LEMMA", "POS", "TAG", "DEP", "MORPH")
    hashes, ids = np.unique(np.concatenate([columns[name][kept] for name in names]), return_inverse=True)
    start = columns["IDX"][kept].astype(np.int32)
    form, lemma, upos, xpos, dep, feats = ids.astype(np.int32).reshape(len(names), -1)
    end = start + columns["LENGTH"][kept].astype(np.int32)
    document_starts = np.searchsorted(sentence_starts, starts_of(kept)[starts_of(lengths)])
    texts = [strings[key] for key in hashes.tolist()]
    corpus = Corpus(texts, form, lemma, upos, xpos, dep, feats, head, start, end, sentence_starts, document_starts)
    feats[corpus.among(feats, "_")] = corpus.intern("")
    language.reshape_trees(corpus)
    return corpus


def has_parse(doc: Doc) -> bool:
    return all(doc.has_annotation(name) for name in ("DEP", "POS", "LEMMA"))


def corpus_from_spacy(docs: Sequence[Doc]) -> Corpus:
    """Documents that the user has parsed already."""
    columns = columns_of(docs, "ORTH", "IDX", "LENGTH", "TAG", "DEP", "HEAD", "POS", "LEMMA", "MORPH", "IS_SPACE")
    return to_corpus(
        columns,
        np.array([len(doc) for doc in docs]),
        docs[0].vocab.strings,
        find_language(docs[0].lang_ or ENGLISH.code),
    )


def columns_of(docs: Sequence[Doc], *attributes: str) -> Columns:
    table = np.concatenate([doc.to_array(list(attributes)) for doc in docs])
    return dict(zip(attributes, np.ascontiguousarray(table.T), strict=True))
