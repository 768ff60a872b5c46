"""LIWC dictionaries. They have no parts of speech, and a strength is a second category: `subjective_strong`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from bootstrap.lexicon.entry import STRENGTHS, UNSTATED, Entry, tidy_word
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log

ENTRY = re.compile(r"([^\t]+?)\s*\t([\d\s]+)|(.+?)((?:\s+\d+)+)")


def read_liwc(text: str, path: Path) -> list[Entry]:
    categories: dict[int, str] = {}
    entries, section = [], 0
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        line = line.partition("//")[0].strip()
        if line == "%":
            section += 1
        elif section == 1 and (heading := re.match(r"(\d+)\s+(\S+)", line)):
            categories[int(heading[1])] = heading[2].lower()
        elif line:
            entry = ENTRY.fullmatch(line)
            numbers = [int(n) for n in (entry[2] or entry[4]).split()] if entry else []
            if not entry or not categories.keys() >= set(numbers):
                raise LexbootError(f"{path}, line {number}: write a word, a tab, and category numbers from the top.")
            word = tidy_word(entry[1] or entry[3]).lower()
            names = [categories[n] for n in numbers]
            graded = {f"{name}_{strength}": (name, strength) for name in names for strength in STRENGTHS}
            for name in names:
                if name not in graded:
                    strengths = [s for s in STRENGTHS if f"{name}_{s}" in names]
                    entries.append(Entry(word, name, strength=strengths[0] if strengths else None, match=UNSTATED))
    return entries


def format_liwc(entries: Iterable[Entry]) -> str:
    names_of: dict[str, set[str]] = defaultdict(set)
    for entry in entries:
        # Consumers take these characters as wildcards or conditions, and have no way to escape them.
        if re.search(r"[()<>%]" if entry.match == "wildcard" else r"[*?()<>%]", entry.term):
            log.warning("Left out %r, which a LIWC dictionary cannot hold.", entry.term)
            continue
        category = re.sub(r"\s+", "_", entry.category)
        names_of[entry.term.lower()] |= {category, f"{category}_{entry.strength}" if entry.strength else category}
    numbers = {name: number for number, name in enumerate(sorted(set().union(*names_of.values())), 1)}
    lines = ("\t".join([word, *(str(numbers[name]) for name in sorted(names_of[word]))]) for word in sorted(names_of))
    return "\n".join(["%", *(f"{number}\t{name}" for name, number in numbers.items()), "%", *lines, ""])
