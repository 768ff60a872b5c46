"""Parsing files for its own sake: into the cache, and into CoNLL-U on request."""

from collections.abc import Iterable
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

from bootstrap.output.targets import Target
from patterns.corpus import Corpus, Document
from patterns.pipeline import Pipeline
from patterns.reading.conllu import format_conllu


class Size(NamedTuple):
    documents: int = 0
    sentences: int = 0
    tokens: int = 0


def parse_files(documents: Iterable[Document], pipeline: Pipeline, conllu: Target | None = None) -> Size:
    total = Size()
    with conllu.open() if conllu else nullcontext() as file:
        for size, trees in pipeline.map(partial(_summarise, bool(conllu)), documents):
            total = Size(*(so_far + more for so_far, more in zip(total, size, strict=True)))
            if file:
                file.write(trees)
    return total


def _summarise(with_trees: bool, corpus: Corpus) -> tuple[Size, str]:
    return Size(len(corpus.documents), corpus.n_sentences, len(corpus)), format_conllu(corpus) if with_trees else ""
