"""Round values along a slider."""

import math

from ..core.arrays import Json
from ..core.fields import AUTO

# Within one power of ten, from sparse to dense.
LADDERS = [(1,), (1, 3), (1, 2, 5), (1, 2, 3, 5), (1, 1.5, 2, 3, 5, 7), (1, 1.5, 2, 3, 4, 5, 6, 7, 8, 9)]
STRIDES = (1, 2, 2.5, 5)


def _tidy(value: float) -> float:
    return float(f"{value:.10g}")


def _geometric(low: float, high: float, count: int, is_whole: bool) -> list[float]:
    def rungs(ladder: tuple[float, ...]) -> list[float]:
        powers = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
        values = (_tidy(rung * 10.0**power) for power in powers for rung in ladder)
        return [value for value in values if low <= value <= high and not (is_whole and value % 1)]

    options = list(map(rungs, LADDERS))
    fitting = [values for values in options if 2 <= len(values) <= count]
    sparsest = next((values for values in options if len(values) >= 2), [low, high])
    return fitting[-1] if fitting else sparsest[:: math.ceil(len(sparsest) / count)]


def _even(low: float, high: float, count: int, step: float) -> list[float]:
    for power in range(math.floor(math.log10(step)), math.ceil(math.log10(high)) + 1):
        for stride in (each * 10.0**power for each in STRIDES):
            multiples = range(math.ceil(_tidy(low / stride)), math.floor(_tidy(high / stride)) + 1)
            if not _tidy(stride / step) % 1 and 2 <= len(multiples) <= count:
                return [_tidy(multiple * stride) for multiple in multiples]
    return [low, high]


def round_stops(control: Json, count: int, own: str, ceiling: int | None = None) -> list[object]:
    """At most `count` of them, and `auto` where that is allowed. `own` is the link's value."""
    if control.get("typed"):  # a seed
        return [(int(own) + each) % (control["high"] + 1) for each in range(count)]
    is_whole = control["kind"] == "whole"
    low = control.get("slider_low") or control["low"]
    high = ceiling or control.get("slider_high") or control["high"]
    if low > 0 and (control.get("log") or (is_whole and high - low >= count)):
        zero = [0.0] if low > control["low"] and count > 2 else []
        values = zero + _geometric(low, high, count - len(zero), is_whole)
    else:
        values = _even(low, high, count, control.get("step", 1))
    return [*(map(int, values) if is_whole else values), *([AUTO] if control["optional"] else [])]
