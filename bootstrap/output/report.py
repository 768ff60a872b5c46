"""One self-contained page on how a run went."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from math import ceil
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from bootstrap.learning.bootstrapper import best_first, rlogf
from bootstrap.learning.results import Candidate
from bootstrap.lexicon.entry import Entry, Key
from bootstrap.output.borders import borders
from bootstrap.output.charts import Chart
from bootstrap.output.pages import template
from bootstrap.output.targets import Target, is_own_output
from bootstrap.runs.run import Run
from patterns.autoslog.index import Index
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log

POINTS = 40  # on a chart, at most
STAGES = 8  # groups of cycles whose first words are shown
WORDS_SHOWN = 10
PATTERNS_SHOWN = 15
TINY = 1e-12  # guards against division by zero


class Overlap(NamedTuple):
    algorithms: tuple[str, ...]
    words: int
    labelled: int
    accepted: int


class BestPattern(NamedTuple):
    text: str
    members: int
    size: int
    rlogf: float
    words: list[str]


@dataclass
class CategoryReport:
    name: str
    statuses: Counter[str]
    stopped: str
    stages: list[list[Candidate]]
    score: list[tuple[float, float]]
    """(cycle, mean score), as `drift` is (cycle, drift) and `precision` is (rank, precision down to it)."""
    precision: list[tuple[float, float]]
    overlap: list[Overlap]
    drift: list[tuple[float, float]] = field(default_factory=list)
    patterns: list[BestPattern] = field(default_factory=list)


def report_html(run: Run) -> str:
    name, index = run.folder.resolve().name if run.folder else "Run", index_if_any(run)
    return template("report.html").render(
        name=name,
        run=run,
        labels=run.labels(),
        time=datetime.now().strftime("%Y-%m-%d %H:%M"),
        categories=summarize(run, index),
        borders=borders(run, index),
        Chart=Chart,
        shown=WORDS_SHOWN,
    )


def refresh_report(run: Run) -> None:
    """So that a report in the run's folder does not fall behind its sheet. One that was edited is left alone."""
    if run.folder and (path := run.folder / "report.html").is_file() and is_own_output(path):
        Target(path).write(report_html(run))


def summarize(run: Run, index: Index | None) -> list[CategoryReport]:
    entries, labels = run.entries(), run.labels()
    rows, reports = run.review.sheet().by_key, []
    for name in dict.fromkeys(
        [*(s.category for s in run.learned.seed_words), *(c.category for c in run.learned.candidates)]
    ):
        own = [entry for entry in entries if entry.category.lower() == name.lower()]
        learned = [candidate for candidate in run.learned.candidates if candidate.category == name]
        ranks = {c.key: c.rank or place for place, c in enumerate(learned, 1)}
        candidates = [candidate for candidate in learned if candidate.key in rows]  # without those that were deleted
        added = [key for key in rows if key.category == name.lower() and key not in ranks]
        groups = _by_cycle(candidates, POINTS)
        report = CategoryReport(
            name,
            Counter(entry.status for entry in own),
            run.learned.stopped.get(name, ""),
            _by_cycle(candidates, STAGES),
            [(group[-1].cycle, fmean(candidate.weight for candidate in group)) for group in groups],
            precision_by_rank([(rank, labels[key]) for key, rank in ranks.items() if key in labels]),
            _overlap(candidates, added, labels),
        )
        if index and candidates:
            seeds = _numbers(index, [entry for entry in own if entry.status == "seed"])
            everyone = np.flatnonzero(
                np.isin(index.tags, list({c.pos for c in candidates})) & ~index.is_phrase
            ).tolist()
            drifts = drift(index.extractions, seeds, everyone, [_numbers(index, group) for group in groups])
            report.drift = [(group[-1].cycle, value) for group, value in zip(groups, drifts, strict=True)]
            report.patterns = best_patterns(index, _numbers(index, [e for e in own if e.status != "rejected"]))
        reports.append(report)
    return reports


