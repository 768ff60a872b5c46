"""The spaCy model that a language has by default, and the words that a model knows."""

import json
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


def lemma_lists(model: str | None, language: Language) -> dict[str, list[str]]:
    """The lemmas of each open class that the model's lemmatizer lists, if it has such lists."""
    import spacy
    from spacy.lookups import Lookups

    if model and spacy.util.is_package(model):
        folder = spacy.util.get_package_path(model)
    else:
        folder = Path(model) if model else default_model(language)
    # An installed model keeps its files one folder down.
    found = [*folder.glob("lemmatizer/lookups"), *folder.glob("*/lemmatizer/lookups")]
    table = Lookups().from_disk(found[0]).get_table("lemma_index", {}) if found else {}
    return {tag: sorted(table.get(tag.lower(), ())) for tag in ("NOUN", "ADJ", "VERB", "ADV")} if table else {}


def model_strings(folder: Path) -> list[str]:
    """All the strings of the model in this folder. They are slow to load into spaCy, and few are needed."""
    return list(json.loads((folder / "vocab" / "strings.json").read_bytes()))
