"""The jury theorem: how often a majority is right, in theory and in a real bagged ensemble."""

import math
from functools import lru_cache

import numpy as np
from scipy.special import bdtrc, ndtr, ndtri
from typing_extensions import TypedDict

from ...core.arrays import Floats
from ...core.scores import class_shares
from ...experiment import Experiment
from ...settings import Settings
from ..measuring.errors import error_correlation
from .settings import TheorySettings

TRIALS = 10_000
SHOWN_TRIALS = 24
SHOWN_VOTERS = 101
REAL_VOTERS = 101
MOOD_STEPS = 1801


class JuryTrial(TypedDict):
    right: int
    verdict: bool


class JuryCurve(TypedDict):
    voters: list[int]
    exact: list[float]
    independent: list[float]
    hoeffding_bound: list[float | None]


class Jury(TypedDict):
    majority_accuracy: float
    simulated_accuracy: float
    trials: int
    hoeffding_bound: float | None
    limit: float
    examples: list[JuryTrial]
    curve: JuryCurve


class RealJury(TypedDict):
    link: str
    member_accuracy: float
    correlation: float | None
    voters: list[int]
    measured: list[float]
    independent: list[float]


def _majority(voters: int, accuracy: Floats | float) -> Floats:
    """For independent voters. A coin settles a tie, so a tie counts half."""
    right: Floats = (bdtrc(voters // 2, voters, accuracy) + bdtrc((voters - 1) // 2, voters, accuracy)) / 2
    return right


def _accuracy_given(mood: Floats, accuracy: float, correlation: float) -> Floats:
    """Voters share one Gaussian mood, and are independent once it is known."""
    given: Floats = ndtr((ndtri(accuracy) - math.sqrt(correlation) * mood) / math.sqrt(1 - correlation))
    return given


@lru_cache(maxsize=8192)  # the curve stays the same while the number of voters moves
def majority_accuracy(voters: int, accuracy: float, correlation: float = 0.0) -> float:
    if not correlation:
        return float(_majority(voters, accuracy))
    moods = np.linspace(-7, 7, MOOD_STEPS)
    chances = np.exp(-(moods**2) / 2)
    return float(_majority(voters, _accuracy_given(moods, accuracy, correlation)) @ chances / chances.sum())


def hoeffding_bound(voters: int, accuracy: float, correlation: float = 0.0) -> float | None:
    """A ceiling on the majority's error, only for independent voters who beat a coin."""
    return math.exp(-voters * (2 * accuracy - 1) ** 2 / 2) if accuracy > 0.5 and not correlation else None


def _odd_sizes(most: int) -> list[int]:
    return sorted({2 * round(half) + 1 for half in np.linspace(0, math.sqrt(most // 2), 28) ** 2})


def jury(settings: TheorySettings) -> Jury:
    voters, accuracy, correlation = settings.voters, settings.accuracy, settings.correlation
    random = np.random.RandomState(settings.seed)
    chances = _accuracy_given(random.normal(size=TRIALS), accuracy, correlation)
    right = random.binomial(voters, chances)
    verdicts = np.where(2 * right == voters, random.uniform(size=TRIALS) < 0.5, 2 * right > voters)
    sizes = _odd_sizes(max(voters, SHOWN_VOTERS))
    limit = (
        ndtr(ndtri(accuracy) / math.sqrt(correlation)) if correlation else (np.sign(accuracy - 0.5) + 1) / 2
    )
    return {
        "majority_accuracy": majority_accuracy(voters, accuracy, correlation),
        "simulated_accuracy": float(verdicts.mean()),
        "trials": TRIALS,
        "hoeffding_bound": hoeffding_bound(voters, accuracy, correlation),
        "limit": float(limit),
        "examples": [
            {"right": int(count), "verdict": bool(verdict)}
            for count, verdict in zip(right[:SHOWN_TRIALS], verdicts, strict=False)
        ],
        "curve": {
            "voters": sizes,
            "exact": [majority_accuracy(size, accuracy, correlation) for size in sizes],
            "independent": [majority_accuracy(size, accuracy) for size in sizes],
            "hoeffding_bound": [hoeffding_bound(size, accuracy, correlation) for size in sizes],
        },
    }


def real_jury(settings: TheorySettings) -> RealJury:
    """Bagged trees on the default data, beside independent voters who are exactly as accurate."""
    real = Settings(panels=("bagging",), trees=REAL_VOTERS, vote="hard", seed=settings.seed)
    experiment = Experiment(real)
    model, evaluation, sizes = experiment.focus.model, experiment.dataset.evaluation, _odd_sizes(REAL_VOTERS)
    support = [
        class_shares(scores)[evaluation.labels, np.arange(len(evaluation))]
        for scores in model.staged(evaluation.points, sizes)
    ]
    accuracy = float(support[-1].mean())
    return {
        "link": real.link,
        "member_accuracy": accuracy,
        "correlation": error_correlation(model.members.each_score(evaluation.points), evaluation),
        "voters": sizes,
        "measured": [float(np.mean(shares > 0.5)) for shares in support],
        "independent": [majority_accuracy(size, accuracy) for size in sizes],
    }
