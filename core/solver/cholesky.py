"""Least squares in plain float64.

A pilot line through a sample is taken off y first. The cross products of what is left lose nothing to a high
R² or to a large mean, so one pass over the data is enough for most problems.
"""

import math

import numpy as np

from slopewise.core.arrays import row_norms
from slopewise.core.solver.error_free import high_bits
from slopewise.core.solver.problem import Problem, Solution
from slopewise.core.solver.products import cross_products, sample_products
from slopewise.core.solver.rounding import MOST_INFLATION, Attempt, is_in_range, keeps_its_digits

# Raw coefficients past this, or its inverse, may overflow on the way and are left to decimals.
_LEAST_PART = 1e-100
# Raw powers are sums of the centred ones, and lose a little more.
_MOST_CURVE_INFLATION = MOST_INFLATION / 2


@np.errstate(all="ignore")
def solve_by_cholesky(problem: Problem) -> Attempt | None:
    """None when the problem is too ill-conditioned for float64."""
    first_slope = int(problem.intercept)
    shift, pilot = _pilot_line(problem)
    gram = cross_products([*problem.columns, problem.y], problem.weights, first_slope, shift, pilot)
    norms = np.sqrt(gram.diagonal())
    stored = norms[0] * np.array(shift) if problem.stored_norms is None else problem.stored_norms
    if not all(map(is_in_range, norms[first_slope:], stored)):
        return None
    try:
        upper = np.linalg.cholesky(gram).T
    except np.linalg.LinAlgError:
        return None
    whitener = np.linalg.inv(upper[:-1, :-1])
    inflation = (norms[:-1] * row_norms(whitener)).max() ** 2
    if not inflation < (_MOST_CURVE_INFLATION if problem.expansion else MOST_INFLATION):
        return None

    x_shift, projection, residual = np.array(shift[:-1]), upper[:-1, -1], float(upper[-1, -1])
    correction = whitener @ projection
    centred = correction + ([0.0] * first_slope + pilot)
    coefficients, raw_whitener = centred.copy(), whitener.copy()
    if first_slope:
        coefficients[0] = math.fsum(
            [shift[-1], correction[0], *(-x_shift * pilot), -x_shift @ correction[1:]]
        )
        raw_whitener[0] -= x_shift @ whitener[1:]
    cancels = False
    if problem.expansion:
        parts = problem.expand(np.abs(coefficients), lambda factor: abs(float(factor)))
        coefficients, raw_whitener = problem.expand(coefficients), problem.expand(raw_whitener)
        if not ((parts > _LEAST_PART) & (parts < 1 / _LEAST_PART)).all():
            return None
        cancels = bool((parts > MOST_INFLATION * np.abs(coefficients)).any())
    unit_errors = row_norms(raw_whitener)
    explained = math.hypot(*upper[first_slope:-1, first_slope:-1] @ centred[first_slope:])
    signal = math.hypot(norms[-1], *norms[first_slope:-1] * pilot)
    step = math.hypot(*projection) / math.sqrt(len(projection))
    weakest = (np.abs(coefficients) / unit_errors).min()
    return Attempt(
        Solution(
            coefficients,
            unit_errors,
            raw_whitener,
            x_shift,
            shift[-1],
            centred,
            whitener,
            residual,
            explained,
        ),
        not cancels
        and keeps_its_digits(len(problem.y), inflation, signal, norms[-1], step, residual, weakest),
    )


def _pilot_line(problem: Problem) -> tuple[list[float], list[float]]:
    """A point near the middle of the data, and slopes near the answer."""
    first_slope = int(problem.intercept)
    start, gram = sample_products([*problem.columns, problem.y], problem.weights, first_slope)
    middle = (gram[0, 1:] / gram[0, 0] + start).tolist() if first_slope else start
    try:
        slopes = np.linalg.solve(gram[:-1, :-1], gram[:-1, -1])[first_slope:].tolist()
    except np.linalg.LinAlgError:
        slopes = [0.0] * len(problem.columns)
    return list(map(high_bits, middle)), list(map(high_bits, slopes))
