"""JSON Lines for spaCy's rulers and Matcher: the label is the category, and the id is the strength."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from bootstrap.lexicon.entry import STRENGTHS, Entry, TermWord
from patterns.runtime.errors import LexbootError


def read_spacy(text: str, path: Path) -> list[Entry]:
    entries = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if line.strip():
            try:
                rule = json.loads(line)
                strength = rule.get("id") if rule.get("id") in STRENGTHS else None
                entries.append(Entry.of_words(_words(rule["pattern"]), rule["label"].strip(), strength))
            except (ValueError, LookupError, TypeError, AttributeError) as error:
                raise LexbootError(
                    f"{path}, line {number}: write one JSON rule a line, with a label and a pattern whose tokens have "
                    "only a LEMMA, LOWER, TEXT or ORTH, and a POS."
                ) from error
    # What `_inflections` writes for one term is read back as one.
    terms: dict[Entry, Entry] = {}
    for entry in entries:
        whole = replace(entry, match="lemma")
        parts = [Entry.of_words(words, entry.category, entry.strength) for words in _inflections(whole)]
        terms |= dict.fromkeys(parts, whole) if entry == parts[-1] else {}
    return [terms.get(entry, entry) for entry in entries]


def _words(pattern: str | list[dict[str, Any]]) -> tuple[TermWord, ...]:
    words: list[TermWord] = []
    for token in [{"LOWER": word} for word in pattern.split()] if isinstance(pattern, str) else pattern:
        values = {key.upper(): value["IN"][0] if isinstance(value, dict) else value for key, value in token.items()}
        pos = values.pop("POS", None)
        ((attribute, text),) = values.items()
        if attribute not in ("LEMMA", "LOWER", "TEXT", "ORTH") or _alternatives(token, attribute) > {text.lower()}:
            raise ValueError(attribute)
        if words and (re.search(r"\w-$", words[-1].text) or re.fullmatch(r"-|n't|'\w{1,2}", text)):
            text = words.pop().text + text
        words.append(TermWord(text, pos, "lemma" if attribute == "LEMMA" else "spelling"))
    if not words:
        raise ValueError(pattern)
    return tuple(words)


def _alternatives(token: dict[str, Any], attribute: str) -> set[str]:
    value = token.get(attribute) or token[attribute.lower()]
    return {text.lower() for text in (value["IN"] if isinstance(value, dict) else [value])}


def format_spacy(entries: Iterable[Entry]) -> str:
    lines = []
    for entry in entries:
        for words in _inflections(entry):
            rule = {"label": entry.category, "pattern": [_token(piece) for word in words for piece in word.pieces()]}
            lines.append(json.dumps(rule | ({"id": entry.strength} if entry.strength else {})) + "\n")
    return "".join(lines)


def _inflections(entry: Entry) -> list[tuple[TermWord, ...]]:
    """A term inflects at its first or its last word, and the others are as written: no lemma is "biggest"."""
    words = entry.words
    if len(words) == 1 or entry.match != "lemma":
        return [words]
    spelled = [word._replace(match="spelling") for word in words]
    first, last = (words[0], *spelled[1:]), (*spelled[:-1], words[-1])
    return [first] if entry.pos == "VERB" else [last, first]


def _token(word: TermWord) -> dict[str, Any]:
    # spaCy compares lemmas by case, and leaves the capitals on those of names.
    spellings = dict.fromkeys((word.text, word.text.lower(), word.text.title(), word.text.upper()))
    cases = [case for case in spellings if case.lower() == word.text.lower()]
    token: dict[str, Any] = {"LEMMA": {"IN": cases}} if word.match == "lemma" else {"LOWER": word.text.lower()}
    return token | ({"POS": {"IN": list(word.tags)}} if word.pos else {})