def index_if_any(run: Run) -> Index | None:
    try:
        return run.index
    except LexbootError as error:
        log.warning(f"Going on without the corpus. {error}")
        return None


def precision_by_rank(labelled: Sequence[tuple[int, str]]) -> list[tuple[float, float]]:
    """At each labelled rank, the share accepted of the labelled words down to it."""
    labelled = sorted(labelled, key=lambda pair: pair[0])
    accepted = np.cumsum([label != "reject" for _, label in labelled]).tolist()
    return [(rank, accepted[place] / (place + 1)) for place, (rank, _) in enumerate(labelled)]


def drift(extractions: csr_array, seeds: list[int], everyone: list[int], groups: Sequence[list[int]]) -> list[float]:
    """How far each group is from the seeds: 1 if no nearer than everyone is, and 1/2 if twice as near.

    Nearness is the mean cosine with the seeds over that with everyone, which takes out a word's frequency. A word's
    vector has, for each pattern that extracts it, log(words / words that the pattern extracts).
    """
    weights = np.log(extractions.shape[1] / np.maximum(np.diff(extractions.indptr), 1))
    vectors = (extractions > 0).T @ diags_array(weights)
    vectors = (diags_array(1 / np.sqrt(vectors.power(2).sum(axis=1)).clip(TINY)) @ vectors).tocsr()
    to_seeds, to_everyone = (vectors @ vectors[words].sum(axis=0) for words in (seeds, everyone))

    def nearness(words: list[int]) -> float:
        return max(float(to_seeds[words].sum() / max(to_everyone[words].sum(), TINY)), TINY)

    ordinary = nearness(everyone)
    return [min(ordinary / nearness(group), 1) for group in groups]


def best_patterns(index: Index, words: list[int]) -> list[BestPattern]:
    """By RlogF. Nouns are judged on AutoSlog's patterns alone, as in the papers."""
    found = index.extractions[:, words]
    members, size = np.diff(found.indptr), np.diff(index.extractions.indptr)
    usable = members > 1
    if (usable & index.is_autoslog).any():
        usable &= index.is_autoslog
    patterns = np.flatnonzero(usable)
    scores, best = rlogf(members[patterns], size[patterns]), []
    for place in best_first(patterns, scores, PATTERNS_SHOWN):
        p = patterns[place]
        row = found[[p]]
        usual = [index.words[words[w]] for w in row.indices[np.lexsort((row.indices, -row.data))[:WORDS_SHOWN]]]
        best.append(BestPattern(index.patterns[p], int(members[p]), int(size[p]), float(scores[place]), usual))
    return best


def _by_cycle(candidates: Sequence[Candidate], limit: int) -> list[list[Candidate]]:
    """At most `limit` groups of consecutive cycles."""
    width = ceil(max((candidate.cycle for candidate in candidates), default=1) / limit) or 1
    groups = defaultdict(list)
    for candidate in sorted(candidates, key=lambda candidate: candidate.cycle):
        groups[max(candidate.cycle - 1, 0) // width].append(candidate)
    return list(groups.values())


def _overlap(candidates: Sequence[Candidate], added: Sequence[Key], labels: Mapping[Key, str]) -> list[Overlap]:
    groups = defaultdict(list)
    for candidate in candidates:
        groups[tuple(sorted(candidate.found_by))].append(labels.get(candidate.key, ""))
    for key in added:
        groups[()].append(labels.get(key, ""))
    rows = [
        Overlap(names, len(own), len(own) - own.count(""), len(own) - own.count("") - own.count("reject"))
        for names, own in groups.items()
    ]
    return sorted(rows, key=lambda row: (-len(row.algorithms), -row.words))


def _numbers(index: Index, words: Sequence[Entry]) -> list[int]:
    return [number for word in words if (number := index.number(word.term, word.pos or "")) is not None]
