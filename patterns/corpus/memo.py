"""What depends on a string alone is worked out once, since batch after batch has much the same strings."""

from collections.abc import Callable
from typing import Any

MOST_STRINGS = 200_000  # Past this it starts afresh, so memory does not grow with the vocabulary.


class Memo(dict[str, Any]):
    def __init__(self, compute: Callable[[str], Any]) -> None:
        self.compute = compute

    def __missing__(self, string: str) -> Any:
        if len(self) > MOST_STRINGS:
            self.clear()
        value = self[string] = self.compute(string)
        return value

    def __reduce__(self) -> tuple[type, tuple[Any]]:
        return Memo, (self.compute,)  # Sending its contents to a worker would cost more than they save.
