"""`solve_by_cholesky` for one predictor and an intercept, where LAPACK's calls would outweigh the fit."""

from math import fsum, hypot, sqrt

import numpy as np

from slopewise.core.solver.error_free import high_bits
from slopewise.core.solver.problem import Problem, Solution
from slopewise.core.solver.products import cross_products, sample_products
from slopewise.core.solver.rounding import MOST_INFLATION, Attempt, is_in_range, keeps_its_digits


@np.errstate(all="ignore")
def solve_line(problem: Problem) -> Attempt | None:
    data = (problem.columns[0], problem.y)
    (x_start, y_start), gram = sample_products(data, problem.weights, 1)
    (total, x_sum, y_sum), (_, xx, xy), _ = gram.tolist()
    x_mean = x_sum / total
    x_spread = xx - x_mean * x_sum
    pilot = high_bits((xy - x_mean * y_sum) / x_spread) if x_spread > 0 else 0.0
    x_shift, y_shift = high_bits(x_start + x_mean), high_bits(y_start + y_sum / total)

    gram = cross_products(data, problem.weights, 1, (x_shift, y_shift), (pilot,))
    (total, x_sum, y_sum), (_, xx, xy), (_, _, yy) = gram.tolist()
    root_total, x_norm, leftover = sqrt(total), sqrt(xx), sqrt(yy)
    x_mean, y_mean = x_sum / total, y_sum / total
    x_spread = xx - x_mean * x_sum
    in_range = is_in_range(x_norm, x_shift * root_total) and is_in_range(leftover, y_shift * root_total)
    if not (in_range and xx < MOST_INFLATION * x_spread):
        return None
    correction = (xy - x_mean * y_sum) / x_spread
    step_squares = y_mean * y_sum + correction * correction * x_spread
    if not step_squares < yy:
        return None

    slope, level, residual = pilot + correction, y_mean - correction * x_mean, sqrt(yy - step_squares)
    intercept = fsum((y_shift, level, -x_shift * pilot, -x_shift * correction))
    per_mean, per_slope = 1 / root_total, 1 / sqrt(x_spread)
    per_intercept = hypot(per_mean, (x_shift + x_mean) * per_slope)
    raw_whitener = (per_mean, -(x_shift + x_mean) * per_slope, 0.0, per_slope)
    whitener = (per_mean, -x_mean * per_slope, 0.0, per_slope)
    parts = np.array(
        (intercept, slope, per_intercept, per_slope, *raw_whitener, x_shift, y_shift, level, slope, *whitener)
    ).reshape(-1, 2)
    slope_size, signal = abs(slope) / per_slope, hypot(leftover, pilot * x_norm)
    weakest = min(abs(intercept) / per_intercept, slope_size)
    return Attempt(
        Solution(
            parts[0], parts[1], parts[2:4], parts[4, :1], y_shift, parts[5], parts[6:], residual, slope_size
        ),
        keeps_its_digits(
            len(problem.y), xx / x_spread, signal, leftover, sqrt(step_squares / 2), residual, weakest
        ),
    )
