"""Importing spaCy without what parsing never uses: PyTorch, at a second's cost, and its own command line."""

import atexit
import gc
import sys
from importlib import import_module
from types import SimpleNamespace
from typing import Any

_is_own_process = False


def claim_process() -> None:
    """No other program's code runs here, so none can want spaCy with PyTorch."""
    global _is_own_process
    _is_own_process = True
    gc.set_threshold(100_000)  # Imports and models are millions of lasting objects, not worth searching for cycles.
    atexit.register(gc.freeze)  # Nor is it worth freeing them one by one at the end.


def import_spacy() -> None:
    """For one of the default models, which need no PyTorch."""
    stand_ins: dict[str, Any] = {"torch": None, "spacy.cli.info": SimpleNamespace(info=None)}
    hidden = [name for name in stand_ins if _is_own_process and name not in sys.modules]
    sys.modules.update((name, stand_ins[name]) for name in hidden)
    try:
        import_module("spacy")
    finally:
        for name in hidden:
            del sys.modules[name]
