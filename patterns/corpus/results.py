"""What a job finds in a document."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from patterns.corpus.columns import Document

Result = dict[str, Any]
"""One line of output: a sentence, an on, a role filler or a document's counts."""


class DocumentResult(NamedTuple):
    document: Document
    rows: list[Result]


class Waiting:
    """Keeps the documents that a job has taken until their results come, so that workers need not send them back."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self.documents, self.taken = documents, deque[Document]()

    def __iter__(self) -> Iterator[Document]:
        for document in self.documents:
            self.taken.append(document)
            yield document

    def next(self) -> Document:
        return self.taken.popleft()
