"""Small model-written inputs, as people save them."""

from pathlib import Path

CASES = Path(__file__).parent
