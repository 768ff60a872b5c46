"""The table of ranked patterns, in which a person fills in roles. No write loses a role or a note."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TextIO

from patterns.autoslog.any_order import matcher_of
from patterns.autoslog.ranking import RankedPattern
from patterns.autoslog.typed_patterns import check_pattern
from patterns.parsers import Parser
from patterns.reading.tables import Table, read_table, write_table
from patterns.reading.text import NoTextError
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log
from patterns.templates import template_of

COLUMNS = ("pattern", "role", "frequency", "relevant", "p", "score", "examples", "sentence", "template")


class Role(NamedTuple):
    pattern: str
    role: str
    template: str = ""


def read_roles(path: Path) -> list[Role]:
    """The rows that have a role. Roles are in lower case, and a cell may list several, with commas between."""
    roles = []
    for number, row in _read(path).rows:
        names = re.split("[,;]", unicodedata.normalize("NFKC", row["role"]).lower())
        for role in filter(None, (name.strip(" .-–—?").split() for name in names)):
            check_pattern(row["pattern"], f"{path}, row {number}")
            roles.append(Role(row["pattern"], " ".join(role), row["template"].lower()))
    if not roles:
        raise LexbootError(f"{path} gives no pattern a role. Type one, such as victim, in the role column and save it.")
    return list(dict.fromkeys(roles))


def earlier_table(path: Path | None) -> Table | None:
    """What a rerun into this file must keep, if it is a table of patterns."""
    with suppress(NoTextError):
        return _read(path) if path and path.is_file() else None
    return None


def write_patterns(
    file: TextIO, ranked: Sequence[RankedPattern], earlier: Table | None = None, parser: Parser | None = None
) -> None:
    """The earlier roles and notes are kept. A pattern that has some and is no longer ranked stays, at the end."""
    rows, earlier = [_row(pattern) for pattern in ranked], earlier or Table([], [])
    own = ["role", *(column for column in earlier.columns if column not in COLUMNS)]
    edited = [row for _, row in earlier.rows if any(row.get(column) for column in own)]
    if edited:
        matcher = matcher_of([(row["pattern"], row["template"].lower()) for row in edited], parser or Parser())
        placed = set()
        for place, numbers in matcher.match((p.key for p in ranked), (p.pattern for p in ranked)).items():
            rows[place] |= {column: edited[numbers[0]].get(column, "") for column in own}
            placed.add(numbers[0])
        kept = ("pattern", "template", *own)
        rows += [{c: row.get(c, "") for c in kept} for number, row in enumerate(edited) if number not in placed]
        log.info(f"Kept the roles and notes of {len(edited):,} patterns.")
    write_table(file, [*COLUMNS, *own[1:]], rows)


def _read(path: Path) -> Table:
    return read_table(path, COLUMNS[:2], COLUMNS[2:], {"patterns": "pattern", "roles": "role"})


def _row(ranked: RankedPattern) -> dict[str, object]:
    cells = (
        *(ranked.pattern, "", ranked.frequency, ranked.relevant, f"{ranked.p:.3f}", f"{ranked.score:.3f}"),
        *(" | ".join(ranked.fillers), ranked.example, template_of(ranked.key)),
    )
    return dict(zip(COLUMNS, cells, strict=True))
