"""A recording's size, from a few of its screens."""

import itertools
import math

import numpy as np

from .plan import Plan
from .queries import setting_of
from .recorder import Recorder

# By the number of sliders. Answers grow with a count such as `trees`, so it is tried in several places.
STRATA = {1: 6, 2: 4, 3: 2}


def _samples(plan: Plan, key: str) -> list[tuple[str, int]]:
    """The first stop, and then the middle of each part of the rest, with how many stops it stands for."""
    first, *rest = plan.stops[key]
    is_count = plan.settings.controls()[setting_of(key)]["kind"] == "whole"
    strata = min(len(rest), STRATA.get(len(plan.screen_keys), 1) if is_count else 1)
    parts = np.array_split(np.arange(len(rest)), strata)
    return [(first, 1), *((rest[part[len(part) // 2]], len(part)) for part in parts)]


def recording_size(plan: Plan, recorder: Recorder) -> int:
    """Screens share parts, so each adds only what is new. Sampled in the recording's order, so do these."""
    keys, total = plan.screen_keys, 0
    for sample in itertools.product(*(_samples(plan, key) for key in keys)):
        before = recorder.size()
        recorder.add(plan.link | {key: stop for key, (stop, _) in zip(keys, sample, strict=True)})
        total += math.prod(weight for _, weight in sample) * (recorder.size() - before)
    return total
