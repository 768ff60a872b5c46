"""The spaCy model that a language has by default."""

from pathlib import Path

from patterns.languages import Language
from patterns.runtime.downloads import fetch
from patterns.runtime.errors import LexbootError, import_extra

# The modules that split text with no spaces into words, and the extra that installs them.
SEGMENTERS = {"zh": (("spacy_pkuseg",), "chinese"), "ja": (("sudachipy", "sudachidict_core"), "japanese")}


def default_model(language: Language) -> Path:
    if not language.spacy_model:
        raise LexbootError(
            f"lexboot has no spaCy model for {language.name}. Give one with --model, use --parser stanza, or give the "
            "text parsed, as CoNLL-U."
        )
    modules, extra = SEGMENTERS.get(language.code, ((), ""))
    for module in modules:
        import_extra(module, extra, f"Parsing {language.name}")
    return fetch(language.spacy_model)
