"""The geometry of a small line chart, which the report's template draws as SVG."""

from collections.abc import Sequence
from math import ceil, floor, log10

LEFT, RIGHT, TOP, BOTTOM = 40, 305, 10, 160  # the plot's edges, in SVG units
TICKS = 5  # about as many steps on an axis


class Chart:
    def __init__(self, points: Sequence[tuple[float, float]], is_share: bool = False) -> None:
        xs, ys = zip(*points, strict=True)
        self._x = _ticks(0, max(*xs, TICKS))
        self._y = [0, 0.25, 0.5, 0.75, 1] if is_share else _ticks(min(*ys, 0), max(*ys, 0))
        self.points = [(self._across(x), self._up(y)) for x, y in points]
        self.x_ticks = [(self._across(x), f"{x:,g}") for x in self._x]
        self.y_ticks = [(self._up(y), f"{y:g}") for y in self._y]

    def _across(self, x: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * x / self._x[-1], 1)

    def _up(self, y: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (y - self._y[0]) / (self._y[-1] - self._y[0]), 1)


def _ticks(low: float, high: float) -> list[float]:
    """Round numbers that span the range."""
    high = high if high > low else low + 1
    unit = 10 ** floor(log10((high - low) / TICKS))
    step = next(unit * n for n in (1, 2, 5, 10) if unit * n * TICKS >= high - low)
    return [round(n * step, 12) for n in range(floor(low / step), ceil(high / step) + 1)]
