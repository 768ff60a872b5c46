"""Template matches, and their grouping into named patterns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from patterns.corpus import Ints, Mask, hash_rows
from patterns.templates.syntax import Syntax


class Word(NamedTuple):
    """One word of a pattern, for each match, as numbers into `Syntax.words`. 0 is no word."""

    key: Ints
    """What tells patterns apart, usually the lemma."""
    shown: Ints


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
        _, first, counts = np.unique(spelling, return_index=True, return_counts=True)
        by_frequency = first[np.lexsort((first, -counts))]
        typical = kept[by_frequency[np.unique(pattern[by_frequency], return_index=True)[1]]]

        patterns.append(pattern + len(keys))
        fillers.append(matches.filler[kept])
        anchors.append(matches.anchor[kept])
        lemmas = _spell([syntax.words[word.key[typical]] for word in words])
        keys += [f"{matches.template}:{lemma}" for lemma in lemmas]
        shown = [[p] * len(typical) if isinstance(p, str) else syntax.words[p.shown[typical]] for p in matches.parts]
        texts += _spell(shown)
    return Extractions(keys, texts, *(np.concatenate(rows).astype(np.int32) for rows in (patterns, fillers, anchors)))


def _spell(columns: Sequence[Iterable[str]]) -> list[str]:
    return [" ".join(filter(None, words)) for words in zip(*columns, strict=True)]
