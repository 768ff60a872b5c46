"""A corpus's language, and the documents in another, which the parser would turn into nonsense."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from typing import Any

from patterns.corpus import Document
from patterns.languages import ENGLISH, Language, find_language
from patterns.languages.plain import plain
from patterns.runtime.cache import cache_folder, cached_arrays
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import digest
from patterns.runtime.progress import log

SAMPLE = 600  # characters, from the middle of each document
FEWEST_LETTERS, FEWEST_WORDS = 12, 4  # outside names. Less text than this is never called foreign.
FREQUENT_SHARE = 0.1  # Nor is text with this share of the language's frequent words. English prose has 0.25.
OWN_CHANCE = 0.01  # Nor is text to which the detector gives this chance of being in the language.
NO_VERDICT = ("pcm", "zxx")  # Nigerian Pidgin, for which it takes slang, and "no language".
REFUSED_SHARE = 2 / 3  # of the characters. Less foreign text than this is left out.
# Characters. A corpus is let through as soon as it passes after the first, and refused if it still fails at the second.
FIRST_VERDICT, LAST_VERDICT = 100_000, 5_000_000
NAMES_SHOWN = 5
VOTERS = 30  # Documents. If so many agree on the corpus's language, the rest are not asked.
# The detector takes these for one another. The first of each is what it means by default.
KIN = (("nb", "no", "nn"), ("zh", "yue", "wuu"), ("hr", "bs", "sr"), ("id", "ms"))

_NO_WORD = re.compile(r"[#@]\w+|https?://\S+")
_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0eff])+")  # with the marks of the Indic scripts


def detect_language(documents: Iterable[Document], cached: bool = False) -> Language:
    """The language of most of the text with which the corpus opens. Too little to tell by is taken for English."""
    documents = iter(documents)
    opening = _passages(documents, FIRST_VERDICT, VOTERS)
    path = cache_folder() / "corpora" / f"{digest(*opening)}-languages.npz" if cached else None
    votes = Counter(cached_arrays(path, lambda: _votes(opening)) if path else _votes(opening))
    if len(votes) > 1:
        votes.update(_votes(_passages(documents, LAST_VERDICT - votes.total())))
    language = find_language(max(votes, key=votes.__getitem__, default=ENGLISH.code))
    log.info(f"Reading the text as {language.name}. If it is not, give --language CODE.")
    return language


def _passages(documents: Iterator[Document], characters: int, fewest: int = 0) -> list[str]:
    """The next texts, up to so many characters and documents. Short ones are joined, to give enough to judge by."""
    passages, size = [""], 0
    for number, document in enumerate(documents, 1):
        if len(passages[-1]) >= SAMPLE:
            passages.append("")
        passages[-1] += f"{document.text} "
        size += len(document.text)
        if size >= (characters if number >= fewest else LAST_VERDICT) and len(passages[-1]) >= SAMPLE:
            break
    return passages


def _votes(passages: list[str]) -> dict[str, int]:
    """The characters in each language."""
    votes: Counter[str] = Counter()
    for passage in filter(None, passages):
        votes[foreign_language(passage, ENGLISH) or ENGLISH.code] += len(passage)
    return votes


def marked_foreign(
    documents: Iterable[Document], language: Language, warn: Callable[[str], None], is_chosen: bool
) -> Iterator[tuple[Document, bool]]:
    """Each document, and whether to leave it out. A corpus that is mostly in another language is refused at once.

    If the language `is_chosen` for this very corpus, the detector is overruled instead.
    """
    marked = ((document, foreign_language(document.text, language)) for document in documents)
    held, sizes = [], Counter[str | None]()
    for document, other in marked:
        held.append((document, other))
        sizes[other] += len(document.text)
        passes = sizes[None] >= (1 - REFUSED_SHARE) * sizes.total()
        if sizes.total() >= (FIRST_VERDICT if passes else LAST_VERDICT):
            break
    overruled = None
    if sizes[None] < (1 - REFUSED_SHARE) * sizes.total():
        overruled = next(code for code, _ in sizes.most_common() if code)
        if not is_chosen:
            files = ", ".join(list(dict.fromkeys(d.file for d, other in held if other and d.file))[:NAMES_SHOWN])
            raise LexbootError(
                f"The text{f' of {files}' if files else ''} is in {language_name(overruled)}, and the run is for "
                f"{language.name}. Give {language.name} text, or start a run on this text."
            )
        warn(f"The text looks like {language_name(overruled)}, and is read as {language.name}, as --language says.")

    strays, examples = Counter[str](), list[Document]()
    for document, other in chain(held, marked):
        if is_foreign := other not in (None, overruled):
            strays[other or ""] += 1
            examples += [document][: NAMES_SHOWN - len(examples)]
        yield document, is_foreign
    if count := strays.total():
        names = ", ".join(d.id if d.id.startswith(d.file) else f"{d.id} in {d.file}" for d in examples)
        found = ", ".join(language_name(code) for code, _ in strays.most_common(3))
        warn(
            f"Left out {count:,} document{' that is' if count == 1 else 's that are'} not in {language.name} "
            f"({found}): {names}{' and more' * (count > NAMES_SHOWN)}."
        )


def foreign_language(text: str, language: Language) -> str | None:
    """The code of the text's language, if that is clearly another."""
    start = max(0, len(text) - SAMPLE) // 2
    middle = text[start : start + SAMPLE]
    if (
        _is_plainly_in(middle, language)
        or _is_plainly_in(text[:FIRST_VERDICT], language)
        or not _other(middle, language)
    ):
        return None
    # The middle may be only a quotation, a table or a script, so the verdict comes from all of it.
    return _other(plain(text, language).text[:FIRST_VERDICT], language)


def _is_plainly_in(text: str, language: Language) -> bool:
    """A first look, which settles most documents without loading the detector."""
    pieces = text.lower().split()
    return sum(map(language.frequent_words.__contains__, pieces)) >= FREQUENT_SHARE * len(pieces)


def _other(text: str, language: Language) -> str | None:
    words = _WORD.findall(_NO_WORD.sub(" ", text))
    # Names are foreign in any language, so the text must look foreign both with them and without.
    common = [word for word in words if not word.istitle()]
    if any(_is_plainly_in(" ".join(sample), language) for sample in (words, common)):
        return None
    if sum(map(len, common)) < FEWEST_LETTERS or (len(common) < FEWEST_WORDS and "".join(common).isascii()):
        return None
    own = _kin(language.code)
    for sample in (common, words):
        chances = dict(_detector().rank(" ".join(sample)))
        if chances.keys().isdisjoint(own) or sum(chances.get(code, 0) for code in (*own, *NO_VERDICT)) >= OWN_CHANCE:
            return None
    return _kin(next(iter(chances)))[0]


def _kin(code: str) -> tuple[str, ...]:
    return next((codes for codes in KIN if code in codes), (code,))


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
