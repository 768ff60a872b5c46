"""HTML from the templates beside this file. Every value is escaped."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined


def _script(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text("utf-8")


def _script_hash(name: str) -> str:
    """A page's policy names its script by this, so that no other can run."""
    return "sha256-" + b64encode(sha256(_script(name).encode()).digest()).decode()


_environment = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_environment.globals.update(script=_script, script_hash=_script_hash)
template = _environment.get_template
