"""Pretrained encoders on the Hugging Face hub, each pinned by revision and checksum."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from patterns.runtime.downloads import first_line, retrying
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import checksum

FILES = ("model.safetensors", "tokenizer.json", "config.json")


@dataclass(frozen=True)
class HubModel:
    name: str
    revision: str
    checksums: tuple[str, ...]
    """SHA-256, for each of `FILES`."""
    megabytes: int

    def download(self, folder: Path) -> None:
        from huggingface_hub import hf_hub_download

        def fetch(file: str, pinned: str) -> None:
            path = hf_hub_download(self.name, file, revision=self.revision, local_dir=folder, force_download=True)
            if checksum(Path(path)) != pinned:
                raise ValueError("it arrived with the wrong checksum")

        for file, pinned in zip(FILES, self.checksums, strict=True):
            try:
                retrying(partial(fetch, file, pinned))
            except Exception as error:  # The client raises its own errors and its HTTP library's.
                raise LexbootError(
                    f"Cannot download {file} of {self.name} ({first_line(error)}). Connect to the internet, copy the "
                    "cache from a machine that has it, or learn without it by --no-vectors."
                ) from error
