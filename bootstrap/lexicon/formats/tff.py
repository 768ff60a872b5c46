"""The `key=value` lines of MPQA and OpinionFinder."""

import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from bootstrap.lexicon.entry import Entry, TermWord
from patterns.runtime.errors import LexbootError

NAMES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adverb", "PRON": "pronoun", "AUX": "modal"}
NAMES |= {"ADP": "IN", "DET": "DT", "CCONJ": "CC"}
TAGS = {name.lower(): tag for tag, name in NAMES.items()} | {"adv": "ADV", "adjective": "ADJ"}
PAIR = re.compile(r"(\w+) ?=(\S*)")
TYPE_LIST = re.compile(r"^\s*#\s*(strong|weak)subj\s*=(.*)", re.MULTILINE | re.IGNORECASE)


def read_tff(text: str, path: Path) -> list[Entry]:
    """A header's `strongsubj=` and `weaksubj=` lists outrank what the name of a type suggests."""
    strengths = {"strongsubj": "strong", "weaksubj": "weak"}
    for strength, types in TYPE_LIST.findall(text):
        strengths |= dict.fromkeys(types.lower().replace(",", " ").split(), strength.lower())
    entries = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        fields = {key.lower(): value for key, value in reversed(PAIR.findall(line))}
        words: list[TermWord] = []
        while word := fields.get(f"word{(n := len(words) + 1)}"):  # `len` can be wrong.
            stemmed = fields.get(f"stemmed{n}", "").lower() in ("y", "yes", "1", "true")
            words.append(
                TermWord(word, TAGS.get(fields.get(f"pos{n}", "").lower()), "lemma" if stemmed else "spelling")
            )
        if not words:
            raise LexbootError(f"{path}, line {number}: a clue needs word1=. Add it, or put # before the line.")
        kind = fields.get("type", "")
        strength = strengths.get(kind.lower())
        category = unquote(fields.get("category", "")) or ("subjective" if strength else kind or path.stem)
        entries.append(Entry.of_words(words, category, strength))
    return entries


def format_tff(entries: Iterable[Entry]) -> str:
    lines = []
    for entry in entries:
        category = "%20".join(entry.category.replace("%", "%25").split())
        fields = [
            f"type={f'{entry.strength}subj' if entry.strength else category}",
            f"len={len(entry.words)}",
        ]
        for n, word in enumerate(entry.words, 1):
            pos = "noun" if word.pos == "PROPN" else NAMES.get(word.pos or "", "anypos")
            fields += [f"word{n}={word.text}", f"pos{n}={pos}", f"stemmed{n}={'y' if word.match == 'lemma' else 'n'}"]
        lines.append(" ".join([*fields, f"category={category}\n"]))
    return "".join(lines)
