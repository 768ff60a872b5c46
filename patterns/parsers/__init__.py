"""Parsers, each of which turns blocks of text into a Universal Dependencies corpus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from patterns.corpus import Corpus
from patterns.languages import ENGLISH, Language, find_language
from patterns.parsers.blocks import LONGEST_BLOCK, LONGEST_SENTENCE, restore_offsets, split_blocks
from patterns.parsers.models import default_model, lemma_lists
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import digest
from patterns.runtime.imports import import_spacy
from patterns.runtime.places import found_path, stored_path

PARSE_VERSION = "4"  # Raise it whenever the same text would parse differently: shards retire, and models go stale.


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
        object.__setattr__(self, "language_code", self.language.code)
        if self.gpu and self.name != "stanza":
            raise LexbootError("Only Stanza parses on a GPU. Add --parser stanza, or leave out --gpu.")
        if self.model and Path(self.model).is_dir():
            object.__setattr__(self, "model", str(Path(self.model).resolve()))

    @property
    def language(self) -> Language:
        return find_language(self.language_code)

    def stored(self, beside: Path | None = None) -> "Parser":
        """Without what belongs to this machine: its GPU, and the whole path of a model's folder."""
        is_folder = self.model and Path(self.model).is_dir()
        return replace(self, gpu=False, model=stored_path(Path(self.model or ""), beside) if is_folder else self.model)

    def restored(self, beside: Path, gpu: bool = False) -> "Parser":
        model = str(found_path(self.model, beside)) if self.model and "#" in self.model else self.model
        return replace(self, model=model, gpu=gpu and self.name == "stanza")

    def fingerprint(self) -> str:
        """Changes when the library, or a file of a model folder, does."""
        files = sorted(Path(self.model).rglob("*")) if self.model else []
        stamps = [f"{file.name} {file.stat().st_size} {file.stat().st_mtime_ns}" for file in files if file.is_file()]
        default = self.language.spacy_model
        model = f"{self.model} {_installed(self.model)}" if self.model else default.sha256 if default else ""
        parts = (PARSE_VERSION, _installed(self.name), self.language_code, model, *stamps)
        return f"{self.name}-{digest(*parts)[:12]}"

    def download(self) -> None:
        """Fetch the model before any worker needs it, so that the user sees the progress."""
        if self.name == "stanza":
            from patterns.parsers.stanza_parser import download_models

            download_models(self.model, self.language)
        elif not self.model:
            default_model(self.language)

    def lemmas(self) -> dict[str, list[str]]:
        """The lemmas that the model lists for each part of speech. Empty if it has no such lists."""
        if not self.model:
            if not self.language.spacy_model:
                return {}
            import_spacy()
        if self.name == "spacy":
            return lemma_lists(self.model, self.language)
        # Stanza has none, and borrows the default model's unless a folder says that nothing is to be fetched.
        return {} if self.model and Path(self.model).is_dir() else lemma_lists(None, self.language)

    def parse(self, texts: Sequence[str]) -> Corpus:
        # Stanza may take a whole block for one sentence, and the Japanese tokenizer refuses a long one.
        longest = LONGEST_BLOCK if self.name == "spacy" and self.language.has_spaces else LONGEST_SENTENCE
        blocks = [split_blocks(text, longest, self.language) for text in texts]
        return restore_offsets(_load(self)([block for own in blocks for block in own]), blocks, texts, self.language)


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
    if not parser.model:
        import_spacy()
    from patterns.parsers.spacy_parser import SpacyParser

    return SpacyParser(parser.model, parser.language, parser.fingerprint())
