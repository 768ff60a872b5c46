"""quanteda's YAML: each category holds a list of entries, or further categories."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bootstrap.lexicon.entry import UNSTATED, Entry, tidy_word
from patterns.runtime.errors import LexbootError

FIX = 'Write each category as name: [word, "a phrase", "*ending"].'


def read_quanteda(text: str, path: Path) -> list[Entry]:
    import yaml

    try:
        # An alias can expand without end, and is more likely a wildcard that lacks its quotes.
        if alias := next((token for token in yaml.scan(text) if isinstance(token, yaml.AliasToken)), None):
            raise LexbootError(
                f"{path}, line {getattr(alias.start_mark, 'line', 0) + 1}: put quotes around *{alias.value}."
            )
        parts = list(yaml.load_all(text, yaml.BaseLoader))  # Other loaders take "no" and "null" for values.
    except (yaml.YAMLError, RecursionError) as error:
        line = getattr(getattr(error, "problem_mark", None), "line", 0) + 1
        raise LexbootError(f"{path}, line {line}: not valid YAML. {FIX}") from error
    if not all(isinstance(part, dict) for part in parts if part):
        raise LexbootError(f"{path} names no categories. {FIX}")
    return list(_entries(parts, ()))


def _entries(value: Any, names: tuple[str, ...]) -> Iterator[Entry]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _entries(inner, (*names, tidy_word(name).lower()))
    elif isinstance(value, list):
        for inner in value:
            yield from _entries(inner, names)
    elif term := tidy_word(value).lower():
        yield Entry(term, ".".join(names), match=UNSTATED)
