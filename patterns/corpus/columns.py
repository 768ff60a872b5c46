"""Documents, and their Universal Dependencies parse as columns."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from patterns.corpus.arrays import Ints, Mask, starts_of

STRING_COLUMNS = ("form", "lemma", "upos", "xpos", "dep", "feats")


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    text: str
    parse: Corpus | None = None
    """Set when the source came with its trees, so that no parser runs."""
    file: str = field(default="", compare=False)
    """Where it was read, for messages."""
    repeat: int = field(default=0, compare=False)
    """How many documents before it had the same id."""
    columns: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """The other cells of its record, such as a date or an outlet."""


class Token(NamedTuple):
    form: str
    lemma: str
    upos: str
    xpos: str
    dep: str
    head: int
    """As in CoNLL-U: counted from 1 within the sentence, and 0 for the root."""
    start: int
    end: int
    feats: str = ""


@dataclass
class Corpus:
    """One row a token. The string columns index `strings`; a root is its own head.

    `start` and `end` count characters of the document's original text.
    """

    strings: list[str]
    form: Ints
    lemma: Ints
    upos: Ints
    xpos: Ints
    """The treebank's own tags. Only a language's adapter knows what they mean."""
    dep: Ints
    feats: Ints
    """UD features, as in `Tense=Past|VerbForm=Part`."""
    head: Ints
    start: Ints
    end: Ints
    sentence_starts: Ints
    """Each sentence's first token, then the number of tokens."""
    document_starts: Ints
    """Each document's first sentence, then the number of sentences."""
    documents: Sequence[Document] = field(default=(), repr=False)

    def __len__(self) -> int:
        return len(self.form)

    @property
    def n_sentences(self) -> int:
        return len(self.sentence_starts) - 1

    @cached_property
    def ids(self) -> dict[str, int]:
        return {string: number for number, string in enumerate(self.strings)}

    @cached_property
    def sentence_of_token(self) -> Ints:
        return np.repeat(np.arange(self.n_sentences), np.diff(self.sentence_starts))

    @cached_property
    def document_of_sentence(self) -> Ints:
        return np.repeat(np.arange(len(self.document_starts) - 1), np.diff(self.document_starts))

    @property
    def document_token_starts(self) -> Ints:
        """Each document's first token, then the number of tokens."""
        return self.sentence_starts[self.document_starts]

    @cached_property
    def sentence_spans(self) -> tuple[Ints, Ints]:
        return self.start[self.sentence_starts[:-1]], self.end[self.sentence_starts[1:] - 1]

    def among(self, column: Ints, *values: str) -> Mask:
        """Which entries of a string column hold one of the values."""
        wanted = np.zeros(len(self.strings), bool)
        wanted[[self.ids[value] for value in values if value in self.ids]] = True
        return wanted.take(column)

    def having(self, *features: str) -> Mask:
        """Which tokens have all these UD features. A token's `PronType=Int,Rel` has both values."""
        bundles, wanted = self.decode(np.flatnonzero(np.bincount(self.feats))), set(features)
        return self.among(self.feats, *(bundle for bundle in bundles if wanted <= _features_in(bundle)))

    def intern(self, string: str) -> int:
        if self.ids.setdefault(string, len(self.strings)) == len(self.strings):
            self.strings.append(string)
        return self.ids[string]

    def decode(self, column: Ints) -> list[str]:
        return [self.strings[number] for number in column.tolist()]

    def document_of(self, sentence: int) -> Document:
        return self.documents[self.document_of_sentence[sentence]]

    def sentence_text(self, sentence: int) -> str:
        starts, ends = self.sentence_spans
        return self.document_of(sentence).text[starts[sentence] : ends[sentence]]

    @classmethod
    def from_tokens(cls, documents: Iterable[Iterable[Sequence[Token]]]) -> Corpus:
        """Build from documents, which are lists of sentences, which are lists of tokens."""
        ids: dict[str, int] = {}
        rows: list[tuple[int, ...]] = []
        sentence_starts, document_starts = [0], [0]
        for sentences in documents:
            for sentence in sentences:
                first = len(rows)
                for token in sentence:
                    head = first + token.head - 1 if token.head else len(rows)
                    strings = [ids.setdefault(s, len(ids)) for s in (*token[:5], token.feats)]
                    rows.append((*strings, head, token.start, token.end))
                sentence_starts.append(len(rows))
            document_starts.append(len(sentence_starts) - 1)
        names = (*STRING_COLUMNS, "head", "start", "end")
        columns = dict(zip(names, np.array(rows, np.int32).reshape(-1, len(names)).T.copy(), strict=True))
        bounds = {"sentence_starts": np.array(sentence_starts), "document_starts": np.array(document_starts)}
        return cls(list(ids), **columns | bounds, documents=())

    @classmethod
    def gather(cls, picks: Sequence[tuple[Corpus, int]]) -> Corpus:
        """One corpus from single documents of others, given as (corpus, document number).

        Strings come out sorted, so the result does not depend on where the documents were stored.
        """
        sources = {id(corpus): corpus for corpus, _ in picks}
        rows_of: dict[int, list[slice]] = {key: [] for key in sources}
        pieces = []
        for corpus, number in picks:
            bounds = corpus.sentence_starts[corpus.document_starts[number] : corpus.document_starts[number + 1] + 1]
            rows_of[id(corpus)].append(slice(bounds[0], bounds[-1]))
            pieces.append((corpus, rows_of[id(corpus)][-1], np.diff(bounds)))

        used: set[str] = set()
        for key, corpus in sources.items():
            seen = np.zeros(len(corpus.strings), bool)
            for name in STRING_COLUMNS:
                seen[_join(getattr(corpus, name)[rows] for rows in rows_of[key])] = True
            used.update(corpus.decode(np.flatnonzero(seen)))
        ids = {string: number for number, string in enumerate(sorted(used))}
        new_ids = {key: np.array([ids.get(s, -1) for s in c.strings], np.int32) for key, c in sources.items()}

        columns = {n: _join(new_ids[id(c)][getattr(c, n)[rows]] for c, rows, _ in pieces) for n in STRING_COLUMNS}
        columns |= {name: _join(getattr(c, name)[rows] for c, rows, _ in pieces) for name in ("start", "end")}
        firsts = starts_of([rows.stop - rows.start for _, rows, _ in pieces])
        return cls(
            list(ids),
            **columns,
            documents=(),
            head=_join(c.head[rows] - rows.start + first for (c, rows, _), first in zip(pieces, firsts, strict=False)),
            sentence_starts=starts_of(_join(lengths for _, _, lengths in pieces)),
            document_starts=starts_of([len(lengths) for _, _, lengths in pieces]),
        )


@lru_cache(1 << 14)
def _features_in(bundle: str) -> set[str]:
    pairs = (feature.partition("=") for feature in bundle.split("|"))
    return {f"{name}={value}" for name, _, values in pairs for value in values.split(",")}


def _join(arrays: Iterable[Ints]) -> Ints:
    return np.concatenate([np.empty(0, np.int32), *arrays]).astype(np.int32, copy=False)
