"""Written patterns in languages whose words move about, and the choice of a matcher."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations, product

from patterns.autoslog.lemmas import lemmas_of
from patterns.autoslog.typed_patterns import WRITTEN_SLOT, PatternMatcher
from patterns.languages import Language
from patterns.parsers import Parser
from patterns.templates import TEMPLATES

PASSIVE = "<passive>"


@dataclass
class AnyOrderMatcher:
    """A pattern is its kind of slot, its voice and its set of lemmas."""

    signatures: dict[tuple[str, frozenset[str]], list[tuple[int, str]]]
    """The number and the template of each written pattern that may be read so."""

    @classmethod
    def of(cls, patterns: Sequence[tuple[str, str]], parser: Parser) -> "AnyOrderMatcher":
        language = parser.language
        written = [_words(pattern, language) for pattern, _ in patterns]
        lemmas = lemmas_of({form for words in written for forms in words for form in forms}, parser)[False]

        signatures = defaultdict(list)
        for number, (words, (pattern, template)) in enumerate(zip(written, patterns, strict=True)):
            named = WRITTEN_SLOT.findall(pattern.lower())[0]
            slot = "<subj>" if "subj" in named else "<dobj>" if "obj" in named else "<np>"
            choices = [{own for form in forms for own in _readings(form, lemmas[form], language)} for forms in words]
            for reading in product(*choices):
                own = frozenset(reading) - {""}
                signatures[slot, own].append((number, template))
                for particle, verb in permutations(own if language.joins_words else (), 2):
                    signatures[slot, own - {particle, verb} | {particle + verb}].append((number, template))
        return cls(dict(signatures))

    def match(self, keys: Iterable[str], texts: Iterable[str]) -> dict[int, list[int]]:
        matches = {}
        for place, key in enumerate(keys):
            template, _, lemmas = key.partition(":")
            example = TEMPLATES[template].split()
            slot = next(word for word in example if word.startswith("<")).removesuffix("'s")
            is_passive = "was" in example or template == "subject-auxiliary-adjective"
            found = self.signatures.get((slot, frozenset([*lemmas.split(), *[PASSIVE] * is_passive])), ())
            if numbers := [number for number, wanted in found if wanted == template or wanted not in TEMPLATES]:
                matches[place] = list(dict.fromkeys(numbers))
        return matches


def _words(pattern: str, language: Language) -> list[list[str]]:
    """The forms that each written word may have. An elided one, as in "s'appelle", may have lost any vowel."""
    text = WRITTEN_SLOT.sub(" ", pattern.lower().replace("’", "'"))
    words = (text.replace("'", "' ") if language.elides else text).split()
    return [[word, *(word[:-1] + vowel for vowel in "aeio" if word.endswith("'"))] for word in words]


def _readings(word: str, lemmas: set[str], language: Language) -> set[str]:
    """What a written word may stand for in a pattern's key, where the empty string is nothing."""
    own = {word, *lemmas}
    if word in language.reflexives:
        return {language.reflexives[0], PASSIVE}
    if own & {language.be, *language.auxiliaries}:
        return own | {PASSIVE}
    is_optional = own & {language.have, *language.articles, *language.infinitive_markers}
    return own | {""} if is_optional else own


Matcher = PatternMatcher | AnyOrderMatcher


def matcher_of(patterns: Sequence[tuple[str, str]], parser: Parser) -> Matcher:
    """From (pattern, template) pairs. A template may be empty."""
    return (PatternMatcher if parser.language.published_patterns else AnyOrderMatcher).of(patterns, parser)
