"""One record for each language. To add a language, write its record beside `english` and list it here."""

from patterns.languages.english import ENGLISH
from patterns.languages.record import Language

__all__ = ["ENGLISH", "LANGUAGES", "Language"]

LANGUAGES = {language.code: language for language in (ENGLISH,)}
