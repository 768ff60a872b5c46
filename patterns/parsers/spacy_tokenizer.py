"""A default model's own tokenizer, quicker to load and to run."""

from collections.abc import Callable
from typing import Any

import spacy
import srsly
from spacy.tokenizer import Tokenizer

# A default model's files hold its whole tokenizer, so building spaCy's usual one first would be wasted.
WITHOUT_TOKENIZER = {"nlp": {"tokenizer": {"@tokenizers": "lexboot.empty"}}}
# Each of the tokenizer's searches, and what it gives when it finds nothing.
SEARCHES = {"prefix_search": None, "suffix_search": None, "url_match": None, "infix_finditer": ()}


@spacy.registry.tokenizers("lexboot.empty")
def _empty_tokenizer() -> Callable[[Any], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab)


def load_tokenizer(nlp: Any) -> None:
    """Into a model that was loaded `WITHOUT_TOKENIZER`."""
    path = nlp.path / "tokenizer"
    nlp.tokenizer.from_disk(path, exclude=["vocab", "exceptions"])
    for name, nothing in SEARCHES.items():
        if search := getattr(nlp.tokenizer, name):
            setattr(nlp.tokenizer, name, _skipping_plain_words(search, nothing))
    nlp.tokenizer.rules = srsly.read_msgpack(path)["exceptions"]  # Last, since any other change compiles them again.


def _skipping_plain_words(search: Callable[[str], Any], nothing: Any) -> Callable[[str], Any]:
    """No default model's patterns match in a run of ASCII letters, which most new words are."""
    return lambda text: nothing if text.isalpha() and text.isascii() else search(text)
