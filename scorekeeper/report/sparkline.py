"""A series of numbers as a row of bars."""

from collections.abc import Sequence

_BARS = "▁▂▃▄▅▆▇█"


def sparkline(values: Sequence[int | None], low: int, high: int, bar_width: int = 1) -> str:
    def bar(value: int | None) -> str:
        if value is None:
            return " "
        return _BARS[round((value - low) * (len(_BARS) - 1) / max(high - low, 1))]

    return "".join(bar(value) * bar_width for value in values)
