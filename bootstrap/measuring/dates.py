"""Dates as people's tables have them, and the year, month, week or day that each falls in."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from patterns.runtime.errors import LexbootError

PERIODS = {"year": "%Y", "month": "%Y-%m", "week": "%G-W%V", "day": "%Y-%m-%d"}
YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
EPOCH = re.compile(r"(\d{9,10})(?:\d{3}|\.\d*)?")


class Undecided(NamedTuple):
    """A date such as 3/4/2020. The rest of its column has to tell which number is the month."""

    first: int
    second: int
    year: int


def period_of(value: Any, period: str, column: str) -> str | Undecided:
    text = str(value).strip()
    if parts := YEAR_LAST.match(text):
        year = datetime.strptime(parts[4], "%Y" if len(parts[4]) == 4 else "%y").year
        written = Undecided(int(parts[1]), int(parts[3]), year)
        return decided(written, True, period, column) if parts[2] == "." else written
    with suppress(ValueError, OverflowError):
        return _parsed(text, period).strftime(PERIODS[period])
    raise LexbootError(f"The column {column!r} has {text[:40]!r}, which names no {period}. Write dates as 2024-03-31.")


def _parsed(text: str, period: str) -> date:
    if seconds := EPOCH.fullmatch(text):
        return datetime.fromtimestamp(int(seconds[1]), UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    from dateutil.parser import parse

    # What a text leaves out comes from the default, so two defaults tell whether it gives all that is needed.
    one, other = (parse(text.removesuffix(".0"), default=datetime(n, n, n), ignoretz=True) for n in (1, 3))
    if one.strftime(PERIODS[period]) != other.strftime(PERIODS[period]):
        raise ValueError(text)
    return one


def is_day_first(dates: Iterable[Undecided], column: str) -> bool:
    dates = list(dates)
    day_first, month_first = any(d.first > 12 for d in dates), any(d.second > 12 for d in dates)
    if day_first == month_first and (unclear := next((d for d in dates if d.first != d.second), None)):
        raise LexbootError(
            f"The column {column!r} has {'/'.join(map(str, unclear))}, and does not show whether the day or the month "
            "comes first. Write dates as 2024-03-31."
        )
    return day_first


def decided(written: Undecided, day_first: bool, period: str, column: str) -> str:
    day, month = written[:2] if day_first else written[1::-1]
    return str(period_of(f"{written.year:04}-{month:02}-{day:02}", period, column))
