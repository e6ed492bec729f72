"""A written challenge's goal. It comes from a link, so it has a tiny grammar of its own and is never run.

condition = quantity ("<" | "<=" | ">" | ">=") (number | quantity [("+" | "-") number])
quantity  = "p1" … "p6" "." ("train" | "test" | "fresh" | "oob" | "size")
          | "hand." ("train" | "test" | "fresh" | "cuts")
number    = digits ["." digits] ["%"]
"""

import math
import operator
import re
from typing import NamedTuple

from ..analysis.encoding.wording import error_text
from ..analysis.report import report
from ..analysis.views.grow import grow
from ..core.arrays import Json
from ..core.fields import shortened, spelled
from ..core.messages import Message, Refusal
from ..experiment import Experiment

MOST_CONDITIONS = 6
HAND = "hand"
COUNTS = ("size", "cuts")
SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
QUANTITY = r"p[1-6]\.(?:train|test|fresh|oob|size)|hand\.(?:train|test|fresh|cuts)"
NUMBER = r"(?:[0-9]{1,15}(?:\.[0-9]{1,15})?|\.[0-9]{1,15})%?"
# In a query, a plus sign that nobody escaped has become a space.
CONDITION = re.compile(rf"({QUANTITY}) *([<>]=?) *(?:({NUMBER})|({QUANTITY})(?: *([-+ ]) *({NUMBER}))?)")
DIGITS = 12  # that count in a comparison, so that 0.3 - 0.1 is 0.2


class Outcome(NamedTuple):
    """How a screen fares on one condition."""

    met: bool
    numbers: str  # the condition, with this screen's numbers in it
    shortfall: float = 0  # how far it is from being met, as a share of its bound


def _number(text: str | None) -> float:
    return float(text.replace("%", "e-2")) if text else 0.0


def _named(quantity: str) -> Message:
    subject, measure = quantity.split(".")
    if measure in COUNTS:
        return Message(f"goal.{measure}", place=subject[1:])
    key = "goal.hand_error" if subject == HAND else "goal.panel_error"
    return Message(key, place=subject[1:], part=Message(f"error.{measure}"))


def _measured(subject: str, experiment: Experiment) -> Json:
    """Empty if the screen has no such panel, or cannot be cut by hand."""
    if subject == HAND:
        if experiment.plane.has_bands:
            return {}
        growth = grow(experiment)
        return {**growth["yours"]["error"], "cuts": len(growth["cuts"])}
    for panel_run in experiment.panel_runs:
        if subject == f"p{panel_run.place}":
            found = report(panel_run, experiment, grids=False)
            return {**found["error"], "size": found.get("size")}
    return {}


class Condition(NamedTuple):
    quantity: str
    sign: str
    rival: str | None  # another quantity, to which the number is added
    number: float

    @property
    def subjects(self) -> list[str]:
        return [each.partition(".")[0] for each in (self.quantity, self.rival) if each]

    @property
    def _counts(self) -> bool:
        return self.quantity.endswith(COUNTS)

    def __str__(self) -> str:
        margin = f" {'-' if self.number < 0 else '+'} {spelled(abs(self.number))}" if self.number else ""
        return f"{self.quantity} {self.sign} {self.rival + margin if self.rival else spelled(self.number)}"

    def words(self, classes: int) -> Message:
        is_share = classes and not self.rival and not self._counts
        amount = f"{abs(self.number) * (100 if classes and not self._counts else 1):,.10g}"
        bound: object = _named(self.rival) if self.rival else amount + "%" * bool(is_share)
        if self.rival and self.number:
            margin = Message("goal.points", amount=amount) if classes and not self._counts else amount
            bound = Message("goal.minus" if self.number < 0 else "goal.plus", rival=bound, margin=margin)
        return Message(f"goal.{SIGNS[self.sign].__name__}", quantity=_named(self.quantity), bound=bound)

    def _written(self, value: float, bound: float, classes: int) -> str:
        """With more digits than a card has, where its rounding would hide the difference."""
        texts = [f"{each:g}" if self._counts else error_text(each, classes) for each in (value, bound)]
        if texts[0] == texts[1] and value != bound:
            texts = [f"{100 * each:.6g}%" if classes else f"{each:.8g}" for each in (value, bound)]
        sign = "=" if value == bound else "<" if value < bound else ">"
        return f" {sign} ".join(texts)

    def outcome(self, measured: dict[str, Json], classes: int) -> Outcome:
        def of(quantity: str) -> float | None:
            subject, measure = quantity.split(".")
            return measured[subject].get(measure)

        value, base = of(self.quantity), of(self.rival) if self.rival else 0.0
        if value is None or base is None:
            return Outcome(False, "", math.inf)
        value, bound = (float(f"{each:.{DIGITS}g}") for each in (value, base + self.number))
        met = SIGNS[self.sign](value, bound)
        shortfall = 0 if met else abs(value - bound) / (abs(bound) or 1) + 10**-DIGITS
        return Outcome(met, self._written(value, bound, classes), shortfall)


def read_goal(goal: str) -> tuple[Condition, ...]:
    conditions = []
    for text in goal.lower().split(","):
        if not (parts := CONDITION.fullmatch(text.strip())):
            raise Refusal.of("goal", "goal.unreadable", goal=shortened(text))
        quantity, sign, bound, rival, way, margin = parts.groups()
        if rival and rival.endswith(COUNTS) != quantity.endswith(COUNTS):
            raise Refusal.of("goal", "goal.unlike", goal=shortened(text))
        conditions.append(
            Condition(quantity, sign, rival, _number(bound or margin) * (-1 if way == "-" else 1))
        )
    if len(conditions) > MOST_CONDITIONS:
        raise Refusal.of("goal", "goal.too_many", most=MOST_CONDITIONS)
    return tuple(conditions)


def subjects_of(goal: tuple[Condition, ...]) -> list[str]:
    return sorted({subject for condition in goal for subject in condition.subjects})


def outcomes(goal: tuple[Condition, ...], experiment: Experiment) -> list[Outcome]:
    measured = {subject: _measured(subject, experiment) for subject in subjects_of(goal)}
    return [condition.outcome(measured, experiment.dataset.classes) for condition in goal]
