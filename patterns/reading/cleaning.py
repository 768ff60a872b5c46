"""What learning should not see: empty and repeated documents. It also notices text that is not English."""

import hashlib
import re
from collections.abc import Iterable, Iterator

from patterns.corpus import Document
from patterns.languages import Language
from patterns.runtime.progress import log

FREQUENT_SHARE = 0.06  # Text with a lower share of the language's frequent words is foreign. English prose has 0.25.
SAMPLE_CHARACTERS = 500  # from the middle of each document
WORDS_TO_JUDGE = 40  # Shorter documents are judged together.
FOREIGN_SHARE = 0.2  # More foreign text than this brings a warning.
JUDGED_IN_FULL, STRIDE = 200, 13  # After the first documents, a sample is enough.
WORD = re.compile(r"[a-z\xdf-\u024f]+|[^\W\d_]{1,5}")
# Copies of a text differ in their line ends, spacing and letter case.
LOWER_CASE = bytes(range(256)).lower()
SPACES = b" \t\r\n\f\v"


def distinct(documents: Iterable[Document], language: Language) -> Iterator[Document]:
    seen: set[bytes] = set()
    empty = repeated = 0
    check = _LanguageCheck(language)
    for document in documents:
        fingerprint = hashlib.sha1(document.text.encode().translate(LOWER_CASE, SPACES)).digest()
        if not document.text or document.text.isspace():
            empty += 1
        elif fingerprint in seen:
            repeated += 1
        else:
            seen.add(fingerprint)
            check.add(document)
            yield document
    if empty or repeated:
        kinds = " and ".join(f"{count:,} {kind}" for kind, count in (("empty", empty), ("repeated", repeated)) if count)
        log.info(f"Left out {kinds} document{'s' * (empty + repeated > 1)}.")
    check.finish()


class _LanguageCheck:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.words: list[str] = []
        self.seen = self.pending = self.total = self.foreign = 0
        self.example = ""

    def add(self, document: Document) -> None:
        self.seen += 1
        if self.seen > JUDGED_IN_FULL and self.seen % STRIDE:
            return
        start = max(0, len(document.text) - SAMPLE_CHARACTERS) // 2
        self.words += WORD.findall(document.text[start : start + SAMPLE_CHARACTERS].lower())
        self.pending += len(document.text) * (STRIDE if self.seen > JUDGED_IN_FULL else 1)
        if len(self.words) >= WORDS_TO_JUDGE:
            self.total += self.pending
            if sum(map(self.language.frequent_words.__contains__, self.words)) < FREQUENT_SHARE * len(self.words):
                self.foreign += self.pending
                self.example = self.example or document.id
            self.words, self.pending = [], 0

    def finish(self) -> None:
        if self.foreign > FOREIGN_SHARE * self.total:
            log.warning(
                "About %d%% of the text does not look like English prose, such as %s. The parser and patterns are for "
                "English, so leave that text out.",
                round(100 * self.foreign / self.total),
                self.example,
            )
