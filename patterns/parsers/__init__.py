"""Parsers, each of which turns blocks of text into a Universal Dependencies corpus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from patterns.corpus import Corpus
from patterns.languages import ENGLISH, LANGUAGES, Language
from patterns.parsers.blocks import LONGEST_BLOCK, LONGEST_SENTENCE, restore_offsets, split_blocks
from patterns.runtime.downloads import fetch
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import digest

PARSE_VERSION = "2"  # Raise it whenever the same text would parse differently: shards retire, and models go stale.


@dataclass(frozen=True)
class Parser:
    """Which parser to use. It is only a description, so it can be stored and sent to workers."""

    name: str = "spacy"
    model: str | None = None
    gpu: bool = False
    language_code: str = ENGLISH.code

    def __post_init__(self) -> None:
        if self.name not in ("spacy", "stanza"):
            raise LexbootError(f"There is no parser {self.name!r}. Choose spacy or stanza.")
        if self.language_code not in LANGUAGES:
            raise LexbootError(f"There is no language {self.language_code!r}. Choose one of: {', '.join(LANGUAGES)}.")
        if self.gpu and self.name != "stanza":
            raise LexbootError("Only Stanza parses on a GPU. Add --parser stanza, or leave out --gpu.")
        if self.model and Path(self.model).is_dir():
            object.__setattr__(self, "model", str(Path(self.model).resolve()))

    @property
    def language(self) -> Language:
        return LANGUAGES[self.language_code]

    def fingerprint(self) -> str:
        """Changes when the library, or a file of a model folder, does."""
        files = sorted(Path(self.model).rglob("*")) if self.model else []
        stamps = [f"{file.name} {file.stat().st_size} {file.stat().st_mtime_ns}" for file in files if file.is_file()]
        model = f"{self.model} {_installed(self.model)}" if self.model else self.language.spacy_model.sha256
        return f"{self.name}-{digest(PARSE_VERSION, _installed(self.name), model, *stamps)[:12]}"

    def download(self) -> None:
        """Fetch the model before any worker needs it, so that the user sees the progress."""
        if self.name == "stanza":
            from patterns.parsers.stanza_parser import download_models

            download_models(self.model, self.language)
        elif not self.model:
            fetch(self.language.spacy_model)

    def parse(self, texts: Sequence[str]) -> Corpus:
        # Stanza may take a whole block for one sentence, whatever its punctuation.
        blocks = [split_blocks(text, LONGEST_SENTENCE if self.name == "stanza" else LONGEST_BLOCK) for text in texts]
        return restore_offsets(_load(self)([block for own in blocks for block in own]), blocks, texts)


def _installed(distribution: str) -> str:
    try:
        return version(distribution)
    except PackageNotFoundError:
        return ""


@lru_cache(maxsize=1)
def _load(parser: Parser) -> Callable[[list[str]], Corpus]:
    if parser.name == "stanza":
        from patterns.parsers.stanza_parser import StanzaParser

        return StanzaParser(parser.model, parser.gpu, parser.language)
    from patterns.parsers.spacy_parser import SpacyParser

    return SpacyParser(parser.model, parser.language)
