"""Looking for settings that meet a written challenge, so that its link need not hold an answer.

The search is bounded by counts and estimates, never by the clock, so every machine finds the same.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..analysis.measuring.sweep_values import sweep_values
from ..core.fields import AUTO, spelled
from ..core.messages import Refusal
from ..cutting import CuttingBoard
from ..ensembles import METHODS
from ..experiment import Experiment
from ..settings import MOST_CUTS, Settings
from .links import Values, changed
from .locks import setting_of
from .tasks import WrittenTask

CUT_COUNTS = (*range(1, 9), 10, 12, 16, 20, MOST_CUTS)
SEEDS = 4


@dataclass
class Budget:
    seconds: float  # estimated


def _numbers(name: str, now: str, features: int) -> list[str]:
    """A sweep's values, from the middle outwards, and then those half way to the present one."""
    control = Settings.controls()[name]
    if control.get("typed"):
        return [str((int(now) + step) % (control["high"] + 1)) for step in range(1, SEEDS + 1)]
    ladder = list(sweep_values(name, features))
    values = sorted(ladder, key=lambda value: abs(ladder.index(value) - len(ladder) // 2))
    if now != AUTO:
        at = float(now)
        near = max((v for v in ladder if v < at), default=at), min((v for v in ladder if v > at), default=at)
        values += [round((at + each) / 2, None if control["kind"] == "whole" else 2) for each in near]
    return [spelled(value) for value in values if control["low"] <= value <= control["high"]]


def _others(name: str, now: str, experiment: Experiment) -> list[str]:
    control, members = Settings.controls()[name], now.split(",")
    match control["kind"]:
        case "whole" | "number":
            return _numbers(name, now, experiment.dataset.features) + [AUTO] * control["optional"]
        case "flag":
            return ["true", "false"]
        case "members":
            fewer = [",".join(members[:at] + members[at + 1 :]) for at in range(len(members)) if members[1:]]
            return fewer + [f"{now},{each}" for each in control["choices"] if each not in members]
    return list(control["choices"])


def _greedy_cuts(experiment: Experiment, count: int) -> str:
    board = CuttingBoard(experiment.plane)
    tree = board.uncut(experiment.dataset.train)
    tree.grow_best_first(count)
    return ",".join(board.spelling(node, node.question) for node in tree.nodes() if node.question)


def _levers(task: WrittenTask, experiment: Experiment) -> dict[str, list[str]]:
    """The values to try for each free setting that can move the goal's numbers."""
    settings, levers = experiment.settings, {}
    if task.is_by_hand and "cuts" in task.free and not experiment.plane.has_bands:
        levers["cuts"] = [_greedy_cuts(experiment, count) for count in CUT_COUNTS]
    for place in reversed(task.places):
        panel = settings.panel(place)
        for name in experiment.panel_runs[place - 1].uses:
            if key := next((key for key in (f"p{place}.{name}", name) if key in task.free), None):
                levers[key] = _others(name, spelled(getattr(panel, name)), experiment)
        if "panels" in task.free:
            before, after = settings.panels[: place - 1], settings.panels[place:]
            levers.setdefault("panels", []).extend(",".join([*before, each, *after]) for each in METHODS)
    for name in experiment.data_settings:
        if name in task.free:
            levers[name] = _others(name, spelled(getattr(settings, name)), experiment)
    if task.seed in task.free:
        levers[task.seed] = _others(task.seed, str(getattr(settings, task.seed)), experiment)
    if "dataset" in task.free:
        levers["dataset"] = _others("dataset", settings.dataset, experiment)
    return levers


def _moves(levers: dict[str, list[str]]) -> Iterator[Values]:
    """Each setting takes its turn, so that a search which is cut short has tried them all."""
    for turn in range(max(map(len, levers.values()), default=0)):
        yield from ({key: values[turn]} for key, values in levers.items() if turn < len(values))


def solve(
    task: WrittenTask, start: Values, student: str, hints: Sequence[Values], tries: int, budget: Budget
) -> Values | None:
    """Changes that meet the goal. It tries the hints, and then walks downhill from the best of them."""
    shortfalls: dict[str, float] = {}

    def shortfall(changes: Values) -> float:
        try:
            screen, _ = task.held(start, changed(start, changes))
            if (name := str(sorted(screen.items()))) not in shortfalls:
                budget.seconds -= task.seconds(screen, student)
                shortfalls[name] = sum(each.shortfall for each in task.outcomes(screen, student))
        except Refusal as refusal:
            if setting_of(refusal.problems[0].setting) == "data":
                raise
            return math.inf
        return shortfalls[name]

    for hint in hints:
        if not shortfall(hint):
            return hint
    best = min([*hints, {}], key=shortfall)
    while True:
        base = best
        for move in _moves(_levers(task, task.experiment(changed(start, base), student))):
            if len(shortfalls) >= tries or budget.seconds <= 0:
                return None
            best = min(best, best | move, key=shortfall)
            if not shortfall(best):
                return best
        if best is base:
            return None
