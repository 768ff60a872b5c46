"""A parsed batch as Python lists, for rules that go through its ons one at a time."""

from bisect import bisect_right
from dataclasses import dataclass, field

import numpy as np

from bootstrap.models.ons.spans import is_word
from bootstrap.models.ons.tokens import Tokens
from patterns.corpus import Ints
from patterns.templates.quotations import quotation_marks

LONGEST_DATELINE = 12  # tokens
Span = tuple[int, int]
"""A first and a stop token."""
Readings = dict[str, list[Span]]
"""The ways in which an on's source or content may lie, by name. The first is the rules' choice."""


@dataclass(slots=True)
class On:
    first: int
    stop: int
    head: int
    confidence: float
    source: Span | None = None
    source_head: int = -1
    content: list[Span] = field(default_factory=list)
    within: "On | None" = None
    speaker: str | None = None


def token_columns(ons: list[On]) -> Ints:
    """Three rows: the first, the stop and the head token of each on."""
    return np.array([(on.first, on.stop, on.head) for on in ons], np.int64).reshape(-1, 3).T


class Trees:
    """Each list has an entry for each token, and one more at the end for the token -1."""

    def __init__(self, tokens: Tokens) -> None:
        corpus, syntax = tokens.corpus, tokens.syntax
        self.tokens, self.corpus, self.language = tokens, corpus, tokens.language
        strings = np.array([*corpus.strings, ""], object)
        self.form, self.upos, self.dep = (
            strings[np.append(c, -1)].tolist() for c in (corpus.form, corpus.upos, corpus.dep)
        )
        self.lemma: list[str] = syntax.words[syntax.lemma].tolist()
        self.head: list[int] = tokens.head.tolist()
        self.is_word: list[bool] = [*is_word(corpus).tolist(), False]
        self.is_mark: list[bool] = [*quotation_marks(corpus, self.language).tolist(), False]
        self.sentence: list[int] = tokens.sentence.tolist()
        self.bounds: list[int] = corpus.sentence_starts.tolist()

        low, high, moving = tokens.all.copy(), tokens.all.copy(), np.flatnonzero(tokens.head >= 0)
        ancestor = tokens.head[moving]
        for _ in range(np.diff(corpus.sentence_starts).max()):  # A treebank's faulty tree may have a cycle.
            np.minimum.at(low, ancestor, moving)
            np.maximum.at(high, ancestor, moving)
            goes_on = tokens.head[ancestor] >= 0
            if not len(moving := moving[goes_on]):
                break
            ancestor = tokens.head[ancestor[goes_on]]
        self._low, self._high = low.tolist(), (high + 1).tolist()
        order = np.argsort(tokens.head[:-1], kind="stable")
        self._children, self._first_child = (
            order.tolist(),
            np.searchsorted(tokens.head[order], np.arange(len(corpus) + 1)).tolist(),
        )

        inside = tokens.quoted[:-1] & ~np.array(self.is_mark[:-1], bool)
        inside[corpus.document_token_starts[corpus.document_token_starts < len(corpus)]] = False
        runs = np.flatnonzero(np.diff(inside, prepend=False, append=False)).reshape(-1, 2).tolist()
        self.quotations: list[Span] = [(first, stop) for first, stop in runs if any(self.is_word[first:stop])]
        """Without their marks."""
        self._openings = [first for first, _ in self.quotations]

    def children(self, token: int) -> list[int]:
        return self._children[self._first_child[token] : self._first_child[token + 1]] if token >= 0 else []

    def child(self, token: int, *relations: str) -> int:
        return next((child for child in self.children(token) if self.dep[child] in relations), -1)

    def is_first_person(self, token: int) -> bool:
        return self.language.pronoun_classes.get(self.lemma[token]) in ("I", "we")

    def subtree(self, token: int) -> Span:
        return self._low[token], self._high[token]

    def sentence_of(self, token: int) -> Span:
        return self.bounds[self.sentence[token]], self.bounds[self.sentence[token] + 1]

    def document_of(self, token: int) -> int:
        return int(self.corpus.document_of_sentence[self.sentence[token]])

    def body_of(self, token: int) -> Span:
        """Its sentence, without a dateline such as "LONDON (Reuters) -", which a parser takes for the subject."""
        first, stop = self.sentence_of(token)
        if len(self.form[first]) > 2 and self.form[first].isupper():
            dash = next(
                (
                    t
                    for t in range(first, min(token, first + LONGEST_DATELINE))
                    if self.form[t] in self.language.dashes and self.corpus.end[t] < self.corpus.start[t + 1]
                ),
                -1,
            )
            if dash > first and not any(tag in ("VERB", "AUX") for tag in self.upos[first + 1 : dash]):
                return dash + 1, stop
        return first, stop

    def document_at(self, token: int) -> Span:
        number, starts = self.document_of(token), self.corpus.document_token_starts
        return int(starts[number]), int(starts[number + 1])

    def quotation_at(self, token: int) -> Span | None:
        number = bisect_right(self._openings, token) - 1
        return self.quotations[number] if number >= 0 and token < self.quotations[number][1] else None

    def quotations_in(self, first: int, stop: int) -> list[Span]:
        """Those that overlap the span."""
        near = self.quotations[max(0, bisect_right(self._openings, first) - 1) : bisect_right(self._openings, stop - 1)]
        return [quotation for quotation in near if quotation[1] > first]

    def trimmed(self, first: int, stop: int) -> Span:
        """From its first word to its last. It is empty if it has none."""
        while first < stop and not self.is_word[first]:
            first += 1
        while first < stop and not self.is_word[stop - 1]:
            stop -= 1
        return first, stop

    def text(self, first: int, stop: int) -> str:
        text = self.corpus.documents[self.document_of(first)].text
        return text[self.corpus.start[first] : self.corpus.end[stop - 1]]

    def breaks_line(self, token: int) -> bool:
        """Whether the token starts a line, or its document."""
        text = self.corpus.documents[self.document_of(token)].text
        is_first = token == 0 or self.document_of(token - 1) != self.document_of(token)
        return is_first or any(
            end in text[self.corpus.end[token - 1] : self.corpus.start[token]] for end in ("\n", "\r", "<")
        )
