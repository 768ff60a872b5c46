"""A run's reviewed words, as a lexicon for other tools."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.formats import format_named
from bootstrap.models.data import subjective_categories
from bootstrap.output.report import index_if_any
from bootstrap.output.targets import Target
from bootstrap.runs.run import Run
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log


def export_lexicon(
    run: Run,
    out: Target,
    format: str | None = None,
    unreviewed: bool = False,
    categories: Sequence[str] = (),
    clues: bool = False,
) -> None:
    chosen, subjective = format_named(format, out.suffix), subjective_categories(run.task, run.learned)

    def with_strength(entry: Entry) -> Entry:
        if entry.category.lower() in subjective:
            return replace(entry, strength=entry.strength or ("strong" if entry.status == "seed" else "weak"))
        return replace(entry, strength=None) if chosen.strength_means_subjective else entry

    entries = list(map(with_strength, chosen_entries(run, unreviewed, categories, clues)))
    assert chosen.write
    out.write(chosen.write(_with_inflections(entries, run) if chosen.needs_inflections else entries))


def _with_inflections(entries: list[Entry], run: Run) -> list[Entry]:
    """The forms that the corpus has, so that a tool which matches spellings counts what we count."""
    if not (index := index_if_any(run)):
        return entries
    forms = defaultdict(list)
    for form, words in index.inflections.items():
        for word in words:
            forms[index.words[word].lower(), index.pos[word]].append(form)
    inflected = (replace(e, term=form) for e in entries for form in forms[e.term.lower(), e.pos or ""])
    return [*entries, *inflected]


def chosen_entries(
    run: Run, unreviewed: bool = False, categories: Sequence[str] = (), clues: bool = False, least_score: float = 0
) -> list[Entry]:
    """Seeds and accepted words, and unreviewed ones if asked. Rejected words never leave."""
    entries = [e for e in run.entries() if e.status != "unreviewed" or (e.weight or 0) >= least_score or not unreviewed]
    known = {entry.category.lower(): entry.category for entry in entries}
    own = known.keys() - run.learned.clue_categories
    wanted = {name.strip().lower() for name in categories} or own
    if unknown := sorted(wanted - set(known)):
        raise LexbootError(f"The run has no category {unknown[0]!r}. Choose from: {', '.join(known.values())}.")
    # What we added to the run must not bring back a word that its reviewer turned down.
    refused = {entry.key[1:] for entry in entries if entry.negative and entry.key.category in own}
    entries = [
        entry
        if entry.key.category in own or entry.status == "accepted" or entry.key[1:] not in refused
        else replace(entry, status="rejected")
        for entry in entries
        if entry.key.category in wanted or (clues and entry.key.category not in own)
    ]
    statuses = ("seed", "accepted", "unreviewed") if unreviewed else ("seed", "accepted")
    chosen = [entry for entry in entries if entry.status in statuses]
    if not chosen:
        raise LexbootError("There are no words to export. Accept some with `bootstrap review`, or add --unreviewed.")

    n = Counter(entry.status for entry in entries)
    waiting, rejected = f"{n['unreviewed']:,} unreviewed", f"{n['rejected']:,} rejected"
    log.info(
        f"{len(chosen):,} words: {n['seed']:,} seeds, {n['accepted']:,} accepted"
        + (f", {waiting}. Left out {rejected}." if unreviewed else f". Left out {rejected} and {waiting}")
        + ("" if unreviewed else " (--unreviewed adds those)." if n["unreviewed"] else ".")
    )
    return chosen
