"""The values that a published lesson offers for one setting, from the finest choice to the coarsest."""

import math
import re
from collections.abc import Iterable, Iterator
from random import Random

from ..core.arrays import Json
from ..core.fields import AUTO, spelled

RUNGS = ((1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8), (1, 1.5, 2, 3, 5, 8), (1, 2, 3, 5), (1, 2, 5), (1, 3), (1,))
SEEDS = (8, 5, 3)  # how many follow one another
DECADES = 5  # of a log slider that starts at zero
DECOYS = 2
DECOY_FACTORS = (0.4, 0.55, 0.7, 0.85, 1.2, 1.4, 1.7, 2.3)
TEMPLATE = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
# Some words show that a number is a place, or a bound on an error.
NUMBER = re.compile(
    r"(panel |round |under |above |面板 ?|第 ?)?(\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?)(%?)", re.IGNORECASE
)


def numbers_in(text: str, percentages: bool) -> set[float]:
    """Those that a lesson's author wrote, and that the reader might want to try."""
    return {
        float(digits.replace(",", "")) / (100 if percent else 1)
        for counted, digits, percent in NUMBER.findall(TEMPLATE.sub(" ", text))
        if not counted and (percentages or not percent)
    }


def _top(control: Json) -> float:
    return float(control.get("slider_high") or control["high"])


def _fits(control: Json, value: float, high: float) -> bool:
    return control["low"] <= value <= high and (control["kind"] != "whole" or value == int(value))


def _even(control: Json) -> Iterator[list[float]]:
    low, high = control["low"], _top(control)
    for step in (control["step"] * multiple for multiple in (1, 2, 5, 10, 20, 50)):
        places = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        yield [low, *(round(place * step, 9) for place in places)]


def _geometric(control: Json) -> Iterator[list[float]]:
    low, high = control["low"], _top(control)
    least = low or control.get("slider_low") or (1 if control["kind"] == "whole" else high / 10**DECADES)
    powers = range(math.floor(math.log10(least)), math.ceil(math.log10(high)) + 1)
    for rungs in RUNGS:
        rounds = (float(f"{rung}e{power}") for power in powers for rung in rungs)
        yield [low, high, *(each for each in rounds if each >= least and _fits(control, each, high))]


def _regular(control: Json, start: str) -> Iterator[list[float]]:
    if control.get("typed"):
        for count in SEEDS:
            yield [(int(start) + more) % (control["high"] + 1) for more in range(count)]
    elif control.get("log"):
        yield from _geometric(control)
    elif control["kind"] == "whole":
        yield next(_even(control))
        yield from _geometric(control)
    else:
        yield from _even(control)
    yield [] if control.get("typed") else [control["low"], _top(control)]


def _as_odd_as(solution: float, control: Json, ladders: list[list[float]]) -> set[float]:
    """The coarsest ladder that has it, or else numbers with as many digits."""
    if kin := [ladder for ladder in ladders if solution in ladder]:
        return set(map(float, kin[-1]))
    digits = len(f"{solution:e}".partition("e")[0].replace(".", "").strip("-0")) or 1
    near = {float(f"{solution * factor:.{digits}g}") for factor in DECOY_FACTORS}
    near = {float(round(each)) for each in near} if control["kind"] == "whole" else near
    return {each for each in near if _fits(control, each, max(_top(control), solution))}


def number_ladders(
    control: Json, start: str, solution: str | None, named: Iterable[float], random: Random
) -> list[list[str]]:
    """Each has the lesson's own value, the solution's, and those that its text names.

    A solution that is not on a ladder comes with decoys, so that it does not stand out among round numbers.
    """
    known = {float(start)} if start != AUTO else set()
    if not control.get("typed"):
        known |= {each for each in named if _fits(control, each, _top(control))}
    ladders, regulars = [], list(_regular(control, start))
    for regular in regulars:
        values = known | set(map(float, regular))
        if solution not in (None, AUTO) and (wanted := float(str(solution))) not in values:
            free = _as_odd_as(wanted, control, regulars) - values - {wanted}
            near = sorted(sorted(free), key=lambda each: abs(each - wanted))[: 2 * DECOYS]
            values |= {wanted, *random.sample(near, min(DECOYS, len(near)))}
        unset = [AUTO] if AUTO in (start, solution) else []
        ladders.append([*map(spelled, sorted(values)), *unset])
    return [ladder for ladder in ladders if len(ladder) > 1] or ladders[:1]


def choice_ladders(choices: list[str], start: str, solution: str | None, random: Random) -> list[list[str]]:
    """Even the shortest has a choice that is neither the lesson's own nor the solution's, if there is one."""
    needed = [start, *([solution] if solution else [])]
    others = [choice for choice in choices if choice not in needed]
    random.shuffle(others)
    in_order = list(dict.fromkeys([*choices, *needed]))
    return [
        [choice for choice in in_order if choice in needed or choice in others[:count]]
        for count in range(max(len(others), 1), 0, -1)
    ]
