"""Rows that a reviewer has typed in, which may lack their category or part of speech."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from patterns.reading.tables import column_key

Readings = Callable[[str], Sequence[tuple[str, str]]]
"""From a word to what it may be, likeliest first: a category, or an empty one for any, and a part of speech."""


def complete_rows(rows: Sequence[dict[str, str]], readings: Readings) -> None:
    """The other rows are asked first, and then `readings`. A category that stays in doubt stays empty."""
    counts = Counter(row["category"] for row in rows if row["category"])
    categories = {_category_key(name): name for name, _ in reversed(counts.most_common())}
    usual = {name: categories[_category_key(name)] for name in counts}
    of_word, of_category = defaultdict(list), defaultdict[str, Counter[str]](Counter)
    for row in rows:
        category = row["category"] = usual.get(row["category"], "")
        if category and row["pos"]:
            of_word[row["word"].lower()].append((category, row["pos"]))
            of_category[category][row["pos"]] += 1
    for row in rows:
        if row["category"] and row["pos"]:
            continue
        word, category, pos = row["word"].lower(), row["category"], row["pos"]
        listed = [(c, p) for c, p in of_word[word] if category in ("", c) and pos in ("", p)]
        choices = listed or [(categories.get(_category_key(c), ""), p) for c, p in (() if pos else readings(word))]
        expected = of_category[category] if category else sum(of_category.values(), Counter())
        tags = [p for _, p in choices] or [p for p, _ in expected.most_common()] or ["NOUN"]
        row["pos"] = pos or next((tag for tag in tags if tag in expected), tags[0])
        fitting = {c for c, p in choices if c and p == row["pos"]}
        fitting = (
            fitting or {c for c in categories.values() if row["pos"] in of_category[c]} or set(categories.values())
        )
        row["category"] = category or (fitting.pop() if len(fitting) == 1 else "")


def _category_key(name: str) -> str:
    """As it may be retyped. Signs stay, since a dictionary may have both +state+ and -state-."""
    return column_key(name) + "".join(re.findall(r"[+=<>]|(?<![^\W_])-|-(?![^\W_])", name))
