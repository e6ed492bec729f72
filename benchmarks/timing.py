"""What the benchmarks share: fair timing, and Markdown tables."""

import itertools
import secrets
import statistics
import time

from threadpoolctl import threadpool_limits

# A new start in every run, and a new seed in every round, so that no cache has seen them.
unseen_seeds = itertools.count(1_000_000 + secrets.randbelow(2**30))


def median_seconds(contenders, *, budget=2.0, fewest=3, most=25, warm_up=True):
    """Time each `contender(seed)` on one thread, in turns, so that a busy spell slows them alike.

    Rounds stop at `most`, or once there are `fewest` and `budget` seconds have passed.
    """
    times = {name: [] for name in contenders}
    with threadpool_limits(1):
        for contender in contenders.values() if warm_up else ():
            contender(next(unseen_seeds))
        deadline = time.perf_counter() + budget
        for rounds, seed in enumerate(unseen_seeds, 1):
            for name, contender in contenders.items():
                # Processor time leaves out whatever else the machine is doing.
                start = time.process_time()
                contender(seed)
                times[name].append(time.process_time() - start)
            if rounds >= most or (rounds >= fewest and time.perf_counter() > deadline):
                break
    return {name: statistics.median(each) for name, each in times.items()}


def milliseconds(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def verdict(ratio, target):
    """The cells for a speed-up, its target, and whether that was met."""
    return [f"{ratio:.1f}x", f"{target:g}x", "met" if ratio >= target else "**missed**"]


def print_table(headings, rows):
    """Rows are printed as they arrive."""
    for cells in itertools.chain([headings, ["---"] * len(headings)], rows):
        print("| " + " | ".join(cells) + " |", flush=True)
    print()
