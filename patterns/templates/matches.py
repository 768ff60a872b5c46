"""Template matches, and their grouping into named patterns."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from patterns.corpus import Ints, Mask, hash_rows, long_hashes
from patterns.templates.syntax import Syntax

_AFTER_ELISION = re.compile("(?<=['’]) (?![b-dfgj-np-tv-xz])")  # Before a consonant, as in "po' di", the space stays.


class Word(NamedTuple):
    """One word of a pattern, for each match, as numbers into `Syntax.words`. 0 is no word."""

    key: Ints
    """What tells patterns apart, usually the lemma."""
    shown: Ints
    token: Ints


@dataclass
class TemplateMatches:
    template: str
    parts: Sequence[str | Word]
    filler: Ints
    anchor: Ints
    keep: Mask


@dataclass
class Extractions:
    """Each distinct pattern once, then a row for each match."""

    words: Any
    lemmas: list[tuple[str, Ints]]
    """For each template in turn: a column for each of its patterns, of numbers into `words`."""
    texts: list[str]
    """As the papers print it, in its most frequent inflection here: `expressed <dobj>`."""
    pattern: Ints
    filler: Ints
    """The head token of what was extracted."""
    anchor: Ints
    """The token that triggered the pattern."""

    @cached_property
    def keys(self) -> list[str]:
        """A pattern's identity in any text: its template and lemmas, as in `active-object:express`."""
        return [f"{template}:{key}" for template, own in self.lemmas for key in _spell(self.words[own].tolist())]

    def hashes(self) -> Ints:
        """The same identity as a number, which spares the spelling."""
        used = np.unique(np.concatenate([own.ravel() for _, own in self.lemmas]))
        words, templates = np.zeros(len(self.words), np.uint64), long_hashes(template for template, _ in self.lemmas)
        words[used] = long_hashes(self.words[used])
        return np.concatenate(
            [
                hash_rows(*words[own], np.full(own.shape[1], name))
                for name, (_, own) in zip(templates, self.lemmas, strict=True)
            ]
        )


def template_of(key: str) -> str:
    return key.partition(":")[0]


def group(syntax: Syntax, found: Iterable[TemplateMatches]) -> Extractions:
    lemmas: list[tuple[str, Ints]] = []
    texts: list[str] = []
    patterns, fillers, anchors = [], [], []
    for matches in found:
        kept = np.flatnonzero(matches.keep)
        words = [part for part in matches.parts if isinstance(part, Word)]
        _, pattern = np.unique(hash_rows(*(word.key[kept] for word in words)), return_inverse=True)
        spelling = hash_rows(pattern, *(word.shown[kept] for word in words))
        if not (is_fixed := syntax.language.published_patterns):
            spelling = hash_rows(spelling, *(np.sign(word.token - matches.filler)[kept] for word in words))
        _, first, counts = np.unique(spelling, return_index=True, return_counts=True)
        by_frequency = first[np.lexsort((first, -counts))]
        typical = kept[by_frequency[np.unique(pattern[by_frequency], return_index=True)[1]]]

        patterns.append(pattern + len(texts))
        fillers.append(matches.filler[kept])
        anchors.append(matches.anchor[kept])
        lemmas.append((matches.template, np.array([word.key[typical] for word in words])))
        shown = [
            [p] * len(typical) if isinstance(p, str) else syntax.words[p.shown[typical]].tolist() for p in matches.parts
        ]
        texts += _spell(shown if is_fixed or not len(typical) else _in_order(matches, typical, shown))
    if syntax.language.elides:
        texts = [_AFTER_ELISION.sub("", text) for text in texts]
    return Extractions(
        syntax.words, lemmas, texts, *(np.concatenate(rows).astype(np.int32) for rows in (patterns, fillers, anchors))
    )


def _in_order(matches: TemplateMatches, rows: Ints, shown: Sequence[Any]) -> Any:
    """The columns of words, with each row in the order of the text. A fixed word stays beside its neighbours."""
    places = [
        part.token[rows] if isinstance(part, Word) else matches.filler[rows] if part.startswith("<") else None
        for part in matches.parts
    ]
    for number, place in enumerate(places):
        if place is None:
            beside = [other for other in places[max(0, number - 1) : number + 2] if other is not None]
            places[number] = np.mean(beside, axis=0) + 0.25
    order = np.argsort(np.array(places), axis=0, kind="stable")
    return np.take_along_axis(np.array([list(column) for column in shown], object), order, axis=0)


def _spell(columns: Sequence[Iterable[str]]) -> list[str]:
    return [" ".join(filter(None, words)) for words in zip(*columns, strict=True)]
