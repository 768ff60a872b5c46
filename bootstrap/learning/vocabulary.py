"""Which words are worth a reviewer's time: no fragments, typos, stray names, mistagged words or false lemmas."""

import re
import unicodedata
from collections import Counter
from functools import cache

import numpy as np

from patterns.autoslog.index import Index
from patterns.corpus import Floats, Ints, Mask
from patterns.languages import ENGLISH
from patterns.parsers import Parser
from patterns.runtime.cache import cache_folder, cached_arrays

WELL_FORMED = re.compile(r"[^\W\d_]{3,}(?:[- ][^\W\d_]{2,})*|[^\W\d_]{1,2}-[^\W\d_]{3,}|[a-z]+-?\d{1,3}[a-z]?")
WELL_FORMED_NAME = re.compile(r"[^\W\d_][\w.'’&]*(?:[- ][\w.'’&]+)*")
# Standard deviations. Such words are more often slips or made for the moment, so they need more evidence.
HYPHEN_HANDICAP, UNLISTED_HANDICAP, RARITY_HANDICAP = 0.7, 0.5, 0.3
SET_TERM_COUNT, SET_TERM_SHARE = 10, 0.5  # A set term is this frequent, and this share of its head's uses.
UNLISTED_COUNT = 4  # A word that the dictionary lacks has to recur before it is believed.
MISTAGGED_SHARE = 0.1  # A reading under this share of a word's uses is the tagger's slip.
NAMED_SHARE = 0.5  # Taggers take jargon for a name now and then, and a name for a noun seldom.
TYPO_RATIO = 10  # how much commoner the right spelling is
SHORTEST_PART = 4  # letters, of a compound
FEW_DOCUMENTS = 20  # With fewer, a word need not occur in several.
SMALL_VOCABULARY = 4_000  # With fewer recurring words than this, those seen once are needed too.


def dictionary(parser: Parser) -> dict[str, frozenset[str]] | None:
    """The lemmas of each part of speech that the parser model's lemmatizer knows: spellings and nothing else."""
    stored = cached_arrays(cache_folder() / "vectors" / f"dictionary-{parser.fingerprint()}.npz", parser.lemmas)
    return {tag: frozenset(words) for tag, words in stored.items()} or None


def presentable(index: Index, among: Mask, listed: dict[str, frozenset[str]] | None) -> Mask:
    """With no dictionary, every word counts as listed."""
    counts, spread = index.counts.tolist(), np.diff(index.documents.indptr).tolist()
    many_documents = index.documents.shape[1] >= FEW_DOCUMENTS

    in_names: Counter[str] = Counter()
    for name in np.flatnonzero(index.tags == "PROPN").tolist():
        for part in index.words[name].lower().split():
            in_names[part.removesuffix("s")] += counts[name]
    frequent = np.flatnonzero(among & (index.counts >= TYPO_RATIO * UNLISTED_COUNT)).tolist()
    dropped_letter = {
        typo: counts[number] for number in frequent for typo in _with_a_letter_dropped(index.words[number])
    }

    def is_listed(word: str, tag: str) -> bool:
        return listed is None or word in listed[tag]

    def is_sound(number: int) -> bool:
        word, tag, count = index.words[number], index.pos[number], counts[number]
        readings = {index.pos[other]: counts[other] for other in index.spellings[word.lower()]}
        recurs = spread[number] > 1 or not many_documents
        shape = word if word.isascii() else "".join(map(_outline, word))
        word = word if tag == "PROPN" else word.lower()
        if tag == "PROPN":
            commonest = count > max((n for other, n in readings.items() if other != tag), default=0)
            # Headlines make names of ordinary words, as in "Fight Disease", but seldom the same ones.
            ordinary = all(any(index.pos[n] != tag for n in index.spellings.get(w, ())) for w in word.lower().split())
            enough = count > (UNLISTED_COUNT if ordinary else 1)
            return bool(WELL_FORMED_NAME.fullmatch(shape)) and len(shape) > 1 and commonest and enough and recurs
        if not WELL_FORMED.fullmatch(shape) or count < MISTAGGED_SHARE * sum(readings.values()):
            return False
        if index.language is not ENGLISH and _is_inflected(index, number):  # English lemmas come from a dictionary.
            return False
        if " " in word:
            return count > 2 and recurs and (is_listed(head := _head(index, number), tag) or head in index.spellings)
        if is_listed(word, tag):
            return count >= readings.get("PROPN", 0)
        false_lemma = is_listed(word + "s", tag) or is_listed(word.removesuffix("s"), tag)  # "headquarter", "salvos"
        false_lemma |= tag == "VERB" and word.endswith("e") and word[:-1] in index.spellings  # "multitaske"
        mistagged = any(is_listed(word, other) for other in listed or () if readings.get(other, 0) >= count)
        named = in_names[word.removesuffix("s")] > NAMED_SHARE * count
        typo = dropped_letter.get(word, 0) > TYPO_RATIO * count
        return count >= UNLISTED_COUNT and recurs and not (false_lemma or mistagged or named or typo)

    keep = among.copy()
    keep[keep] = [is_sound(number) for number in np.flatnonzero(keep).tolist()]
    return keep


