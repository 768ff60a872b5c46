"""Seeds and labels, matched to the words of an index."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from bootstrap.lexicon.entry import Entry, Key
from patterns.autoslog.index import Index
from patterns.corpus import Mask
from patterns.runtime.errors import LexbootError

# Words compete only within a family, since contexts differ between families.
FAMILIES = {"NOUN": ("NOUN", "PROPN"), "ADJ": ("ADJ",), "VERB": ("VERB",), "ADV": ("ADV",)}
NAME_SHARE = 0.2  # Fewer names than this among a category's seeds are accidents, such as Love in a title.


@dataclass
class Category:
    """One category's words of one family."""

    name: str
    family: str
    seeds: list[int] = field(default_factory=list)
    absent: list[Entry] = field(default_factory=list)
    negative: list[int] = field(default_factory=list)
    labels: dict[int, str] = field(default_factory=dict)
    learns_nouns: bool = False
    learns_names: bool = False
    learns_phrases: bool = False

    @property
    def positives(self) -> list[int]:
        rejected = set(self.negatives)
        return [word for word in dict.fromkeys([*self.seeds, *self.labels]) if word not in rejected]

    @property
    def negatives(self) -> list[int]:
        unjudged = [word for word in self.negative if word not in self.labels]
        return unjudged + [word for word, label in self.labels.items() if label == "reject"]

    def kinds(self, index: Index) -> Mask:
        """The words that are of a kind which the seeds are."""
        if self.family != "NOUN":
            return index.tags == self.family
        common = (index.tags == "NOUN") & np.where(index.is_phrase, self.learns_phrases, self.learns_nouns)
        return common | ((index.tags == "PROPN") & self.learns_names)


def family_of(pos: str | None) -> str:
    for family, tags in FAMILIES.items():
        if (pos or "NOUN") in tags:
            return family
    raise LexbootError(f"Words tagged {pos} cannot be learned. Use seeds that are NOUN, PROPN, ADJ, VERB or ADV.")


def needs_phrases(seeds: Iterable[Entry]) -> bool:
    return any(" " in seed.term and seed.pos in (None, "NOUN") for seed in seeds)


def match_seeds(index: Index, seeds: Sequence[Entry], labels: Mapping[Key, str], phrases: bool) -> list[Category]:
    grouped: dict[tuple[str, str], list[Entry]] = {}
    for seed in seeds:
        grouped.setdefault((seed.category, family_of(seed.pos)), []).append(seed)
    categories = []
    for (name, family), own in grouped.items():
        if all(seed.negative for seed in own):
            continue
        category = _match(index, Category(name, family), own)
        category.learns_phrases |= phrases
        for key, label in sorted(labels.items()):
            if key.category == name.lower() and key.pos in FAMILIES[family]:
                word = index.number(key.term, key.pos)
                if word is not None or (word := index.look_up(key.term, *FAMILIES[family])) is not None:
                    category.labels[word] = label
        categories.append(category)
    return categories


def _match(index: Index, category: Category, seeds: list[Entry]) -> Category:
    def find(seed: Entry, *tags: str) -> int | None:
        return index.look_up(seed.term, *([seed.pos] if seed.pos else tags))

    tags = FAMILIES[category.family]
    positive = [seed for seed in seeds if not seed.negative]
    found = [word for seed in positive if (word := find(seed, *tags)) is not None]
    n_names = sum(index.pos[word] == "PROPN" for word in found)
    names = n_names >= max(1, NAME_SHARE * len(positive)) or any(seed.pos == "PROPN" for seed in positive)
    for seed in positive:
        word = find(seed, *(tags if names else tags[:1]))
        if word is None:
            word = find(seed, *tags)
        if word is None:
            category.absent.append(replace(seed, pos=seed.pos or "NOUN"))
        elif word not in category.seeds:
            category.seeds.append(word)
    category.negative = [w for s in seeds if s.negative for tag in tags if (w := find(s, tag)) is not None]
    common = [word for word in category.seeds if index.pos[word] == "NOUN"]
    category.learns_names, category.learns_nouns = names, not names or len(common) >= NAME_SHARE * len(positive)
    category.learns_phrases = any(index.is_phrase[word] for word in common)
    return category
