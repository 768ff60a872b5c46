"""Seeds and labels, matched to the words of an index."""

import fnmatch
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from bootstrap.lexicon.entry import ANY_POS, WILDCARD, Entry, Key
from patterns.autoslog.index import Index
from patterns.corpus import Mask
from patterns.languages import Language
from patterns.runtime.errors import LexbootError
from patterns.templates.mentions import OPEN_CLASSES, as_noun
from patterns.templates.terms import Term

# The published algorithms learn each family apart, since contexts differ between families.
FAMILIES = {"NOUN": ("NOUN", "PROPN"), "ADJ": ("ADJ",), "VERB": ("VERB",), "ADV": ("ADV",)}
NAME_SHARE = 0.2  # Fewer names than this among a category's seeds are accidents, such as Love in a title.
MINOR_SHARE = 0.1  # Under this share, a reading of a dictionary's entry, or a kind of its words, is an accident.
TERM_SHARE = 0.33  # A dictionary's category with this share of terms learns terms. A few idioms are no sign.
COMMON_SHARE = 0.33  # A seed is no name if it is a common noun this often, as justice is.


@dataclass
class Category:
    name: str
    seeds: list[int] = field(default_factory=list)
    absent: list[Entry] = field(default_factory=list)
    negative: list[int] = field(default_factory=list)
    labels: dict[int, str] = field(default_factory=dict)
    tags: set[str] = field(default_factory=set)
    """The parts of speech that it learns."""
    term_tags: set[str] = field(default_factory=set)
    """Those in which it also learns terms of several words."""

    @property
    def positives(self) -> list[int]:
        rejected = set(self.negatives)
        return [word for word in dict.fromkeys([*self.seeds, *self.labels]) if word not in rejected]

    @property
    def negatives(self) -> list[int]:
        unjudged = [word for word in self.negative if word not in self.labels]
        return unjudged + [word for word, label in self.labels.items() if label == "reject"]

    def kinds(self, index: Index, further_terms: Mask | bool = False) -> Mask:
        """The words that are of a kind which the seeds are."""
        wanted_terms = np.isin(index.tags, [*self.term_tags, "PROPN"]) | further_terms
        return np.isin(index.tags, list(self.tags)) & (~index.is_phrase | wanted_terms)

    def of_family(self, family: str, index: Index) -> "Category":
        def own(words: Iterable[int]) -> list[int]:
            return [word for word in words if index.pos[word] in FAMILIES[family]]

        labels = {word: self.labels[word] for word in own(self.labels)}
        tags = self.tags.intersection(FAMILIES[family])
        return replace(self, seeds=own(self.seeds), negative=own(self.negative), labels=labels, tags=tags)


def family_of(pos: str | None) -> str:
    for family, tags in FAMILIES.items():
        if ("NOUN" if pos in (None, ANY_POS) else pos) in tags:
            return family
    raise LexbootError(f"Words tagged {pos} cannot be learned. Use seeds that are NOUN, PROPN, ADJ, VERB or ADV.")


def as_written(seed: Entry, language: Language) -> str:
    """Seeds are kept in lower case, in which an encoder would not know a German noun."""
    return as_noun(seed.term) if language.capitalises_nouns and family_of(seed.pos) == "NOUN" else seed.term


def seed_terms(seeds: Iterable[Entry]) -> list[Term]:
    return [
        Term(s.term, "NOUN" if s.pos in (None, ANY_POS) else s.pos or "")
        for s in seeds
        if " " in s.term and "*" not in s.term
    ]


def match_seeds(index: Index, seeds: Sequence[Entry], labels: Mapping[Key, str], phrases: bool) -> list[Category]:
    categories = {seed.category: Category(seed.category) for seed in seeds if not seed.negative}
    for name, category in categories.items():
        given = [seed for seed in seeds if seed.category == name]
        _match_dictionary(index, category, [seed for seed in given if seed.pos == ANY_POS])
        for family in FAMILIES:
            if own := [seed for seed in given if seed.pos != ANY_POS and family_of(seed.pos) == family]:
                _match(index, category, own, FAMILIES[family])
        category.term_tags |= {"NOUN", "VERB"} if phrases else set()
        for key, label in sorted(labels.items()):
            if key.category == name.lower() and key.pos in OPEN_CLASSES:
                word = index.number(key.term, key.pos)
                if word is not None or (word := index.look_up(key.term, *FAMILIES[family_of(key.pos)])) is not None:
                    category.labels[word] = label
    return list(categories.values())


def _match(index: Index, category: Category, seeds: list[Entry], tags: tuple[str, ...]) -> None:
    """Add the seeds of one family, whose commonest tag is the first."""

    def find(seed: Entry, *tags: str) -> int | None:
        return index.look_up(seed.term, *([seed.pos] if seed.pos else tags))

    def is_name(seed: Entry) -> bool:
        word, common = find(seed, *tags), find(seed, tags[0])
        if word is None or index.pos[word] != "PROPN":
            return False
        return common is None or index.counts[common] < COMMON_SHARE * index.counts[word]

    positive, found = [seed for seed in seeds if not seed.negative], []
    names = sum(map(is_name, positive)) >= max(1, NAME_SHARE * len(positive)) or any(s.pos == "PROPN" for s in positive)
    for seed in positive:
        word = find(seed, *(tags if names else tags[:1]))
        if word is None and (word := find(seed, *tags)) is None:
            category.absent.append(replace(seed, pos=seed.pos or "NOUN"))
        else:
            found.append(word)
    category.seeds = list(dict.fromkeys([*category.seeds, *found]))
    category.negative += [w for s in seeds if s.negative for tag in tags if (w := find(s, tag)) is not None]
    common = [word for word in dict.fromkeys(found) if index.pos[word] != "PROPN"]
    category.tags |= {"PROPN"} if names else set()
    category.tags |= {tags[0]} if positive and (not names or len(common) >= NAME_SHARE * len(positive)) else set()
    category.term_tags |= {tags[0]} if index.is_phrase[common].any() else set()


def _match_dictionary(index: Index, category: Category, entries: list[Entry]) -> None:
    """An entry stands for each common word that it spells, in any inflection and part of speech."""
    found: list[int] = []
    for entry in entries:
        spellings = [entry.term]
        if WILDCARD.search(entry.term):
            spellings = fnmatch.filter([*index.spellings, *index.inflections], entry.term)
            spellings = [text for text in spellings if text.count(" ") == entry.term.count(" ")]
        readings = {
            n for text in spellings for table in (index.spellings, index.inflections) for n in table.get(text, ())
        }
        least = MINOR_SHARE * max((index.counts[word] for word in readings), default=0)
        words = sorted(word for word in readings if index.pos[word] != "PROPN" and index.counts[word] >= least)
        (category.negative if entry.negative else found).extend(words)
    category.seeds = list(dict.fromkeys(found))
    counts = Counter(index.pos[word] for word in category.seeds)
    terms = Counter(index.pos[word] for word in category.seeds if index.is_phrase[word])
    category.tags = {tag for tag, count in counts.items() if count >= MINOR_SHARE * counts.total()}
    category.term_tags = {tag for tag, count in terms.items() if count >= TERM_SHARE * counts.total()}


def usual_readings(index: Index, text: str) -> list[int]:
    """The words that a typed one may be, the most frequent first, without the tagger's accidents."""
    numbers = index.readings(text)
    return [number for number in numbers if index.counts[number] >= MINOR_SHARE * index.counts[numbers[0]]]
