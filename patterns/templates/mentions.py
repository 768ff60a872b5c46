"""The words that a lexicon can hold: lemmas, with hyphenated words and names kept whole, and phrases on request."""

from dataclasses import dataclass

import numpy as np

from patterns.corpus import Ints, Mask
from patterns.templates.syntax import Syntax

OPEN_CLASSES = ("NOUN", "PROPN", "ADJ", "VERB", "ADV")
LONGEST_NAME = 5  # tokens
LONGEST_PHRASE = 3  # words


@dataclass
class Mentions:
    """Each distinct (text, part of speech) once, then a row for each mention."""

    words: list[tuple[str, str]]
    word: Ints
    head: Ints
    first: Ints
    last: Ints


def find_mentions(s: Syntax, phrases: bool = False) -> Mentions:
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

    if phrases:
        modifies = s.has("amod", "compound") & s.pos("ADJ", "NOUN")
        longer = [(head, first, last, tags)]
        growing = np.flatnonzero(tags == "NOUN")
        for extra in range(1, LONGEST_PHRASE):
            before = first[growing] - extra
            inside = (s.head[before] > before) & (s.head[before] <= last[growing])
            growing = growing[modifies[before] & inside & ~joins_next[before - 1]]
            longer.append((head[growing], first[growing] - extra, last[growing], tags[growing]))
        head, first, last, tags = (np.concatenate(column) for column in zip(*longer, strict=True))

    texts = s.words[s.lemma[head]]
    forms = np.array(corpus.strings, object)[corpus.form]
    for row in np.flatnonzero((first < last) | (tags == "PROPN")).tolist():
        tokens = range(first[row], last[row] + 1)
        text = "".join(forms[t] + ("" if touches_next[t] else " ") for t in tokens[:-1])
        text += s.words[s.lemma[tokens[-1]]] if tags[row] in ("NOUN", "VERB") else forms[tokens[-1]]
        texts[row] = text.lower() if tags[row] != "PROPN" else text.title() if text.split()[-1].islower() else text
    numbers: dict[tuple[str, str], int] = {}
    word = [numbers.setdefault(pair, len(numbers)) for pair in zip(texts.tolist(), tags.tolist(), strict=True)]
    return Mentions(list(numbers), np.array(word, np.int32), head, first, last)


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
