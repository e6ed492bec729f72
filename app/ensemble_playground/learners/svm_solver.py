"""The SVM's dual problem, solved two variables at a time.

Pairs are chosen by second-order gain (Fan, Chen and Lin, 2005) and the tolerance is libsvm's.
A kernel row costs no more than reading one back, so none is cached and memory stays linear.
"""

import numpy as np

from ..core.arrays import Floats, Singles, inlined, kernel
from ..core.pacing import checkpoint
from .rbf import fill_kernel_row

TOLERANCE = 1e-3
FLATTEST = 1e-12
ROW_BITS = (1 << 20) - 1
LOWEST = -(1 << 63)
STEPS_PER_ROW = 100
ROWS_AT_ONCE = 5_000_000  # rows times steps between checkpoints


@inlined
def _ordered(value: float) -> int:
    """An integer that sorts as the float does: the compiler vectorises integer maxima only."""
    bits = int(np.float64(value).view(np.int64))
    return bits ^ (bits >> 63) & 0x7FFFFFFFFFFFFFFF


@inlined
def _tagged(value: float, row: int) -> int:
    """The same with the row in its lowest bits, so that a maximum also says where it was."""
    return _ordered(value) & ~ROW_BITS | row


@kernel
def _smo_steps(
    x: Singles, low: Floats, high: Floats, gamma: float, dual_coefs: Floats, gradient: Floats, rows: Singles,
    step: float, steps: int,
) -> tuple[float, bool]:  # fmt: skip
    """Returns the last step, which `gradient` has yet to take in, and whether the optimum is reached."""
    count, first_row, second_row = len(gradient), rows[0], rows[1]
    for _ in range(steps):
        best = LOWEST
        for row in range(count):
            gradient[row] -= step * (np.float64(first_row[row]) - np.float64(second_row[row]))
            tag = _tagged(gradient[row], row)
            best = max(best, tag if dual_coefs[row] < high[row] else LOWEST)
        if best == LOWEST:
            return step, True
        rising = best & ROW_BITS
        fill_kernel_row(x, 0, x, rising, gamma, first_row)
        best, unfinished, strongest = LOWEST, 0, gradient[rising]
        for row in range(count):
            gap = strongest - gradient[row]
            movable = (dual_coefs[row] > low[row]) & (gap > 0)
            tag = _tagged(gap * gap / max(2.0 - 2.0 * first_row[row], FLATTEST), row)
            best = max(best, tag if movable else LOWEST)
            unfinished += movable & (gap >= TOLERANCE)
        if not unfinished:
            return step, True
        falling = best & ROW_BITS
        fill_kernel_row(x, 0, x, falling, gamma, second_row)
        room_up, room_down = high[rising] - dual_coefs[rising], dual_coefs[falling] - low[falling]
        ideal = (strongest - gradient[falling]) / max(2.0 - 2.0 * first_row[falling], FLATTEST)
        step = min(ideal, room_up, room_down)
        dual_coefs[rising] = high[rising] if step == room_up else dual_coefs[rising] + step
        dual_coefs[falling] = low[falling] if step == room_down else dual_coefs[falling] - step
    return step, False


@kernel
def _intercept(dual_coefs: Floats, gradient: Floats, low: Floats, high: Floats) -> float:
    """Rows strictly inside their bounds lie on the margin. Failing those, the others bracket it."""
    on_margin, total, floor, ceiling = 0, 0.0, -np.inf, np.inf
    for row in range(len(dual_coefs)):
        if dual_coefs[row] == high[row]:
            ceiling = min(ceiling, gradient[row])
        elif dual_coefs[row] == low[row]:
            floor = max(floor, gradient[row])
        else:
            on_margin, total = on_margin + 1, total + gradient[row]
    return total / on_margin if on_margin else (floor + ceiling) / 2


def solve_dual(x: Singles, wanted: Floats, low: Floats, high: Floats, gamma: float) -> tuple[Floats, float]:
    """Maximise wanted·h - h·Kh/2 over coefficients h in [low, high] that sum to zero.

    Returns h and the intercept.
    """
    count = len(wanted)
    dual_coefs, gradient = np.zeros(count), wanted.copy()
    rows, step = np.zeros((2, count), np.float32), 0.0
    most, stint = 10_000 + STEPS_PER_ROW * count, max(1, ROWS_AT_ONCE // count)
    for taken in range(0, most, stint):
        step, solved = _smo_steps(
            x, low, high, gamma, dual_coefs, gradient, rows, step, min(stint, most - taken)
        )
        if solved:
            break
        checkpoint()
    return dual_coefs, _intercept(dual_coefs, gradient, low, high)
