"""Seeds, drawn as scikit-learn draws them. Member i gets the same one at every ensemble size."""

import numpy as np

from .arrays import Ints, kernel

SEED_LIMIT = 2**31 - 1


@kernel
def draw_seeds(seed: int, count: int) -> Ints:
    """`RandomState(seed).randint(2**31 - 1, size=count)`. Kernels have a generator per thread."""
    np.random.seed(seed)
    seeds = np.empty(count, np.int64)
    for index in range(count):
        seeds[index] = np.random.randint(0, SEED_LIMIT)
    return seeds


@kernel
def next_seeds(seeds: Ints) -> Ints:
    """The first seed that each of these would draw."""
    following = np.empty_like(seeds)
    for index in range(len(seeds)):
        np.random.seed(seeds[index])
        following[index] = np.random.randint(0, SEED_LIMIT)
    return following
