"""One self-contained page on a measurement: groups and trends with their intervals, and the words behind them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np

from bootstrap.measuring.dates import PERIODS
from bootstrap.measuring.drivers import GroupKey, drivers
from bootstrap.measuring.groups import Tally
from bootstrap.measuring.meter import PER_WORDS, Measured, Meter
from bootstrap.output.charts import Axis
from bootstrap.output.measures import group_name, in_context
from bootstrap.output.pages import Context, template

WORDS_SHOWN, CONTEXTS_SHOWN = 12, 6
MOST_BARS = 30  # The largest groups are drawn, and the table has all.
MOST_TRENDS = 12
DATES_NAMED = 4  # on an axis
LEFT, RIGHT, TOP, BOTTOM = 44, 300, 10, 130  # a trend's edges, in SVG units


class Estimate(NamedTuple):
    key: GroupKey
    documents: int
    value: float
    low: float | None
    high: float | None

    @property
    def name(self) -> str:
        return group_name(self.key)

    @property
    def extent(self) -> tuple[float, float]:
        return (self.value, self.value) if self.low is None or self.high is None else (self.low, self.high)


class Figure:
    """Bars for groups or, where one column is a date, a trend for each group of the others, all on one scale."""

    def __init__(self, estimates: Sequence[Estimate], tally: Tally) -> None:
        self.estimates = estimates
        self.trends: dict[str, list[tuple[float, Estimate]]] = defaultdict(list)
        self.bars: list[Estimate] = []
        place = next((n for n, grouping in enumerate(tally.by) if grouping.period), 0)
        period = tally.by[place].period if tally.by else None
        dates = {date: _days(date, period) for e in estimates if (date := e.key[place])} if period else {}
        if len(dates) > 1 and len({e.key[:place] + e.key[place + 1 :] for e in estimates}) <= MOST_TRENDS:
            first, last = min(dates.values()), max(dates.values())
            across = {
                date: round(LEFT + (RIGHT - LEFT) * (day - first) / (last - first), 1) for date, day in dates.items()
            }
            for e in sorted(
                estimates, key=lambda e: (group_name(e.key[:place] + e.key[place + 1 :]), e.key[place] or "")
            ):
                if date := e.key[place]:
                    self.trends[group_name(e.key[:place] + e.key[place + 1 :])].append((across[date], e))
            nearest = (
                min(across, key=lambda date: abs(across[date] - x)) for x in np.linspace(LEFT, RIGHT, DATES_NAMED)
            )
            self.dates = [(across[date], date) for date in dict.fromkeys(nearest)]
        else:
            largest = set(sorted(estimates, key=lambda e: -e.documents)[:MOST_BARS])
            self.bars = [estimate for estimate in estimates if estimate in largest]
        # One small group's wide interval must not flatten the rest, so the drawing cuts it off.
        shown = self.bars or estimates
        bounds = np.quantile([bound for e in shown for bound in e.extent], [0.05, 0.95] if len(shown) > 5 else [0, 1])
        self.axis = Axis([*bounds, *(e.value for e in shown)], *((0, 100) if self.bars else (BOTTOM, TOP)))

    def span(self, estimate: Estimate) -> list[float]:
        return [self.axis(float(np.clip(bound, self.axis.steps[0], self.axis.steps[-1]))) for bound in estimate.extent]


def measure_page(name: str, meter: Meter, tally: Tally, batches: Iterable[Measured]) -> str:
    contexts = _contexts(meter, batches)
    groups = tally.groups()
    rows = {key: tally.rows_of(key, group) for key, group in groups.items()}

    def figure(number: int, *fields: str) -> Figure:
        return Figure(
            [Estimate(key, *map(own[number].__getitem__, ("documents", *fields))) for key, own in rows.items()], tally
        )

    found = drivers(meter.categories, groups, WORDS_SHOWN)
    return template("measure.html").render(
        name=name,
        documents=sum(own[0]["documents"] for own in rows.values()),
        words=sum(own[0]["words"] for own in rows.values()),
        by=tally.names,
        per=PER_WORDS,
        tone=figure(0, "tone", "tone_low", "tone_high") if tally.has_tone else None,
        categories=[(own, figure(number, "rate", "low", "high"), contexts[number]) for number, own in enumerate(found)],
        group_name=group_name,
        edges=(LEFT, RIGHT, BOTTOM),
    )


def _contexts(meter: Meter, batches: Iterable[Measured]) -> dict[int, dict[str, list[Context]]]:
    """For each category and word, its first matches, each from another document."""
    contexts: dict[int, dict[str, list[Context]]] = defaultdict(lambda: defaultdict(list))
    for batch in batches:
        hits = batch.hits
        firsts = np.sort(np.unique(hits.word * len(batch.words) + hits.document, return_index=True)[1])
        columns = hits.document, hits.start, hits.end, hits.category, hits.negated, hits.word
        for number, start, end, category, negated, word in zip(
            *(column[firsts].tolist() for column in columns), strict=True
        ):
            if len(own := contexts[category][batch.spellings[word]]) < CONTEXTS_SHOWN:
                document = batch.documents[number]
                before, match, after = in_context(document.text, start, end, meter.language)
                own.append(Context((f"…{before}", match, f"{after}…"), document.id + ", negated" * negated))
    return contexts


def _days(date: str, period: str) -> int:
    text, layout = (f"{date}-1", "%G-W%V-%u") if period == "week" else (date, PERIODS[period])
    return datetime.strptime(text, layout).toordinal()
