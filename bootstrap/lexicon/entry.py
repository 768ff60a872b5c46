"""The one type for a word in a lexicon. Seeds, learned words, clues and outside dictionaries are all lists of it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from typing import NamedTuple

STRENGTHS = ("strong", "weak")
ANY_POS = "ANY"
UNSTATED = ""  # an entry's `match` as it comes from a file that does not say
WILDCARD = re.compile(r"\w\w[*?]|[*?]\w\w")  # unlike the stars of emoticons
UD_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
TAG_NAMES = {"N": "NOUN", "V": "VERB", "ADJECTIVE": "ADJ", "ADVERB": "ADV", "PRONOUN": "PRON", "NAME": "PROPN"}
# Lexicons draw coarser lines than UD does.
MATCHING_TAGS = {
    "NOUN": ("NOUN", "PROPN"),
    "PROPN": ("PROPN", "NOUN"),
    "VERB": ("VERB", "AUX"),
    "ADP": ("ADP", "SCONJ"),
    "DET": ("DET", "PRON"),
}
TOKEN_BREAK = re.compile(r"(?<=\w)(-)(?=[^\W\d])|(?<=\w)(n't|'s|'re|'ve|'ll|'d|'m)$|(?<=\w')(?=\w\w)", re.IGNORECASE)
UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]{2,8}")  # a word of Chinese or Japanese
TYPOGRAPHY = str.maketrans("‘’“”„«»‐‑", '\'\'"""""--', "\u200b\u200c\u200d\u2060\ufeff\xad")


@dataclass(frozen=True)
class Entry:
    """A word or phrase in a category. `pos` and `match` may hold a value for each word, with spaces between."""

    term: str
    category: str
    pos: str | None = None
    """A UD tag. In a phrase, a single tag is the whole term's. None matches any tag, but in a seed it means NOUN. A
    dictionary's entry that serves as a seed has ANY."""
    weight: float | None = None
    """For a learned word, its score. In a dictionary, its rating."""
    strength: str | None = None
    """How subjective it is: strong, weak or None."""
    match: str = "lemma"
    """By `lemma`, which takes in inflected forms, by `spelling`, or as a `wildcard` with * and ?."""
    status: str = "listed"
    """In a run: seed, accepted, unreviewed or rejected. A negative seed is rejected."""

    @classmethod
    def of_words(cls, words: Sequence[TermWord], category: str, strength: str | None = None) -> Entry:
        texts, tags, matches = zip(*words, strict=True)
        pos = " ".join(tag or ANY_POS for tag in tags) if any(tags) else None
        match = " ".join(matches) if len(set(matches)) > 1 else matches[0]
        return cls(" ".join(texts), category, pos, strength=strength, match=match)

    @property
    def words(self) -> tuple[TermWord, ...]:
        texts, matches = self.term.split(), self.match.split()
        tags = [None if tag == ANY_POS else tag for tag in (self.pos or "").split()]
        padded = tags if len(tags) == len(texts) else [None] * len(texts)
        return tuple(map(TermWord, texts, padded, matches * len(texts)))

    @property
    def key(self) -> Key:
        return key_of(self.category, self.term, self.pos or "")

    @property
    def negative(self) -> bool:
        return self.status == "rejected"


class TermWord(NamedTuple):
    """One word of a term, as a matcher needs it."""

    text: str
    pos: str | None = None
    match: str = "lemma"

    @property
    def tags(self) -> tuple[str, ...]:
        return MATCHING_TAGS.get(self.pos, (self.pos,)) if self.pos else ()

    def segmentations(self) -> list[tuple[TermWord, ...]]:
        """The ways in which a segmenter may cut a word in two or three, where text has no spaces."""
        if not UNSPACED.fullmatch(self.text):
            return []
        cuts = (own for count in (1, 2) for own in combinations(range(1, len(self.text)), count))
        return [tuple(TermWord(self.text[a:b], None, self.match) for a, b in pairwise((0, *own, None))) for own in cuts]

    def pieces(self) -> tuple[TermWord, ...]:
        """The word as parsers split it, at hyphens and clitics. The pieces' tags say nothing about the whole."""
        parts = [part for part in TOKEN_BREAK.split(self.text) if part]
        if len(parts) < 2:
            return (self,)
        return (*(TermWord(part, None, "spelling") for part in parts[:-1]), TermWord(parts[-1], None, self.match))


class Key(NamedTuple):
    """What makes two entries the same one, whatever their letter case. Labels are given to keys."""

    category: str
    term: str
    pos: str


def key_of(category: str, term: str, pos: str) -> Key:
    return Key(tidy_word(category).lower(), tidy_word(term).lower(), pos.upper())


def dictionary_entry(entry: Entry) -> Entry:
    """As it is matched where nothing says more: by its spelling, or as a wildcard."""
    return replace(entry, pos=None, match="wildcard" if WILDCARD.search(entry.term) else "spelling")


def named_subjective(category: str) -> bool:
    return category.lower().startswith("subjective")


def tidy_word(word: str) -> str:
    """Without what pasting adds: stray and invisible spaces, curly quotes, decomposed accents."""
    if not word.isascii():
        word = unicodedata.normalize("NFC", word.translate(TYPOGRAPHY))
    return " ".join(word.split())


def ud_tag(name: str) -> str | None:
    tag = name.strip().upper()
    return tag if tag in UD_TAGS else TAG_NAMES.get(tag)
