"""What became of each label, and putting an earlier one back."""

from collections.abc import Iterator, Sequence

from bootstrap.lexicon.entry import Key
from bootstrap.output.writers import CONTROLS
from bootstrap.runs.run import Run
from patterns.runtime.errors import LexbootError


def label_history(run: Run, keys: Sequence[Key] = ()) -> Iterator[str]:
    """Of these words or, with none, of those whose labels have been in conflict."""
    run.labels()
    journal = run.review.journal
    for key in keys or [key for key in journal.history if any("overrode" in e for e in journal.edits(key, "label"))]:
        yield CONTROLS.sub("\ufffd", f"{key.term} ({key.pos}, {key.category})")
        for line in journal.edits(key, "label"):
            yield CONTROLS.sub("\ufffd", f"  {line['time']}  {line['value'] or '(none)':<8}by {line['by']}")


def restore_labels(run: Run, keys: Sequence[Key]) -> None:
    """Give each word the last label that it had other than today's."""
    now, edits = run.labels(), run.review.journal.edits
    earlier = {key: e["value"] for key in keys for e in edits(key, "label") if e["value"] not in ("", now.get(key))}
    if not earlier:
        raise LexbootError(f"{keys[0].term!r} has had no other label. Give it one with `bootstrap review`.")
    run.review.label(earlier, "history --restore", now)
