"""Pretrained encoders on the Hugging Face hub, each pinned by revision and checksum."""

import hashlib
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from patterns.languages import ENGLISH, Language
from patterns.runtime.downloads import first_line, retrying
from patterns.runtime.errors import LexbootError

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

        def fetch(file: str, checksum: str) -> None:
            path = hf_hub_download(self.name, file, revision=self.revision, local_dir=folder, force_download=True)
            with Path(path).open("rb") as stream:
                if hashlib.file_digest(stream, "sha256").hexdigest() != checksum:
                    raise ValueError("it arrived with the wrong checksum")

        for file, checksum in zip(FILES, self.checksums, strict=True):
            try:
                retrying(partial(fetch, file, checksum))
            except Exception as error:  # The client raises its own errors and its HTTP library's.
                raise LexbootError(
                    f"Cannot download {file} of {self.name} ({first_line(error)}). Connect to the internet, copy the "
                    "cache from a machine that has it, or learn without it by --no-vectors."
                ) from error


MINILM = HubModel(
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    (
        "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
        "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
    ),
    91,
)
DISTILBERT = HubModel(
    "distilbert/distilbert-base-uncased",
    "12040accade4e8a0f71eabdb258fecc2e7e948be",
    (
        "5e3f1108e3cb34ee048634875d8482665b65ac713291a7e32396fb18f6ff0063",
        "ce64fce797c24f68df90b40a3f74f579b336a493db14bd583fd520ea0d8c9a98",
        "69c94b0222d5d1f4b0ad027ca7416cdafb98378cbbb8305d0bf47c9365c60c83",
    ),
    268,
)
MULTILINGUAL_MINILM = HubModel(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    (
        "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
    ),
    480,
)


def sentence_model(language: Language) -> HubModel:
    return MINILM if language is ENGLISH else MULTILINGUAL_MINILM