def without_rarities(counts: Ints) -> Mask:
    """The words that recur or, if those are few, all."""
    return (counts > 1) | (np.count_nonzero(counts > 1) < SMALL_VOCABULARY)


def _is_inflected(index: Index, number: int) -> bool:
    """A lemmatizer that is unsure leaves the form as it is. Elsewhere it has mostly found the true lemma."""
    word, tag = index.words[number].lower(), index.pos[number]
    if tag == "VERB" and " " not in word and not word.endswith(index.language.infinitive_endings):
        return True
    others = (other for other in index.inflections.get(word, ()) if index.pos[other] == tag)
    return any(index.counts[other] > index.counts[number] for other in others)


@cache
def _outline(character: str) -> str:
    """A Chinese character is a word's worth of letters, and a vowel sign is a letter."""
    if unicodedata.category(character).startswith("M"):
        return "x"
    return "xxx" if character.isalpha() and unicodedata.east_asian_width(character) == "W" else character


def _with_a_letter_dropped(word: str) -> list[str]:
    return [word[:place] + word[place + 1 :] for place in range(len(word))] if len(word) > 5 else []


def unlisted(index: Index, words: Ints, listed: dict[str, frozenset[str]] | None) -> Mask:
    """A term goes by its head. No name is unlisted, and with no dictionary no word is."""
    heads = ((_head(index, word), index.pos[word]) for word in words.tolist())
    return np.array([bool(listed and tag in listed and head not in listed[tag]) for head, tag in heads], bool)


def handicaps(index: Index, words: Ints, is_unlisted: Mask) -> Floats:
    hyphenated = np.array(["-" in index.words[word] or _is_compound(index, word) for word in words.tolist()], bool)
    rarity = index.counts[words] ** -0.5
    return (HYPHEN_HANDICAP * hyphenated + UNLISTED_HANDICAP * is_unlisted + RARITY_HANDICAP * rarity).astype(
        np.float32
    )


def _is_compound(index: Index, word: int) -> bool:
    """A noun such as "Medienfrust", which English would write with a hyphen. It is rarer than its last part."""
    text, count = index.words[word].lower(), index.counts[word]
    if not index.language.joins_words or index.pos[word] not in ("NOUN", "ADJ"):
        return False
    for cut in range(SHORTEST_PART, len(text) - SHORTEST_PART + 1):
        head = index.number(text[cut:], index.pos[word])
        if head is not None and index.counts[head] > count:
            starts = (text[:cut].removesuffix(link) for link in ("", "s", "n", "en", "es", "er"))
            if any(index.number(start, "NOUN") is not None for start in starts) or text[:cut] in index.inflections:
                return True
    return False


def set_terms(index: Index) -> Mask:
    """Terms that the corpus seldom has the head without, such as "crack down". Any category may learn them."""
    found = index.is_phrase & (index.tags != "PROPN") & (index.counts >= SET_TERM_COUNT)
    for term in np.flatnonzero(found).tolist():
        head = index.number(_head(index, term), index.pos[term])
        found[term] = head is not None and index.counts[term] >= SET_TERM_SHARE * index.counts[head]
    return found


def _head(index: Index, term: int) -> str:
    return index.words[term].lower().split()[0 if index.pos[term] == "VERB" or index.language.adjectives_follow else -1]
