"""What a reviewer is shown of each learned word: its patterns, the words that brought it in, and an example."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from bootstrap.learning.categories import Category
from bootstrap.learning.results import Candidate
from patterns.autoslog.index import Example, Index
from patterns.corpus import Floats, Ints

N_PATTERNS = 5
N_PARENTS = 3
EXCERPT_WORDS = 4  # On either side. A run may be passed on, so it holds little of its corpus.
EXCERPT_REACH = 20  # characters that touch the word, for text with no spaces
CHUNK = 500


class Found(NamedTuple):
    word: int
    score: float
    cycle: int
    found_by: dict[str, int]
    patterns: Ints | None = None
    """The patterns that chose it. None stands for all that extract it."""
    suggested: str = ""


def describe(index: Index, category: Category, found: Sequence[Found], points: Floats | None = None) -> list[Candidate]:
    """`points` has a row for each seed and then each found word. Without it, words are compared by their patterns."""
    members = np.array([*category.seeds, *(entry.word for entry in found)], np.int64)
    extracted = (index.extractions[:, members] > 0).astype(np.float32)
    n_members, size = np.diff(extracted.indptr), np.diff(index.extractions.indptr)
    # The share of a pattern's other words that are members. AutoSlog's patterns are the easier to read.
    quality = (n_members - 0.99) / (size + 3) * np.where(index.is_autoslog, 1, 0.6)
    by_word = csr_array(extracted.T)

    if points is None:
        weighted = by_word @ diags_array(n_members / size.clip(1) ** 2)
        parents = _parents(lambda rows: (weighted[rows] @ extracted).toarray(), len(category.seeds), len(members))
    else:
        parents = _parents(lambda rows: points[rows] @ points.T, len(category.seeds), len(members))

    candidates = []
    for row, (entry, earlier) in enumerate(zip(found, parents, strict=True), len(category.seeds)):
        own = (
            by_word.indices[by_word.indptr[row] : by_word.indptr[row + 1]] if entry.patterns is None else entry.patterns
        )
        candidates.append(
            Candidate(
                term=index.words[entry.word],
                category=category.name,
                pos=index.pos[entry.word],
                weight=round(entry.score, 4),
                cycle=entry.cycle,
                count=int(index.counts[entry.word]),
                found_by=entry.found_by,
                patterns=[index.patterns[p] for p in own[np.argsort(-quality[own], kind="stable")[:N_PATTERNS]]],
                parents=[index.words[members[parent]] for parent in earlier],
                example=next(map(_excerpt, index.examples(entry.word)), ""),
                strength=entry.suggested or None,
            )
        )
    return candidates


def _excerpt(example: Example) -> str:
    sentence, start, end = example
    before = re.search(rf"(?:\S+\s+){{0,{EXCERPT_WORDS}}}\S{{0,{EXCERPT_REACH}}}$", sentence[:start])
    after = re.match(rf"\S{{0,{EXCERPT_REACH}}}(?:\s+\S+){{0,{EXCERPT_WORDS}}}", sentence[end:])
    assert before and after
    first, stop = before.start(), end + after.end()
    return "…" * (first > 0) + " ".join(sentence[first:stop].split()) + "…" * (stop < len(sentence))


def _parents(similarity: Callable[[slice], Floats], n_seeds: int, n_members: int) -> list[list[int]]:
    """For each member after the seeds, the most similar of those before it."""
    parents = []
    for first in range(n_seeds, n_members, CHUNK):
        earlier = np.tril(similarity(slice(first, first + CHUNK)), first - 1)
        rows, best = np.arange(len(earlier)), []
        for _ in range(N_PARENTS):
            choice = earlier.argmax(axis=1)
            best.append(np.where(earlier[rows, choice] > 0, choice, -1))
            earlier[rows, choice] = 0
        parents += [[parent for parent in row if parent >= 0] for row in np.transpose(best).tolist()]
    return parents
