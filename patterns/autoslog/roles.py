"""Role fillers: the noun phrases that patterns with a role extract."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from patterns.autoslog.any_order import Matcher, matcher_of
from patterns.autoslog.role_table import Role
from patterns.corpus import Corpus, Document
from patterns.languages import Language
from patterns.languages.plain import readable
from patterns.pipeline import Pipeline
from patterns.runtime.progress import log, some
from patterns.templates import Syntax, extract

MODIFIERS = ("det", "amod", "compound", "nummod", "flat", "fixed", "goeswith", "nmod")
WITHIN_MODIFIERS = (*MODIFIERS, "advmod", "conj", "obl")
CLOSING = {"(": ")", "[": "]", "“": "”"}
NAMES_SHOWN = 5  # of the patterns that matched nothing


class Filler(NamedTuple):
    doc: str
    start: int
    end: int
    text: str
    role: str
    pattern: str
    sentence: str


def extract_roles(
    roles: Sequence[Role], documents: Iterable[Document], pipeline: Pipeline | None = None
) -> Iterator[tuple[Document, list[Filler]]]:
    """Each document with its fillers. A phrase comes once for each role, with the first pattern that gives it."""
    pipeline = pipeline or Pipeline()
    matcher = matcher_of([(role.pattern, role.template) for role in roles], pipeline.parser)
    counts: Counter[str] = Counter(dict.fromkeys((role.role for role in roles), 0))
    used: set[int] = set()
    for results, matched in pipeline.map(partial(_find, roles, matcher, pipeline.language), documents):
        counts.update(filler.role for _, fillers in results for filler in fillers)
        used |= matched
        yield from results
    log.info(f"Found {counts.total():,} fillers: {', '.join(f'{n:,} {role}' for role, n in counts.most_common())}.")
    if unused := list(dict.fromkeys(role.pattern for number, role in enumerate(roles) if number not in used)):
        log.info(f"Nothing matched {some([repr(pattern) for pattern in unused], NAMES_SHOWN)}.")


def _find(
    roles: Sequence[Role], matcher: Matcher, language: Language, corpus: Corpus
) -> tuple[list[tuple[Document, list[Filler]]], set[int]]:
    found = extract(Syntax(corpus, language))
    written = matcher.match(found.keys, found.texts)
    rows = np.isin(found.pattern, list(written))
    pairs = zip(found.filler[rows].tolist(), found.pattern[rows].tolist(), strict=True)
    first: dict[tuple[int, str], Role] = {}
    for head, number in sorted((head, number) for head, pattern in pairs for number in written[pattern]):
        first.setdefault((head, roles[number].role), roles[number])

    phrases = NounPhrases(corpus)
    results: list[tuple[Document, list[Filler]]] = [(replace(d, parse=None), []) for d in corpus.documents]
    for (head, _), role in first.items():
        sentence = corpus.sentence_of_token[head]
        (document, fillers), (start, end) = results[corpus.document_of_sentence[sentence]], phrases.span(head)
        context = readable(corpus.sentence_text(sentence), language)
        fillers.append(Filler(document.id, start, end, document.text[start:end], role.role, role.pattern, context))
    return results, {number for numbers in written.values() for number in numbers}


class NounPhrases:
    """A head with its modifiers and prepositional phrases, but not its own preposition, conjuncts or clauses."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.by_head = np.argsort(corpus.head, kind="stable")
        self.first_child = np.searchsorted(corpus.head[self.by_head], np.arange(len(corpus) + 1))

    def span(self, head: int) -> tuple[int, int]:
        corpus, tokens = self.corpus, [head]
        for token in tokens:
            relations = MODIFIERS if token == head else WITHIN_MODIFIERS
            for child in self.by_head[self.first_child[token] : self.first_child[token + 1]].tolist():
                if child not in (token, head) and corpus.strings[corpus.dep[child]].partition(":")[0] in relations:
                    tokens.append(child)
        start, end = int(corpus.start[min(tokens)]), int(corpus.end[max(tokens)])
        text = corpus.document_of(corpus.sentence_of_token[head]).text
        return _balanced(text, start, end)


def _balanced(text: str, start: int, end: int) -> tuple[int, int]:
    """Take in the quote or bracket at an edge whose partner is inside."""
    phrase, before, after = text[start:end], text[start - 1 : start], text[end : end + 1]
    for opening, closing in (*CLOSING.items(), ('"', '"')):
        surplus = phrase.count(opening) - phrase.count(closing) if opening != closing else phrase.count(opening) % 2
        if surplus > 0 and after == closing:
            return start, end + 1
        if surplus and before == opening:
            return start - 1, end
    return start, end
