"""Patterns as people write them, such as `kidnapped <dobj>`, matched to the patterns of a text in any inflection."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

from patterns.autoslog.lemmas import lemmas_of
from patterns.parsers import Parser
from patterns.runtime.errors import LexbootError
from patterns.templates import template_of

LONGEST_PATTERN = 8  # words
SLOT = "<>"
WRITTEN_SLOT = re.compile(r"<\s*(?:subj|subject|dobj|obj|object|direct[- ]object|np|x|possessive)\s*>", re.IGNORECASE)
FIXED = {SLOT: SLOT, "'s": "'s", "to": "to"} | dict.fromkeys(("be", "is", "are", "was", "were"), "be")
FIXED |= dict.fromkeys(("have", "has", "had"), "have")
ARTICLES = ("a", "an", "the")
# "attacks on <np>" can be a noun's pattern or a verb's, and only the template tells which.
NOMINAL = {"noun-prep": True, "adjective-prep": True, "active-prep": False}
PREDICATES = ("subject-auxiliary-object", "subject-auxiliary-adjective")

Signature = tuple[bool, tuple[str, ...]]
"""Whether the pattern hangs from a noun or adjective, and its words as lemmas."""


def words_of(pattern: str) -> list[str]:
    """Its words in one spelling. The slot's place shows what kind of slot it is, so its name is dropped."""
    text = re.sub(r"<possessive>(?!\s*['’]s)", "<np>'s", pattern.lower()).replace("’", "'")
    return [FIXED.get(word, word) for word in WRITTEN_SLOT.sub(f" {SLOT} ", text).split() if word not in ARTICLES]


def check_pattern(pattern: str, where: str) -> None:
    words = words_of(pattern)
    if words.count(SLOT) != 1 or not 1 < len(words) <= LONGEST_PATTERN + 1:
        raise LexbootError(
            f"{where}: {pattern[:60]!r} is not a pattern. Write one slot and 1 to {LONGEST_PATTERN} words, as in "
            "'<subj> was killed', 'bombed <dobj>' or 'murder of <np>'."
        )


@dataclass
class PatternMatcher:
    signatures: dict[Signature, list[int]]

    @classmethod
    def of(cls, patterns: Sequence[tuple[str, str]], parser: Parser) -> "PatternMatcher":
        written = [words_of(pattern) for pattern, _ in patterns]
        lemmas = lemmas_of({word for words in written for word in words if word not in FIXED}, parser)
        signatures = defaultdict(list)
        for number, (words, (_, template)) in enumerate(zip(written, patterns, strict=True)):
            is_open = words[-1] == SLOT and len(words) > 2 and words[0] not in FIXED
            for nominal in [NOMINAL[template]] if is_open and template in NOMINAL else (True, False):
                # A passive goes by its participle: "was founded" is not "was found".
                options = [
                    {word} if before == "be" and not nominal else {word, *lemmas[nominal][word]}
                    for before, word in pairwise(["", *words])
                ]
                for reading in product(*options):
                    signatures[nominal, reading].append(number)
        return cls(dict(signatures))

    def match(self, keys: Iterable[str], texts: Iterable[str]) -> dict[int, list[int]]:
        """For those of a text's patterns that were written: which of the written ones they are."""
        wanted = {tuple(word for word in words if word not in FIXED) for _, words in self.signatures}
        matches = {}
        for place, (key, text) in enumerate(zip(keys, texts, strict=True)):
            lemmas = tuple(word for word in key.partition(":")[2].split() if word not in FIXED and word not in ARTICLES)
            if lemmas in wanted:
                rest = iter(lemmas)
                words = tuple(word if word in FIXED else next(rest, "") for word in words_of(text))
                template = template_of(key)
                if numbers := self.signatures.get((NOMINAL.get(template, template in PREDICATES), words)):
                    matches[place] = numbers
        return matches
