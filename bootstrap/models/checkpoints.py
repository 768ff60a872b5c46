"""The state of a fine-tuning, kept in the cache so that an interrupted one goes on where it was."""

import time
from typing import Any

from patterns.runtime.cache import cache_folder
from patterns.runtime.files import load_arrays, save_arrays
from patterns.runtime.progress import log

INTERVAL = 180  # seconds between checkpoints


class Checkpoint:
    def __init__(self, key: str, torch: Any, optimizer: Any) -> None:
        """`key` is a digest of everything that the training depends on."""
        self.path, self.torch, self.optimizer = cache_folder() / "checkpoints" / f"{key}.npz", torch, optimizer
        self.weights = [weight for group in optimizer.param_groups for weight in group["params"]]
        self.saved_at = time.monotonic()

    def restore(self) -> int:
        """The number of steps already taken."""
        if not self.path.exists():
            return 0
        stored, state = load_arrays(self.path), dict[int, dict[str, Any]]()
        steps = stored.pop("steps")
        for name, array in stored.items():
            number, part = name.split(".")
            if part == "weight":
                self.weights[int(number)].data.copy_(self.torch.tensor(array))
            else:
                state.setdefault(int(number), {})[part] = self.torch.tensor(array)
        self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": state})
        log.info(f"Going on from step {steps:,} of the interrupted fine-tuning.")
        return steps

    def save_if_due(self, steps: int) -> None:
        if time.monotonic() - self.saved_at >= INTERVAL:
            state = self.optimizer.state_dict()["state"]
            tensors = {f"{n}.{part}": value for n, own in state.items() for part, value in own.items()}
            tensors |= {f"{n}.weight": weight for n, weight in enumerate(self.weights)}
            self.path.parent.mkdir(exist_ok=True)
            save_arrays(
                self.path, {name: value.detach().cpu().numpy() for name, value in tensors.items()} | {"steps": steps}
            )
            self.saved_at = time.monotonic()

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
