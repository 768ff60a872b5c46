"""Template matches, and their grouping into named patterns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from patterns.corpus import Ints, Mask, hash_rows
from patterns.templates.syntax import Syntax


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

    keys: list[str]
    """A pattern's identity in any text: its template and lemmas, as in `active-object:express`."""
    texts: list[str]
    """As the papers print it, in its most frequent inflection here: `expressed <dobj>`."""
    pattern: Ints
    filler: Ints
    """The head token of what was extracted."""
    anchor: Ints
    """The token that triggered the pattern."""


def template_of(key: str) -> str:
    return key.partition(":")[0]


def group(syntax: Syntax, found: Iterable[TemplateMatches]) -> Extractions:
    keys: list[str] = []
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

        patterns.append(pattern + len(keys))
        fillers.append(matches.filler[kept])
        anchors.append(matches.anchor[kept])
        lemmas = _spell([syntax.words[word.key[typical]] for word in words])
        keys += [f"{matches.template}:{lemma}" for lemma in lemmas]
        shown = [[p] * len(typical) if isinstance(p, str) else syntax.words[p.shown[typical]] for p in matches.parts]
        texts += _spell(shown if is_fixed or not len(typical) else _in_order(matches, typical, shown))
    return Extractions(keys, texts, *(np.concatenate(rows).astype(np.int32) for rows in (patterns, fillers, anchors)))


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
