"""Runs of several words that may be one term: "heart failure", "denial of service", "give up"."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from patterns.corpus import Ints, Mask
from patterns.templates.syntax import Syntax

MOST_MODIFIERS = 2


class Term(NamedTuple):
    text: str
    pos: str


class Spans(NamedTuple):
    head: Ints
    first: Ints
    last: Ints
    tags: Any

    def where(self, keep: Mask | Ints) -> "Spans":
        return Spans(*(column[keep] for column in self))


def terms(s: Syntax, words: Spans, joins_next: Mask) -> Iterator[Spans]:
    """Each grows from one of the single words. `joins_next` marks the tokens within a hyphenated word or a name."""
    vague = s.lemma_in(*s.language.vague_modifiers) | s.having("Degree=Cmp") | s.having("Degree=Sup")
    modifies = s.has("amod", "compound") & s.pos("ADJ", "NOUN") & ~vague
    nouns = grown = words.where(words.tags == "NOUN")
    for _ in range(MOST_MODIFIERS):
        before = grown.first - 1
        inside = (s.head[before] > before) & (s.head[before] <= grown.last)
        grown = grown._replace(first=before).where(modifies[before] & inside & ~joins_next[before - 1])
        yield grown

    if s.language.adjectives_follow:
        after = nouns.last + 1
        yield nouns._replace(last=after).where(modifies[after] & (s.head[after] == nouns.head) & ~joins_next[after])
    owner = np.minimum(nouns.last + 2, len(s.corpus))
    genitive = s.lemma_in(s.language.genitive)[nouns.last + 1] & (s.head[owner] == nouns.head)
    yield nouns._replace(last=owner).where(genitive & s.pos("NOUN")[owner] & ~joins_next[owner])

    verbs = words.where((words.tags == "VERB") & (words.first == words.last) & (not s.language.joins_words))
    yield verbs._replace(last=verbs.last + 1).where(s.particle[verbs.head] == verbs.last + 1)


def occurrences(s: Syntax, term: Term) -> Spans:
    """Wherever its words follow one another in any inflection, however they were parsed."""
    words = [s.word_numbers.get(word, -1) for word in re.findall(r"-|[^\s-]+", term.text.lower())]
    first = np.flatnonzero((s.form == words[0]) | (s.lemma == words[0])) if min(words) > 0 else np.empty(0, np.int64)
    for place, word in enumerate(words):
        first = first[(s.form[first + place] == word) | (s.lemma[first + place] == word)]
    inside = first[:, None] + np.arange(len(words))
    leads_out = (s.head[inside] < inside[:, :1]) | (s.head[inside] > inside[:, -1:]) | (s.head[inside] == inside)
    head = first + (leads_out * (1 + s.pos(term.pos)[inside])).argmax(axis=1)
    found = Spans(head, first, inside[:, -1], np.full(len(first), term.pos, object))
    sentence = s.corpus.sentence_of_token
    return found.where(sentence[found.first] == sentence[found.last])
