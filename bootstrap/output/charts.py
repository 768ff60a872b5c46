"""The geometry of small charts, which the templates draw as SVG."""

from collections.abc import Iterable, Sequence
from math import ceil, floor, log10

LEFT, RIGHT, TOP, BOTTOM = 40, 305, 10, 160  # the plot's edges, in SVG units
TICKS = 5  # about as many steps on an axis


class Axis:
    """From values to places. It takes in zero, and ends on round numbers."""

    def __init__(self, values: Iterable[float], start: float, end: float) -> None:
        values = [0, *values]
        self.start, self.end, self.steps = start, end, _ticks(min(values), max(values))
        self.ticks = [(self(step), f"{step:,g}") for step in self.steps]

    def __call__(self, value: float) -> float:
        return round(
            self.start + (self.end - self.start) * (value - self.steps[0]) / (self.steps[-1] - self.steps[0]), 1
        )


class Chart:
    def __init__(self, points: Sequence[tuple[float, float]], is_share: bool = False) -> None:
        xs, ys = zip(*points, strict=True)
        across, up = Axis([*xs, TICKS], LEFT, RIGHT), Axis([1] if is_share else ys, BOTTOM, TOP)
        self.points, self.x_ticks, self.y_ticks = [(across(x), up(y)) for x, y in points], across.ticks, up.ticks


def _ticks(low: float, high: float) -> list[float]:
    """Round numbers that span the range."""
    high = high if high > low else low + 1
    unit = 10 ** floor(log10((high - low) / TICKS))
    step = next(unit * n for n in (1, 2, 5, 10) if unit * n * TICKS >= high - low)
    return [round(n * step, 12) for n in range(floor(low / step), ceil(high / step) + 1)]
