"""HTML from the templates beside this file. Every value is escaped."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined


class Context(NamedTuple):
    pieces: tuple[str, str, str]
    """The text before a match, the match, and the text after it."""
    note: str


def _script(names: Sequence[str]) -> str:
    return "\n".join((files(__package__) / "templates" / name).read_text("utf-8") for name in ("parts.js", *names))


def _script_hash(names: Sequence[str]) -> str:
    """A page's policy names its script by this, so that no other can run."""
    return "sha256-" + b64encode(sha256(_script(names).encode()).digest()).decode()


_environment = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_environment.globals.update(script=_script, script_hash=_script_hash, scripts=())
_environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":"), "default": str}
template = _environment.get_template
