"""One record for each language. A folder beside `english` that holds a `Language` is found by itself."""

import pkgutil
import re
from functools import cache
from importlib import import_module

from patterns.languages.bare import bare_language
from patterns.languages.english import ENGLISH
from patterns.languages.record import Language
from patterns.runtime.errors import LexbootError

__all__ = ["ENGLISH", "Language", "find_language", "recorded_languages"]

_CODE = re.compile(r"([a-z]{2,3})(?:[-_]\w+)?")


@cache
def recorded_languages() -> dict[str, Language]:
    modules = [import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__) if found.ispkg]
    return {value.code: value for module in modules for value in vars(module).values() if isinstance(value, Language)}


@cache
def find_language(name: str) -> Language:
    """By its ISO 639 code or, if it has a record, its English name."""
    if name == ENGLISH.code:
        return ENGLISH
    records, typed = recorded_languages(), name.strip().lower()
    code = next((own.code for own in records.values() if own.name.lower() == typed), typed)
    if not (match := _CODE.fullmatch(code)):
        raise LexbootError(f"There is no language {name!r}. Give its ISO 639 code, such as {', '.join(records)}.")
    return records.get(match[1]) or bare_language(match[1])
