"""Which line breaks end a sentence. Those of wrapped prose do not; those after a title, a tweet or a turn do."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from patterns.languages import Language

WIDEST_WRAP = 200  # Characters. Longer lines are paragraphs.
USUAL_WRAP = range(50, 101)  # At other widths, even line lengths are no sign of wrapping unless the words run on too.
FULL = 0.7  # A line is full if the next word would pass this share of the width. Proportional type varies so much.
BRIMFUL = 0.97  # The same for text that was wrapped by counting characters.
MOSTLY = 0.6  # The share of full lines in wrapped text. Titles and the ends of paragraphs are the rest.
RUNNING_ON = 0.4  # The share of lines that plainly run on: about 0.8 in prose, and under 0.2 in a list of tweets.
DANGLING = 0.1  # The share of lines that end in "the", "of" and the like: about 0.2 in prose, and 0 in a list.
DOUBLED = 1.5  # A line this many times the median length is not of the wrapping's own making.
LISTED = 0.3  # The share of lines with a speaker, bullet or number in a list. Prose has a few by chance.
NEARLY_ALL = 0.9  # The share of brimful lines in such text. Some others run on by chance.
ENOUGH_LINES = 5  # to tell that a text was wrapped by counting

_BLANK_LINE = re.compile(r"(?>\r\n|\n|\r)[^\S\r\n]*[\r\n]|[\f\u2029]")
_STOP = re.compile(r"""[.!?…\]]["'”’)]*\Z""")
_ABBREVIATION = re.compile(r"\W*(?:[A-Z]\.)+")
# A speaker, a header's name, a bullet, a number or a time.
_ITEM = re.compile(r"(?:[A-Z][\w.'’-]*(?: [A-Z\d][\w.'’-]*){0,2}:|[-–*•·▪◦]|\d{1,2}[.)]|\[?\d\d?:\d\d[:\d]*\]?)\s")


class _Break(NamedTuple):
    reach: int
    """The line's length with the next word added."""
    stopped: bool
    dangling: bool
    """The line ends in a word that cannot end a sentence."""
    lower: bool
    """The next line starts in lower case."""
    opens: bool
    """The next line starts as only a sentence does."""
    item: bool
    """The next line starts with a speaker or a bullet, or is a heading in capitals."""


class _Wrap(NamedTuple):
    width: int
    counted: bool = False


def split_paragraphs(text: str, language: Language) -> Iterator[str]:
    """The stretches that no sentence crosses, with their white space as it was."""
    paragraphs = [[line for line in part.splitlines() if line.strip()] for part in _BLANK_LINE.split(text)]
    breaks = [[_describe(*pair, language) for pair in pairwise(lines)] for lines in paragraphs]
    long = [lines for lines in paragraphs if len(lines) > 1]
    is_prose = 2 * sum(_is_stopped(lines[-1]) for lines in long) > len(long)
    usual = _wrap([one for own in breaks for one in own], long, is_prose)
    for lines, own in zip(paragraphs, breaks, strict=True):
        start = 0
        if own:
            is_prose = _is_stopped(lines[-1])
            wrap = usual or _wrap(own, [lines], is_prose)
            is_list = sum(bool(_ITEM.match(line.lstrip())) for line in lines) > max(1, LISTED * len(lines))
            # Ragged prose, such as subtitles or verse, shows only by its letter case.
            ragged = is_prose and not lines[0].lstrip()[0].islower() and _runs_on([b for b in own if not b.stopped])
            for number, one in enumerate(own, 1):
                if not _continues(one, wrap, is_list, ragged):
                    yield " ".join(lines[start:number])
                    start = number
        yield " ".join(lines[start:])


def _is_stopped(line: str) -> bool:
    return bool(_STOP.search(line.rstrip()[-8:]))


def _describe(line: str, following: str, language: Language) -> _Break:
    last, (first, second, *_) = line.rsplit(None, 1)[-1], [*following.split(None, 2), ""]
    word = last.lower() if line.isupper() else last
    dangling = word in language.unfinished_words or last.lower() in language.titles
    stopped = _is_stopped(line) and not dangling
    lower = first.lstrip("\"'“‘([")[:1].islower() and not first.startswith(("http", "www."))
    if _ABBREVIATION.fullmatch(last):
        stopped, dangling = False, lower or len(last) == 2
    opens = first.istitle() and first.lower() in language.sentence_openers and second.islower() and last[-1].isalnum()
    reach = len(line.rstrip()) + 1 + len(first)
    item = bool(_ITEM.match(following.lstrip())) or (following.isupper() and bool(second) and not line.isupper())
    return _Break(reach, stopped, dangling, lower, opens, item)


def _runs_on(breaks: Sequence[_Break]) -> bool:
    return sum(one.lower or one.dangling for one in breaks) > RUNNING_ON * len(breaks)


def _wrap(breaks: Sequence[_Break], paragraphs: Sequence[Sequence[str]], is_prose: bool) -> _Wrap | None:
    """How these lines were wrapped, if they were."""
    unstopped = [one for one in breaks if not one.stopped]
    if 2 * len(unstopped) < len(breaks) or not breaks:
        return None
    lengths = sorted(len(line.rstrip()) for lines in paragraphs for line in lines)
    if len(breaks) >= ENOUGH_LINES:  # Mending a broken word has made one line of two.
        lengths = [length for length in lengths if length < DOUBLED * lengths[len(lengths) // 2]]
    width = lengths[len(lengths) * 9 // 10]  # Not the longest, which may be a web address.
    if width > WIDEST_WRAP or sum(one.reach > FULL * width for one in unstopped) < MOSTLY * len(unstopped):
        return None
    running = [one for one in unstopped if one.lower or one.dangling]
    if len(running) >= ENOUGH_LINES and sum(one.reach > BRIMFUL * width for one in running) > NEARLY_ALL * len(running):
        return _Wrap(width, counted=any(one.lower for one in running))
    # Where every line starts in lower case, that is no sign of running on.
    has_capitals = any(not lines[0].lstrip()[0].islower() for lines in paragraphs)
    is_caseless = not has_capitals or all(lines[0].isupper() for lines in paragraphs)
    if (has_capitals and _runs_on(unstopped)) or sum(one.dangling for one in unstopped) > DANGLING * len(unstopped):
        return _Wrap(width)
    return _Wrap(width) if is_prose and width in USUAL_WRAP and (len(unstopped) < ENOUGH_LINES or is_caseless) else None


def _continues(one: _Break, wrap: _Wrap | None, is_list: bool, ragged: bool) -> bool:
    if one.item and (is_list or one.stopped):
        return False
    if one.dangling or (one.lower and (wrap or (ragged and not one.stopped))):
        return True
    if not wrap or one.opens:
        return False
    # Where characters were counted, a line ends its paragraph if the next word would have fitted.
    return one.reach > (wrap.width if wrap.counted else FULL * wrap.width)
