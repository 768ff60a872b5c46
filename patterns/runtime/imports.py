"""Importing spaCy without PyTorch, which its thinc would load wherever it is installed, at a second's cost."""

import gc
import sys
from importlib import import_module

_is_own_process = False


def claim_process() -> None:
    """No other program's code runs here, so none can want spaCy with PyTorch."""
    global _is_own_process
    _is_own_process = True
    gc.set_threshold(100_000)  # Imports and models are millions of lasting objects, not worth searching for cycles.


def import_spacy() -> None:
    """For one of the default models, which need no PyTorch."""
    if hides := _is_own_process and "torch" not in sys.modules:
        sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        import_module("spacy")
    finally:
        if hides:
            del sys.modules["torch"]
