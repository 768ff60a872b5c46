"""A run's reviewed words, as a lexicon for other tools."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.formats import format_lexicon
from bootstrap.output.targets import write_result
from bootstrap.runs.run import Run
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log


def chosen_clues(run: Run, unreviewed: bool = False, categories: Sequence[str] = ()) -> list[Entry]:
    """Seeds and accepted words, and unreviewed ones if asked. Rejected words never leave."""
    entries = run.entries()
    known = {entry.category.lower(): entry.category for entry in entries}
    wanted = {name.strip().lower() for name in categories} or set(known)
    if unknown := sorted(wanted - set(known)):
        raise LexbootError(f"The run has no category {unknown[0]!r}. Choose from: {', '.join(known.values())}.")
    entries = [entry for entry in entries if entry.category.lower() in wanted]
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


def export_lexicon(
    run: Run, format: str, out: Path | None = None, unreviewed: bool = False, categories: Sequence[str] = ()
) -> str:
    """Return the lexicon's text, and write it to `out` if that is given."""
    format_lexicon([], format)  # An unknown format is refused before any words are counted.
    text = format_lexicon(chosen_clues(run, unreviewed, categories), format)
    if out:
        write_result(out, text)
    return text
