"""Text split into words with no parser, for counting spellings. All the work on characters is done on arrays.

As in quanteda and LIWC, a word keeps the hyphens, apostrophes and dots within it. Any other symbol is a token alone.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from patterns.corpus import Corpus, Ints, ranges, starts_of
from patterns.languages import Language
from patterns.languages.plain import plain

UNKNOWN, SPACE, SYMBOL, JOINER, LETTER = range(5)
JOINERS, STOPS = "-'’._", ".!?"
APOSTROPHES = (ord("'"), ord("’"))
OTHER_WORD = "w0rd"  # the form of every word that is not wanted
BASE = 0x9E3779B97F4A7C15  # of the hash. It is odd, so its powers can be divided out.
SLOT_BITS = 18  # The words last seen are kept in a table of this size, so memory does not grow with the vocabulary.
WINDOW = 1 << 16  # characters hashed at a time, whose arrays stay in the processor's cache

_kinds = np.zeros(0x110000, np.uint8)  # of each character, filled in as they are met


class WordSplitter:
    def __init__(self, language: Language, is_wanted: Callable[[str], bool], whole: Iterable[str] = ()) -> None:
        """`whole` are spellings with symbols, such as emoticons. Between spaces, each is one token."""
        self.language, self.is_wanted = language, is_wanted
        spellings = sorted({case for text in whole for case in (text.lower(), text.upper(), text.title())})
        bounds = starts_of([len(text) for text in spellings])
        self.whole = _hashes(_codes("".join(spellings)), bounds[:-1], bounds[1:])
        self.numbers = {OTHER_WORD: 0} | {stop: number for number, stop in enumerate(STOPS, 1)}
        self.slot_hashes, self.slot_forms = np.zeros(1 << SLOT_BITS, np.uint64), np.zeros(1 << SLOT_BITS, np.int32)

    def __call__(self, texts: Sequence[str]) -> Corpus:
        """A corpus with forms and offsets. It has no trees, and a sentence ends at any stop."""
        cleaned = [plain(text, self.language) for text in texts]
        text = " ".join(["", *(own.text for own in cleaned), ""])
        codes = _codes(text)
        start, end = self._tokens(codes)
        form = self._forms(text, _hashes(codes, start, end), start, end)

        offsets = starts_of([len(own.text) + 1 for own in cleaned]) + 1
        firsts = np.searchsorted(start, offsets)
        opens = np.append(False, (form > 0) & (form <= len(STOPS)))
        opens[firsts] = True
        sentence_starts = np.flatnonzero(opens)
        shift = np.repeat(offsets[:-1], np.diff(firsts))
        start, end = start - shift, end - shift
        for own, first, stop in zip(cleaned, firsts.tolist(), firsts[1:].tolist(), strict=False):
            if own.starts is not None:
                start[first:stop], end[first:stop] = own.original(start[first:stop], end[first:stop])
        none, documents = np.zeros_like(form), np.searchsorted(sentence_starts, firsts)
        return Corpus(
            list(self.numbers), form, form, none, none, none, none, none, start, end, sentence_starts, documents
        )

    def _tokens(self, codes: Ints) -> tuple[Ints, Ints]:
        kinds = _kinds_of(codes)
        in_word, visible = kinds == LETTER, kinds > SPACE
        joins = (kinds == JOINER) & ~np.isin(codes, APOSTROPHES) if self.language.elides else kinds == JOINER
        in_word[1:-1] |= joins[1:-1] & in_word[:-2] & in_word[2:]
        joined = in_word[:-1] & in_word[1:]  # each character to the next
        if self.language.elides:  # The apostrophe stays with the word before it, as a parser leaves it.
            joined |= in_word[:-1] & np.isin(codes[1:], APOSTROPHES) & np.append(in_word[2:], False)
        if len(self.whole):
            first, stop = np.flatnonzero(visible[:-1] != visible[1:]).reshape(-1, 2).T + 1
            found = np.isin(_hashes(codes, first, stop), self.whole)
            joined[ranges(first[found], (stop - first - 1)[found])] = True
        return np.flatnonzero(visible[1:] & ~joined) + 1, np.flatnonzero(visible[:-1] & ~joined) + 1

    def _forms(self, text: str, hashes: Ints, start: Ints, end: Ints) -> Ints:
        slots = (hashes >> np.uint64(64 - SLOT_BITS)).view(np.int64)
        form, missed = self.slot_forms.take(slots), np.flatnonzero(self.slot_hashes.take(slots) != hashes)
        new, first, which = np.unique(hashes[missed], return_index=True, return_inverse=True)
        first, numbers, is_wanted = missed[first], self.numbers, self.is_wanted
        words = [text[a:b] for a, b in zip(start[first].tolist(), end[first].tolist(), strict=True)]
        forms = np.array(
            [numbers.setdefault(w, len(numbers)) if not w[0].isalnum() or is_wanted(w) else 0 for w in words], np.int32
        )
        form[missed], self.slot_hashes[slots[first]], self.slot_forms[slots[first]] = forms[which], new, forms
        return form


def has_symbols(word: str) -> bool:
    """Whether it would be split."""
    return not all(part.isalnum() for part in re.split(f"[{JOINERS}]", word))


def _codes(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def _kinds_of(codes: Ints) -> Ints:
    kinds = np.concatenate([_kinds.take(codes[first : first + WINDOW]) for first in range(0, len(codes), WINDOW)])
    unknown = np.flatnonzero(kinds == UNKNOWN)
    for code in np.flatnonzero(np.bincount(codes[unknown])).tolist():
        group = unicodedata.category(character := chr(code))
        other = JOINER if character in JOINERS else SPACE if group[0] == "Z" or group in ("Cc", "Cf") else SYMBOL
        _kinds[code] = SPACE if code == 0xFE0F else LETTER if group[0] in "LNM" else other  # FE0F follows an emoji.
    kinds[unknown] = _kinds.take(codes[unknown])
    return kinds


def _hashes(codes: Ints, start: Ints, end: Ints) -> Ints:
    """A polynomial in each span's characters, from running sums. The spans are in order, and do not overlap."""
    end = np.minimum(end, start + WINDOW)
    powers, inverses = _powers()
    hashes, sums = np.empty(len(start), np.uint64), np.zeros(2 * WINDOW + 1, np.uint64)
    bounds = np.searchsorted(start, np.arange(0, len(codes) + WINDOW, WINDOW)).tolist()
    for first, stop in pairwise(bounds):
        if first < stop:
            base = start[first]
            own = codes[base : end[stop - 1]]
            np.cumsum(own * powers[: len(own)], out=sums[1 : len(own) + 1])
            opening = start[first:stop] - base
            hashes[first:stop] = (sums.take(end[first:stop] - base) - sums.take(opening)) * inverses.take(opening)
    return hashes


@cache
def _powers() -> tuple[Ints, Ints]:
    powers, inverses = (np.cumprod(np.full(2 * WINDOW, base, np.uint64)) for base in (BASE, pow(BASE, -1, 2**64)))
    return powers, inverses * np.uint64(BASE)
