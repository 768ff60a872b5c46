"""Which folder a run goes to when the user names none, and which categories are old ones under a new name."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from bootstrap.lexicon.entry import Entry
from bootstrap.runs.record import NewerFormatError, earlier_record
from bootstrap.runs.storage import seeds_of
from patterns.runtime.places import found_path
from patterns.runtime.progress import log

RUNS = Path("runs")


def default_folder(names: Sequence[Path], seeds: Sequence[Entry]) -> Path:
    """`names` are seed files or bundled lists. Each has a run of its own, which follows it when it is renamed."""
    files = [name.resolve() for name in names if name.is_file()]
    first = RUNS / "-".join(name.stem for name in names)
    records = {}
    for folder in [first, *sorted(RUNS.glob("*/"))]:
        with suppress(NewerFormatError):  # Where it matters, the run itself is refused.
            records[folder] = earlier_record(folder)
    # A folder that the user named with --out is for them alone to name again.
    records = {folder: r for folder, r in records.items() if r and (folder == first or r["seed_files"])}
    sources = {folder: [found_path(path, folder) for path in r["seed_files"]] for folder, r in records.items()}

    def is_alike(folder: Path) -> bool:
        return _are_alike(seeds_of(records[folder].get("seeds", [])), seeds)

    same = [
        folder
        for folder in records
        if (sources[folder] == files if files and sources[folder] else folder == first and is_alike(folder))
    ]
    moved = [f for f in records if sources[f] and not any(map(Path.exists, sources[f])) and files and is_alike(f)]
    if known := [*same, *moved]:
        folder = known[0]
    else:
        folder = next(
            f for n in count(1) if _is_free(f := first.with_name(f"{first.name}-{n}") if n > 1 else first, seeds, files)
        )
    if folder != first:
        log.info(
            f"{folder} is the run of these seeds."
            if known
            else f"{first} is the run of other seeds, so this one goes to {folder}."
        )
    return folder


def renamed_categories(folder: Path, seeds: Sequence[Entry]) -> dict[str, str]:
    """Each category of the folder's run that has gone, with the new one that has much the same seeds."""
    before = seeds_of(earlier_record(folder).get("seeds", []))
    old, new = ({s.category: [t for t in own if t.category == s.category] for s in own} for own in (before, seeds))
    gone, come = (
        [n for n in names if n.lower() not in map(str.lower, others)] for names, others in ((old, new), (new, old))
    )
    return {a: b for a in gone for b in reversed(come) if _are_alike(old[a], new[b])}


def _is_free(folder: Path, seeds: Sequence[Entry], files: Sequence[Path]) -> bool:
    """A bundled list has no file to be known by, so it goes by its words."""
    record = earlier_record(folder)
    return not record or (not files and seeds_of(record["seeds"]) == list(seeds))


def _are_alike(before: Sequence[Entry], now: Sequence[Entry]) -> bool:
    """An edited list keeps at least half of its words."""
    old, new = ({seed.term for seed in seeds} for seeds in (before, now))
    return bool(old) and 2 * len(old & new) >= len(old)
