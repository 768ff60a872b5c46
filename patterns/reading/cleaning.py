"""What learning should not see: empty and repeated documents."""

import hashlib
from collections.abc import Iterable, Iterator

from patterns.corpus import Document
from patterns.languages import Language
from patterns.languages.plain import plain
from patterns.runtime.progress import log

# Copies of a text differ in their markup, line ends, spacing and letter case.
LOWER_CASE = bytes(range(256)).lower()
SPACES = b" \t\r\n\f\v"


def distinct(documents: Iterable[Document], language: Language) -> Iterator[Document]:
    seen: set[bytes] = set()
    empty = repeated = 0
    for document in documents:
        text = plain(document.text, language).text
        fingerprint = hashlib.sha1(text.encode().translate(LOWER_CASE, SPACES)).digest()
        if not text or text.isspace():
            empty += 1
        elif fingerprint in seen:
            repeated += 1
        else:
            seen.add(fingerprint)
            yield document
    if empty or repeated:
        kinds = " and ".join(f"{count:,} {kind}" for kind, count in (("empty", empty), ("repeated", repeated)) if count)
        log.info(f"Left out {kinds} document{'s' * (empty + repeated > 1)}.")
