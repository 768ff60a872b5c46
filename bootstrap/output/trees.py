"""Parsing files for its own sake: into the cache, and into CoNLL-U on request."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from patterns.corpus import Corpus
from patterns.pipeline import Pipeline
from patterns.reading.conllu import format_conllu
from patterns.reading.documents import read_documents
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import replacing


class Size(NamedTuple):
    documents: int = 0
    sentences: int = 0
    tokens: int = 0


def parse_files(
    paths: Sequence[Path], pipeline: Pipeline, conllu: Path | None = None, text_column: str | None = None
) -> Size:
    if conllu and conllu.exists() and (conllu.suffix != ".conllu" or conllu.resolve() in map(Path.resolve, paths)):
        raise LexbootError(f"--conllu would overwrite {conllu}, which is not an earlier output. Choose another name.")
    total = Size()
    with ExitStack() as stack:
        file = conllu and stack.enter_context(stack.enter_context(replacing(conllu)).open("wb"))
        for size, trees in pipeline.map(partial(_summarise, bool(conllu)), read_documents(paths, text_column)):
            total = Size(*(so_far + more for so_far, more in zip(total, size, strict=True)))
            if file:
                file.write(trees.encode())
    return total


def _summarise(with_trees: bool, corpus: Corpus) -> tuple[Size, str]:
    return Size(len(corpus.documents), corpus.n_sentences, len(corpus)), format_conllu(corpus) if with_trees else ""
