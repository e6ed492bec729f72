"""Compiled code: once for each kernel, and safe to share between threads."""

import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numba.extending import is_jitted

from ensemble_playground import Settings, compare
from ensemble_playground.ensembles import METHODS
from ensemble_playground.learners import LEARNERS
from tests.maths.cases import TASKS, entry_for


def kernels():
    modules = [module for name, module in sys.modules.items() if name.startswith("ensemble_playground.")]
    compiled = {value for module in modules for value in vars(module).values() if is_jitted(value)}
    return [function for function in compiled if function.targetoptions.get("nogil")]


def test_each_kernel_has_one_signature():
    """A second would be compiled in the middle of someone's request."""
    links = [
        f"panels={method}&{option}"
        for method in METHODS
        for option in ("trees=1", "trees=3&vote=hard&keep=1")
    ]
    links += [f"panels=bagging,stacking&trees=2&learner={name}&combiner={name}" for name in LEARNERS]
    for task in TASKS:
        for link in links:
            compare(Settings.from_link(f"?{task}&{link}&n=40&resolution=20&bayes=true"))
    assert {kernel.__name__: kernel.signatures for kernel in kernels() if len(kernel.signatures) != 1} == {}


def test_no_kernel_trades_exactness_or_thread_safety_for_speed():
    assert kernels()
    assert not any(
        kernel.targetoptions.get(option) for kernel in kernels() for option in ("fastmath", "parallel")
    )


def test_threads_do_not_disturb_each_others_draws():
    entry = entry_for("panels=forest&trees=100")

    def scores(run):
        return entry.fit(entry.dataset.train, run).score(entry.dataset.test.points)

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(scores, range(16)))
    np.testing.assert_array_equal(together, list(map(scores, range(16))))
