"""Ordinary case for upper-case text, in which a tagger takes most words for names."""

import re

_LOWER = "".join(filter(str.islower, map(chr, range(0x2000))))  # Latin, Greek, Cyrillic and their neighbours
_LOWER_CASE_WORD = re.compile(f"[{_LOWER}]{{2,}}")
_WORD = re.compile(r"[^\W\d_]{2,}")
_NEEDS_A_CAPITAL = re.compile(rf"""(^\W*|[.!?]["')]* \W*|\b(?=i\b))([{_LOWER}])""")
LOWER_CASE_SHARE = 0.1  # Text counts as upper case if under this share of its words are in lower case.
SAMPLE = 300  # characters, enough to clear ordinary text at a glance


def restore_case(block: str) -> str:
    """Sentence case. Names stay in lower case, since the tagger finds most of them without their capitals."""
    if not (_is_upper_case(block[-SAMPLE:]) and _is_upper_case(block)):
        return block
    if 2 * sum(map(str.isupper, block)) < sum(map(str.isalpha, block)):  # A script with no case, and some acronyms.
        return block
    lowered = "".join(letter.lower()[0] for letter in block) if not block.isascii() else block.lower()
    return _NEEDS_A_CAPITAL.sub(lambda match: match[1] + match[2].upper()[0], lowered)


def _is_upper_case(text: str) -> bool:
    n_lower = len(_LOWER_CASE_WORD.findall(text))
    return n_lower < LOWER_CASE_SHARE * len(text.split()) and len(_WORD.findall(text)) > max(
        1, n_lower / LOWER_CASE_SHARE
    )
