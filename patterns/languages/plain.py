"""Text as a reader sees it, without markup or typesetting, and the way back to the original's offsets."""

import html
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from html.entities import html5

import numpy as np

from patterns.corpus import Ints, ranges
from patterns.languages.record import Language

BLOCK_TAGS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt figcaption figure footer form h1 h2 h3
    h4 h5 h6 head header headline hr html li main nav ol p pre section summary table tbody td text tfoot th thead title
    tr ul""".split()  # noqa: SIM905
)
INLINE_TAGS = frozenset("a b br cite code em font i img mark s small span strong sub sup u wbr".split())  # noqa: SIM905

_ATTRIBUTE = r"""\s+[\w:.-]+(?:\s*=\s*(?:"[^"]{0,5000}"|'[^']{0,5000}'|[^\s<>]+))?"""
# No pattern reads past the next opening of its own kind, so unclosed ones cost no more than closed ones.
# Groups are atomic and not possessive, which Python 3.11.2 matches wrongly.
_TAG = re.compile(
    rf"""<(?: !--(?:(?!<!--).)*?--> | (?P<code>script|style)\b(?:(?!<(?P=code)).)*?</(?P=code)\s*>
            | [!?](?:doctype|xml)[^<>]*> | br\s*/?>[ \t]*\r?\n?
            | (?P<closing>/)?(?P<name>(?!https?:)[a-z][\w:-]*)(?P<attributes>(?>(?:{_ATTRIBUTE})*))
              \s*(?P<empty>/)?> )""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # as in text that was copied from a terminal
_CLOSING_TAG = re.compile(r"</([\w:-]+)")
_HTML_PARAGRAPH = re.compile(r"<(p|li|h\d)[ >](?>(?:(?!</?\1[ >]).)*)</\1>", re.IGNORECASE | re.DOTALL)
_LONE_BREAK = re.compile(r"(?<![-\xad\r\n])\r?\n(?![\r\n])")
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w{2,31};)")
# Invisible marks; then accents typed apart, ligatures, odd hyphens, and full-width and "bold" letters.
_INVISIBLE = "\xad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_RESPELLED = "\u0300-\u036f\ufb00-\ufb06\u2010\u2011\uff10-\uff19\uff21-\uff3a\uff41-\uff5a\U0001d400-\U0001d7ff"
_HAS_TYPESETTING = re.compile(f"[{_INVISIBLE}\u200d{_RESPELLED}]").search
_TYPESETTING = re.compile(
    rf"(?P<unseen>(?<=\w)\xad[ \t]*(?:\r\n?|\n)[ \t]*(?=\w)|[{_INVISIBLE}]|(?<=\w)\u200d)"
    rf"|\w[\u0300-\u036f]+|[{_RESPELLED}]"
)
_LINE_END_HYPHEN = re.compile(r"-(?<=\w-)[ \t]*(?:\r\n?|\n)[ \t]*(?=(\w[\w-]*))")
_LAST_WORD = re.compile(r"[\w-]*\Z")
_ASCII = bytes(range(128))
_WORD = re.compile(r"\w+(?:-\w+)*")
RARE_HYPHENS = 0.04  # Typesetters break a word on a tenth of the lines or more. Compounds alone give a hundredth.
SHORTEST_PART = 4  # Letters. Less is more likely a syllable than half of a compound.
LONGEST_WORD = 40  # characters that are searched before a hyphen


@dataclass(frozen=True)
class Plain:
    text: str
    starts: Ints | None = None
    """Where each character starts in the original, as `ends` is where it ends. None if nothing has moved."""
    ends: Ints | None = None

    def original(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """The original's offsets for spans of this text."""
        return (start, end) if self.starts is None or self.ends is None else (self.starts[start], self.ends[end - 1])

    def place_of(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """This text's offsets for spans of the original."""
        if self.starts is None or self.ends is None:
            return start, end
        return np.searchsorted(self.starts, start), np.searchsorted(self.ends, end, "right")

    def replaced(self, pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str]) -> "Plain":
        """Each character of a replacement stands for the whole of what it replaces."""
        pieces, bounds = [], [0]
        for match in pattern.finditer(self.text):
            if (new := replacement(match)) != match[0]:
                pieces += [self.text[bounds[-1] : match.start()], new]
                bounds += match.span()
        if not pieces:
            return self
        pieces.append(self.text[bounds[-1] :])
        edges, lengths = np.array([*bounds, len(self.text)]), np.array([len(piece) for piece in pieces])
        piece = np.repeat(np.arange(len(pieces)), lengths)
        kept, is_new = ranges(edges[:-1], lengths), piece % 2 == 1
        spans = np.where(is_new, edges[piece], kept), np.where(is_new, edges[piece + 1], kept + 1)
        return Plain("".join(pieces), *self.original(*spans))


def plain(text: str, language: Language) -> Plain:
    result = _without_tags(Plain(text))
    if "&" in text and (decoded := result.replaced(_ENTITY, _character)) is not result:
        result = _without_tags(decoded)  # Feeds escape their tags.
    if "\x1b" in text:
        result = result.replaced(COLOUR_CODE, lambda _: "")
    if not result.text.isascii() and _HAS_TYPESETTING(_beyond_ascii(result.text)):
        result = result.replaced(_TYPESETTING, _letters)
    if broken := list(_LINE_END_HYPHEN.finditer(result.text)):
        words = set(_WORD.findall(result.text.lower()))
        is_typeset = any((_before(match) + match[1]).lower() in words for match in broken)
        is_rare = not is_typeset and len(broken) < RARE_HYPHENS * len(result.text.splitlines())
        result = result.replaced(_LINE_END_HYPHEN, lambda match: _hyphen(match, words, is_rare, language))
    return result


def readable(text: str, language: Language) -> str:
    """On one line, to be shown or given to an encoder."""
    return " ".join(plain(text, language).text.split())


def readable_pieces(before: str, match: str, after: str, language: Language) -> tuple[str, str, str]:
    """As `readable`, but a space beside the match is kept."""
    return readable(f"{before}|", language)[:-1], readable(match, language), readable(f"|{after}", language)[1:]


def has_space(gap: str) -> bool:
    """Whether a reader sees a space in what lies between two tokens."""
    return gap == " " or (bool(gap) and any(map(str.isspace, html.unescape(_without_tags(Plain(gap)).text))))


def _beyond_ascii(text: str) -> str:
    """Dropping bytes is several times faster than searching them."""
    return text.encode(errors="ignore").translate(None, _ASCII).decode()


def _without_tags(source: Plain) -> Plain:
    if "<" not in source.text:
        return source
    closed = set(_CLOSING_TAG.findall(source.text.lower()))

    def layout(match: re.Match[str]) -> str:
        name = (match["name"] or "br" * (match[0][1:3].lower() == "br")).lower()
        if match["name"] and not (match["closing"] or match["empty"] or "=" in match["attributes"]):
            is_known = name in BLOCK_TAGS or name in INLINE_TAGS
            if name not in closed and (match["attributes"] or not is_known):  # "x <b and y> z", "<sigh>"
                return match[0]
        return "\n" if name == "br" else "\n\n" if name in BLOCK_TAGS else ""

    # Within an HTML paragraph, a line break is only a space.
    text = _HTML_PARAGRAPH.sub(lambda own: _LONE_BREAK.sub(lambda end: " " * len(end[0]), own[0]), source.text)
    return Plain(text, source.starts, source.ends).replaced(_TAG, layout)


def _character(match: re.Match[str]) -> str:
    # Only whole names: the library would also read the start of "&notes;".
    return html.unescape(f"&{match[1]}") if match[1][0] == "#" else html5.get(match[1], match[0])


def _letters(match: re.Match[str]) -> str:
    return "" if match["unseen"] else unicodedata.normalize("NFKC", match[0]).replace("\u2010", "-")


def _before(hyphen: re.Match[str]) -> str:
    return str(_LAST_WORD.findall(hyphen.string[max(0, hyphen.start() - LONGEST_WORD) : hyphen.start()])[0])


def _hyphen(match: re.Match[str], words: set[str], is_rare: bool, language: Language) -> str:
    """What is left of a hyphen at a line's end. The text's own spelling elsewhere is the best guide."""
    before = _before(match)
    head, tail = before.rpartition("-")[2].lower(), match[1].partition("-")[0].lower()
    if f"{before}-{match[1]}".lower() in words:
        return "-"
    if head + tail in words and head.isalpha():
        return ""
    if match[1].lower() in language.conjunctions and head in language.compound_starts:  # "pre- and post-war"
        return match[0]
    is_compound = (
        not (head + tail).isalpha()
        or len(head) == 1
        or (is_rare and min(len(head), len(tail)) >= SHORTEST_PART)
        or (match[1][0].isupper() and not (before + match[1]).isupper())
        or head in language.compound_starts
        or tail in language.compound_ends
        or ("-" in before + match[1] and not language.frequent_words.isdisjoint((head, tail)))  # "state-of-the-art"
    )
    return "-" if is_compound else ""
