"""A lexicon from wherever a user has it: a file of any format, or a run's own sheet."""

from pathlib import Path

from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.formats import read_lexicon
from bootstrap.runs.run import Run


def run_at(path: Path) -> Run | None:
    """The run whose folder or sheet this is."""
    if path.stem == "candidates" and path.with_name("run.json").exists():
        return Run.open(path.parent)
    return Run.open(path) if path.is_dir() else None


def open_lexicon(path: Path) -> list[Entry]:
    run = run_at(path)
    return [entry for entry in run.entries() if entry.status == "accepted"] if run else read_lexicon(path)
