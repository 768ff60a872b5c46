"""The one error that users are meant to read."""

import importlib
from types import ModuleType


class LexbootError(Exception):
    """Something the user can mend. The message is one line that names the file or value, the cause and the fix."""


def import_extra(module: str, extra: str, purpose: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise LexbootError(
            f"{purpose} needs {error.name}, which is missing. In the lexboot folder, run: pip install '.[{extra}]'"
        ) from error
