"""What a Python user may hand us as text or seeds."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, cast

from bootstrap.lexicon.entry import ANY_POS, Entry
from bootstrap.lexicon.formats import read_any_seeds
from bootstrap.lexicon.seeds import format_seeds, parse_seeds
from patterns.corpus import Document
from patterns.languages import Language
from patterns.reading.documents import warn_of_shared_ids
from patterns.runtime.errors import LexbootError

Texts = Any
"""A `Path` or several; or strings, spaCy or Stanza documents; or a pandas Series or DataFrame. A `str` is text."""
Seeds = str | PathLike[str] | Iterable[str] | Iterable[Path] | Mapping[str, Iterable[str]]


def as_seeds(seeds: Seeds, language: Language) -> list[Entry]:
    if paths := seed_paths(seeds):
        lists = [read_any_seeds(path, language) for path in paths]
        if paths[1:] and (typed := [own for own in lists if not any(seed.pos == ANY_POS for seed in own)]):
            # A word in two files' categories is refused, as only a dictionary may have it.
            parse_seeds("\n".join(map(format_seeds, typed)), "words", " with ".join(map(str, paths)))
        return list(dict.fromkeys(seed for own in lists for seed in own))
    if isinstance(seeds, Mapping):
        sections = [line for name, words in seeds.items() for line in (f"[{name}]", *_listed(words))]
        return parse_seeds("\n".join(sections), "words")
    return parse_seeds("\n".join(map(str, cast(Iterable[str], seeds))), "words")


def seed_paths(seeds: Seeds) -> list[Path]:
    return [Path(seeds)] if isinstance(seeds, str) else as_paths(seeds)


def as_paths(texts: Texts) -> list[Path]:
    """Empty unless the texts are given as paths."""
    items = texts if isinstance(texts, list | tuple) else [texts]
    return [Path(item) for item in items] if all(isinstance(item, PathLike) for item in items) else []


def as_documents(texts: Texts, text_column: str | None = None) -> list[Document]:
    """A document's id is its `id` column, its index label or its position."""
    if hasattr(texts, "columns"):
        own = [column_of(texts, text_column or "text")]
        own += [column_of(texts, "id")] if "id" in (str(name).lower() for name in texts.columns) else []
        documents = as_documents(own[0].set_axis(own[1] if own[1:] else texts.index))
        others = texts.drop(columns=[column.name for column in own]).rename(columns=str)
        records = others.astype(object).where(others.notna(), None).to_dict("records") or [{}] * len(documents)
        return [replace(document, columns=record) for document, record in zip(documents, records, strict=True)]
    if hasattr(texts, "isna"):
        texts = texts.astype(object).where(~texts.isna(), "")
    if isinstance(texts, str | Document) or _library(texts) in ("spacy", "stanza"):
        texts = [texts]
    named = texts.items() if hasattr(texts, "items") else enumerate(texts)
    documents = [_document(str(name), item) for name, item in named]
    if hasattr(texts, "items"):
        warn_of_shared_ids(Counter(document.id for document in documents), "the table")
    return documents


def column_of(table: Any, name: str) -> Any:
    for column in table.columns:
        if str(column).lower() == name.lower():
            return table[column]
    raise LexbootError(f"The DataFrame has no column {name!r}. Rename one, or name the text's with text_column=.")


def _document(name: str, item: Any) -> Document:
    if isinstance(item, Document):
        return item
    if item is None or isinstance(item, str):
        return Document(name, (item or "").encode(errors="replace").decode())  # Half an emoji becomes one "?".
    kind = _library(item), type(item).__name__
    # One that lacks a parse is read as its text.
    if kind in (("spacy", "Doc"), ("spacy", "Span")):
        from patterns.parsers import spacy_columns

        doc = item.as_doc() if kind[1] == "Span" and len(item) else item
        parse = spacy_columns.corpus_from_spacy([doc]) if len(doc) and spacy_columns.has_parse(doc) else None
        return Document(name, item.text, parse)
    if kind in (("stanza", "Document"), ("stanza", "Sentence")):
        from patterns.parsers import stanza_parser

        if item.text is None:
            raise LexbootError(f"Text {name} is a Stanza {kind[1]} with no text. Set its `text`, or give a string.")
        is_parsed = kind[1] == "Document" and stanza_parser.has_parse(item)
        return Document(name, item.text, stanza_parser.corpus_from_stanza([item]) if is_parsed else None)
    raise LexbootError(f"Text {name} is of type {type(item).__name__}. Give strings, or spaCy or Stanza documents.")


def _library(item: object) -> str:
    return type(item).__module__.partition(".")[0]


def _listed(words: Iterable[str]) -> Iterable[str]:
    return [words] if isinstance(words, str) else words
