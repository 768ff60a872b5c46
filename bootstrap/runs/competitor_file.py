"""RUN/competitors.txt, which shows the competitors that we found. Once the user edits it, it is theirs."""

from pathlib import Path

from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.seeds import format_seeds, parse_seeds
from patterns.reading.text import read_text
from patterns.runtime.files import digest, write_text

NAME = "competitors.txt"
HEADER = """\
# These categories compete with yours for words. Add, change or delete any, then run `bootstrap resume`.
# An edited file is used as it stands. Delete the file to have competitors found afresh.
"""


def edited_competitors(folder: Path) -> list[Entry] | None:
    """None if the file is absent or just as we wrote it."""
    if not (folder / NAME).is_file():
        return None
    text = read_text(folder / NAME)
    body = _without_comments(text)
    if _stamp(body) in text:
        return None
    has_words = any(not line.startswith("[") for line in body)
    return parse_seeds(text, "other", str(folder / NAME)) if has_words else []


def write_competitors(folder: Path, competitors: list[Entry]) -> None:
    if edited_competitors(folder) is None:
        text = format_seeds(competitors)
        write_text(folder / NAME, f"{HEADER}{_stamp(_without_comments(text))}\n\n{text}")


def _without_comments(text: str) -> list[str]:
    return [entry for line in text.splitlines() if (entry := line.partition("#")[0].strip())]


def _stamp(lines: list[str]) -> str:
    return f"# Checksum of the unedited list: {digest(*lines)[:12]}"
