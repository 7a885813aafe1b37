"""A race between players, as the coordinates of a picture."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 388, 10, 186  # the plot, within the template's 400 by 210
_MOST_GRID_LINES = 5


class Chart(NamedTuple):
    levels: list[tuple[int, float]]
    ticks: list[tuple[str, float]]
    lines: dict[int, list[tuple[float, float]]]


def plot(series: Mapping[int, Sequence[int | None]], stages: Sequence[str], labels: int) -> Chart:
    """A series has a figure for each stage, and starts from 0 if it took part in the first."""
    figures = [0, 1, *(n for history in series.values() for n in history if n is not None)]
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step: int = next(s for s in steps if (max(figures) - min(figures)) / s <= _MOST_GRID_LINES)
    low, high = min(figures) // step * step, -(-max(figures) // step) * step

    def x(stage: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * stage / len(stages), 1)

    def y(figure: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (figure - low) / (high - low), 1)

    lines = {}
    for pen, history in series.items():
        start = [] if history[0] is None else [(x(0), y(0))]
        lines[pen] = start + [(x(n), y(t)) for n, t in enumerate(history, 1) if t is not None]
    ticks = [(stages[n - 1], x(n)) for n in range(len(stages), 0, len(stages) // -labels)]
    return Chart([(level, y(level)) for level in range(low, high + 1, step)], ticks, lines)
