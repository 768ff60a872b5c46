"""WordStat's `.cat` files: categories nested by indentation, and entries such as `TAX* (1)`."""

import re
from pathlib import Path

from bootstrap.lexicon.entry import UNSTATED, Entry
from patterns.runtime.errors import LexbootError

ENTRY = re.compile(r"(.+?)\s*\((-?[\d.]+)\)")


def read_wordstat(text: str, path: Path) -> list[Entry]:
    entries, parents = [], dict[int, str]()
    for number, line in enumerate(text.splitlines(), 1):
        if not (name := line.strip().lower()):
            continue
        depth = len(line) - len(line.lstrip())
        parents = {level: parent for level, parent in parents.items() if level < depth}
        if not (entry := ENTRY.fullmatch(name)):
            parents[depth] = name
        elif not parents or re.search(r"^@|[\[#]", name):
            raise LexbootError(
                f"{path}, line {number}: write a word or phrase, indented under its category. lexboot reads the "
                "wildcards * and ?, and none of WordStat's rules."
            )
        else:
            weight = float(entry[2])
            term, category = entry[1].replace("_", " "), ".".join(parents.values())
            entries.append(Entry(term, category, weight=None if weight == 1 else weight, match=UNSTATED))
    return entries
