"""A ranked lexicon against a reference list."""

import fnmatch
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from bootstrap.lexicon.formats import read_lexicon
from bootstrap.runs.lexicons import run_at
from bootstrap.runs.sheet import read_sheet
from patterns.runtime.errors import LexbootError

RANKS = (10, 25, 50, 100, 250, 500, 1000, 2000)  # at which precision is given


def precision_by_rank(
    words: Iterable[str], reference: Collection[str], seeds: Iterable[str] = (), ranks: Sequence[int] = RANKS
) -> dict[str, float]:
    """The share of the first k words that the reference lists. In a list shorter than k, the gaps are misses.

    An unlisted phrase counts as its last word. Seeds, repeats and plurals of other entries are passed over.
    """
    heads = [word if word in reference else word.split()[-1] for word in map(str.lower, words)]
    given = {word for seed in seeds for word in seed.lower().split()}
    plurals = {form for w in {*heads, *given} for form in (w + "s", w + "es", re.sub("y$", "ies", w)) if form != w}
    hits = [word in reference for word in dict.fromkeys(heads) if word not in given and word not in plurals]
    scores = {"words": len(hits), "all": round(sum(hits) / max(len(hits), 1), 4)}
    return scores | {f"at_{rank}": round(sum(hits[:rank]) / rank, 4) for rank in ranks}


def evaluate_words(lexicon: Path, reference: Path, category: str | None = None) -> dict[str, float]:
    """`lexicon` is a run, its sheet or any lexicon file. `reference` is any lexicon file too."""
    known = read_lexicon(reference)
    seeds: list[str] = []
    if run := run_at(lexicon):
        entries = [(row["category"], row["word"]) for row in run.rows()]
        seeds = [seed.term for seed in run.task.seeds]
    elif lexicon.name == "candidates.csv":
        entries = [(row["category"], row["word"]) for row in read_sheet(lexicon).rows]
    else:
        entries = [(entry.category, entry.term) for entry in read_lexicon(lexicon)]
    names = list(dict.fromkeys(name.lower() for name, _ in entries))
    chosen = (category or (names[0] if len(names) == 1 else reference.stem)).lower()
    if chosen not in names:
        raise LexbootError(
            f"{lexicon} has no words of category {chosen!r}. Give --category one of: {', '.join(names)}."
        )
    words = [word.lower() for name, word in entries if name.lower() == chosen]
    known = [entry for entry in known if f"{entry.category.lower()}.".startswith(f"{chosen}.")] or known
    listed = {entry.term.lower() for entry in known}
    listed.update(word for entry in known if entry.match == "wildcard" for word in fnmatch.filter(words, entry.term))
    return precision_by_rank(words, listed, seeds)
