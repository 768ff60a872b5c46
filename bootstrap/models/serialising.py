"""A model as one file of arrays and JSON. Each value is named by its path through the fields: `scorer.lexicon.keys`."""

from dataclasses import astuple, fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from bootstrap.models.migrations import from_format_1
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import DamagedFileError, load_arrays, save_arrays

FORMAT = 2


def save_model(path: Path, model: object) -> None:
    save_arrays(path, {"format": FORMAT} | _flattened(model, ""))


def load_model(path: Path, kind: type) -> Any:
    stored = load_arrays(path)
    try:
        if stored["format"] > FORMAT:
            raise LexbootError(f"{path} has format {stored['format']}, and this lexboot reads {FORMAT}. Upgrade it.")
        return _restored(kind, from_format_1(stored) if stored["format"] == 1 else stored, "")
    except (KeyError, TypeError, ValueError) as error:
        raise DamagedFileError(f"{path} is damaged ({error}). Run: bootstrap train {path.parent}") from error


def _parts(kind: Any) -> list[str]:
    """The stored fields of a dataclass or named tuple. Other types have none."""
    if is_dataclass(kind):
        return [field.name for field in fields(kind) if field.metadata.get("stored", True)]
    return list(getattr(kind, "_fields", ()))


def _flattened(value: Any, name: str) -> dict[str, Any]:
    if parts := _parts(type(value)):
        return {
            k: v for part in parts for k, v in _flattened(getattr(value, part), f"{name}.{part}".lstrip(".")).items()
        }
    if isinstance(value, list):
        return {name: [astuple(item) if is_dataclass(item) else item for item in value]}  # type: ignore[arg-type]
    return {name: list(value.items()) if isinstance(value, dict) else value}


def _restored(kind: Any, stored: dict[str, Any], name: str) -> Any:
    if isinstance(kind, UnionType):
        return stored[name] if name in stored else _restored(get_args(kind)[0], stored, name)
    if parts := _parts(kind):
        types = get_type_hints(kind)
        return kind(**{part: _restored(types[part], stored, f"{name}.{part}".lstrip(".")) for part in parts})
    if get_origin(kind) is list and _parts(item_kind := get_args(kind)[0]):
        return [item_kind(*item) for item in stored[name]]
    return dict(stored[name]) if get_origin(kind) is dict else stored[name]
