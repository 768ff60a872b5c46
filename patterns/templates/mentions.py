"""The words that a lexicon can hold: lemmas, with hyphenated words and names kept whole, and terms of several words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from patterns.corpus import Ints, Mask, hash_rows
from patterns.templates.syntax import Syntax
from patterns.templates.terms import Spans, Term, occurrences, terms

OPEN_CLASSES = ("NOUN", "PROPN", "ADJ", "VERB", "ADV")
LONGEST_NAME = 5  # tokens


@dataclass
class Mentions:
    """Each distinct (text, part of speech) once, then a row for each mention."""

    words: list[tuple[str, str]]
    word: Ints
    head: Ints
    first: Ints
    last: Ints


def find_mentions(s: Syntax, wanted: Sequence[Term] = ()) -> Mentions:
    """`wanted` terms are found whatever their shape."""
    corpus = s.corpus
    sentence = np.append(corpus.sentence_of_token, -1)
    touches_next = np.append(corpus.end[:-1] == corpus.start[1:], [False, False])[: len(s.tokens)]
    hyphen = s.lemma_in("-") & touches_next & np.roll(touches_next, 1)
    is_word = np.array([word.isalnum() for word in s.words])[s.form]
    hyphen &= np.roll(is_word, 1) & np.roll(is_word, -1)
    dated = s.pos("PROPN") & (
        s.lemma_in(*s.language.calendar) | (s.lemma_in(*s.language.dates_or_names) & s.governs(s.has("nummod")))
    )
    name = s.pos("PROPN") & ~dated
    in_name = name & np.roll(name, -1) & (s.has("compound") | np.roll(s.has("flat"), -1))
    joins_next = (hyphen | np.roll(hyphen, -1) | in_name) & (sentence == np.roll(sentence, -1))

    head, first, last = _runs(s, joins_next)
    tags = np.array(corpus.decode(corpus.upos[head]), object)
    tags[dated[head]] = "NOUN"
    tags[(first < last) & s.has("amod")[head]] = "ADJ"  # "so-called", "long-term"
    keep = (
        np.isin(tags, OPEN_CLASSES) & (last - first < LONGEST_NAME) & ~s.lemma_in(*s.language.indefinite_pronouns)[head]
    )
    head, first, last, tags = head[keep], first[keep], last[keep], tags[keep]

    words = Spans(head, first, last, tags)
    longer = terms(s, words, joins_next) if s.language.has_spaces else ()
    head, first, last, tags = map(np.concatenate, zip(words, *longer, strict=True))

    texts = s.words[s.lemma[head]]
    spaced = np.array([corpus.strings, [f"{string} " for string in corpus.strings]], object)
    forms = spaced[(~touches_next[:-1]).astype(int), corpus.form].tolist()
    # The word that inflects is the head of a term, or the end of a word. Where adjectives agree, a term stays as it is.
    is_term = np.arange(len(head)) >= len(words.head)
    inflects = np.isin(tags, ("NOUN", "VERB")) & (~is_term | s.language.published_patterns)
    place = np.where(is_term & ~joins_next[head], head, last)
    rows = np.flatnonzero((first < last) | (tags == "PROPN"))
    columns = (first, last + 1, np.where(inflects, place, -1), s.words[s.lemma[place]], touches_next[place], tags)
    texts[rows] = [_spelled(forms, *own) for own in zip(*(column[rows].tolist() for column in columns), strict=True)]
    if s.language.capitalises_nouns:
        nouns = np.flatnonzero(tags == "NOUN")
        texts[nouns] = [as_noun(text) for text in texts[nouns].tolist()]
    for term in wanted:
        found = occurrences(s, term)
        if not len(found.head):
            continue
        alike = (tags == term.pos) | ((tags == "PROPN") & (term.pos == "NOUN"))
        new = ~np.isin(hash_rows(found.first, found.last), hash_rows(first, last)[alike])
        head, first, last, tags = (
            np.append(*pair) for pair in zip((head, first, last, tags), found.where(new), strict=True)
        )
        texts = np.append(texts, np.full(new.sum(), term.text, object))
    numbers: dict[tuple[str, str], int] = {}
    word = [numbers.setdefault(pair, len(numbers)) for pair in zip(texts.tolist(), tags.tolist(), strict=True)]
    return Mentions(list(numbers), np.array(word, np.int32), head, first, last)


def _spelled(forms: list[str], first: int, stop: int, inflected: int, lemma: str, touches: bool, tag: str) -> str:
    parts = forms[first:stop]
    if inflected >= 0:
        parts[inflected - first] = lemma if touches else f"{lemma} "
    text = "".join(parts).rstrip()
    return text.lower() if tag != "PROPN" else text.title() if text.split()[-1].islower() else text


@lru_cache(1 << 16)
def as_noun(text: str) -> str:
    """With the capital that German gives it."""
    before, space, last = text.rpartition(" ")
    return before + space + "-".join(part[:1].upper() + part[1:] for part in last.split("-"))


def _runs(s: Syntax, joins_next: Mask) -> tuple[Ints, Ints, Ints]:
    """The head, first and last token of each run of joined tokens."""
    last = np.flatnonzero(~joins_next[:-1])
    first = np.concatenate([[0], last + 1])[:-1]
    run = np.repeat(np.arange(len(last)), last - first + 1)
    tokens = s.tokens[:-1]
    leads_out = ((run[s.corpus.head] != run) | (s.corpus.head == tokens)) & ~s.pos("PUNCT")[:-1]
    head = last.copy()
    head[run[leads_out]] = tokens[leads_out]
    return head, first, last
