"""Text in another language, which the parser would turn into nonsense without a sign of trouble."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from patterns.corpus import Document
from patterns.languages import Language
from patterns.languages.plain import plain
from patterns.runtime.errors import LexbootError

SAMPLE = 600  # characters, from the middle of each document
FEWEST_LETTERS, FEWEST_WORDS = 12, 4  # outside names. Less text than this is never called foreign.
FREQUENT_SHARE = 0.1  # Nor is text with this share of the language's frequent words. English prose has 0.25.
OWN_CHANCE = 0.01  # Nor is text to which the detector gives this chance of being in the language.
NO_VERDICT = ("pcm", "zxx")  # Nigerian Pidgin, for which it takes slang, and "no language".
REFUSED_SHARE = 2 / 3  # of the characters. Less foreign text than this brings only a warning.
# Characters. A corpus is let through as soon as it passes after the first, and refused if it still fails at the second.
FIRST_VERDICT, LAST_VERDICT = 100_000, 5_000_000
NAMES_SHOWN = 5

_NO_WORD = re.compile(r"[#@]\w+|https?://\S+")
_WORD = re.compile(r"[^\W\d_]+")


def in_language(documents: Iterable[Document], language: Language, warn: Callable[[str], None]) -> Iterator[Document]:
    """Every document, unless the corpus is in another language: that is refused before any is given out."""
    held: list[Document] | None = []
    languages: Counter[str] = Counter()
    examples: list[Document] = []
    count = total = 0
    for document in documents:
        total += len(document.text)
        if other := foreign_language(document.text, language):
            languages[other] += len(document.text)
            count += 1
            examples += [document][: NAMES_SHOWN - len(examples)]
        if held is None:
            yield document
            continue
        held.append(document)
        if total >= FIRST_VERDICT and languages.total() <= REFUSED_SHARE * total:
            yield from held
            held = None
        elif total >= LAST_VERDICT:
            break
    found = [language_name(code) for code, _ in languages.most_common(3)]
    if held and languages.total() > REFUSED_SHARE * total:
        files = ", ".join(dict.fromkeys(document.file for document in examples if document.file))
        raise LexbootError(
            f"The text{f' of {files}' if files else ''} is in {found[0]}, and the parser and "
            f"models are for {language.name}. Give {language.name} text, or translate it first."
        )
    yield from held or ()
    if count:
        names = ", ".join(d.id if d.id.startswith(d.file) else f"{d.id} in {d.file}" for d in examples)
        warn(
            f"{count:,} document{' is' if count == 1 else 's are'} not in {language.name} ({', '.join(found)}): {names}"
            f"{' and more' * (count > NAMES_SHOWN)}. Results for such text mean nothing, so leave it out."
        )


def foreign_language(text: str, language: Language) -> str | None:
    """The code of the text's language, if that is clearly another."""
    start = max(0, len(text) - SAMPLE) // 2
    if not _other(text[start : start + SAMPLE], language):
        return None
    # The middle may be only a quotation, a table or a script, so the verdict comes from all of it.
    return _other(plain(text, language).text[:FIRST_VERDICT], language)


def _other(text: str, language: Language) -> str | None:
    words = _WORD.findall(_NO_WORD.sub(" ", text))
    if sum(word.lower() in language.frequent_words for word in words) >= FREQUENT_SHARE * len(words):
        return None
    # Names are foreign in any language, so the text must look foreign both with them and without.
    common = [word for word in words if not word.istitle()]
    if sum(map(len, common)) < FEWEST_LETTERS or (len(common) < FEWEST_WORDS and "".join(common).isascii()):
        return None
    for sample in (common, words):
        chances = dict(_detector().rank(" ".join(sample)))
        if sum(chances.get(code, 0) for code in (language.code, *NO_VERDICT)) >= OWN_CHANCE:
            return None
    return str(next(iter(chances)))


@cache
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # Its model takes half a second to load.

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def language_name(code: str) -> str:
    from spacy.util import get_lang_class

    try:
        return str(get_lang_class(code).__name__)
    except ImportError:
        return f"the language {code!r}"
