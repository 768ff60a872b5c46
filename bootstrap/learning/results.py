"""What learning is asked, and what it returns."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bootstrap.lexicon.entry import Entry, Key
from patterns.corpus import Floats
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import some

ALGORITHMS = ("basilisk", "metaboot")
SEEDS_NAMED = 10  # of each fault


@dataclass(frozen=True)
class Settings:
    cycles: int = 400
    algorithm: str | None = None
    """A published algorithm, or None for our default."""
    scoring: str = "diff"
    min_count: int | None = None
    """None leaves it to the algorithm: the published ones keep every word."""
    phrases: bool = False
    vectors: bool = True
    """Whether the default learner uses pretrained word vectors, which it has to download."""

    def __post_init__(self) -> None:
        if self.algorithm not in (None, *ALGORITHMS):
            raise LexbootError(f"There is no algorithm {self.algorithm!r}. Choose basilisk or metaboot.")
        if self.scoring not in ("diff", "simple"):
            raise LexbootError(f"There is no scoring {self.scoring!r}. Choose diff or simple.")
        if self.cycles < 1 or (self.min_count is not None and self.min_count < 1):
            raise LexbootError("The number of cycles and the minimum count must be at least 1.")


@dataclass(frozen=True, kw_only=True)
class Candidate(Entry):
    """An entry with the evidence for it. Its weight is the learner's score, and its strength our suggestion."""

    pos: str = ""
    weight: float = 0.0
    status: str = "unreviewed"
    cycle: int
    """Counted from 1. Each cycle adds five words to a category."""
    count: int
    found_by: dict[str, int]
    """The algorithm or the kinds of evidence that found the word, each with the cycle."""
    patterns: list[str]
    parents: list[str]
    """The seeds and earlier words of the category that did most to bring it in, strongest first."""
    example: str
    rank: int = 0
    """For a labelled word, its place in its category's list when it was labelled. Otherwise 0."""


@dataclass
class Learned:
    candidates: list[Candidate] = field(default_factory=list)
    """Best first within each category."""
    stopped: dict[str, str] = field(default_factory=dict)
    """For each category, why no more words came."""
    seed_words: list[Entry] = field(default_factory=list)
    """The user's positive seeds as lemmas, each with its part of speech; and a dictionary's entries, with none."""
    missing: list[str] = field(default_factory=list)
    clue_categories: set[str] = field(default_factory=set)
    """In lower case: those that training has added, which are no part of the user's lexicon."""
    rare: list[str] = field(default_factory=list)
    astray: list[str] = field(default_factory=list)
    """Seeds that are unlike the rest of their category. Neither these nor the rare ones are stored."""
    competitors: list[Entry] = field(default_factory=list)
    affinity: dict[str, Floats] = field(default_factory=dict)
    """From the default learner, and not stored: for each category, a score from 0 to 1 for every word of the index."""
    nearest: dict[str, dict[int, str]] = field(default_factory=dict)
    """Likewise: for each category and each word that it weighed, the category or competitor nearest that word."""

    points: dict[Key, Floats] = field(default_factory=dict)
    """Likewise: each candidate's place in the learner's space."""

    def remembering(self, earlier: "Learned", labels: Mapping[Key, str]) -> "Learned":
        """A labelled word keeps the score and the history that it had, which its own label would only flatter."""
        places: Counter[str] = Counter()
        kept, fresh = {}, {candidate.key: candidate for candidate in self.candidates}
        for old in earlier.candidates:
            places[old.category] += 1
            if (key := old.key) in labels:
                history = {name: getattr(old, name) for name in ("weight", "cycle", "found_by", "parents")}
                kept[key] = replace(fresh.get(key, old), rank=old.rank or places[old.category], **history)
        order = {
            name: place
            for place, name in enumerate(dict.fromkeys([*(k.category for k in fresh), *(k.category for k in kept)]))
        }
        candidates = [*sorted(kept.values(), key=lambda c: c.rank), *(c for k, c in fresh.items() if k not in kept)]
        return replace(self, candidates=sorted(candidates, key=lambda c: order[c.key.category])) if kept else self

    def seed_warning(self) -> str:
        """One line, or nothing."""
        faults = {"absent": self.missing, "rare": self.rare, "unlike the rest": self.astray}
        parts = [f"{some(words, SEEDS_NAMED)} ({fault})" for fault, words in faults.items() if words]
        rest = " `bootstrap report` lists all that are absent." * (len(self.missing) > SEEDS_NAMED)
        return f"Some seeds teach little in this corpus: {'; '.join(parts)}.{rest}" if parts else ""

    def with_clues_of(self, other: "Learned") -> "Learned":
        clues = other.clue_categories
        return replace(
            self,
            candidates=[
                c for own in (self, other) for c in own.candidates if (c.key.category in clues) == (own is other)
            ],
            seed_words=[
                s for own in (self, other) for s in own.seed_words if (s.key.category in clues) == (own is other)
            ],
            stopped=self.stopped | {name: reason for name, reason in other.stopped.items() if name in clues},
            clue_categories=self.clue_categories | clues,
        )
