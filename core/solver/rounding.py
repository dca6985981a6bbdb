"""Estimates of how many digits a float64 solution kept."""

from math import sqrt
from typing import NamedTuple

from slopewise.core.solver.problem import Solution

_ROUNDING = 2.0**-53
# A sum of many products is off by about three roundings.
_SUM_ROUNDING = 3 * _ROUNDING
# Estimates can be four times too low, and the aim is 13 digits.
_TOLERANCE = 1.5e-14
_LEAST_NORM, _MOST_NORM = 1e-100, 1e100
# A column that varies by less than this share of its size may be constant but for rounding.
_LEAST_SPREAD = 1e-12

STORED_ROUNDING = 4e-15
"""The relative rounding of numbers stored to Excel's 15 digits."""
MOST_INFLATION = _TOLERANCE / _SUM_ROUNDING
"""Past this variance inflation, float64 cannot give the standard errors their digits."""


class Attempt(NamedTuple):
    solution: Solution
    accurate: bool
    """False when the covariance is good, but a coefficient or the residual needs more digits."""


def is_in_range(norm: float, shift_norm: float) -> bool:
    """Whether a shifted column really varies, on a scale whose squares neither overflow nor underflow."""
    return abs(shift_norm) * _LEAST_SPREAD + _LEAST_NORM < norm < _MOST_NORM


def keeps_its_digits(
    rows: int, inflation: float, signal: float, leftover: float, step: float, residual: float, weakest: float
) -> bool:
    """Set the rounding, taken as noise in y, against the residual and the weakest coefficient.

    Of y's length, `signal` is before the pilot line is taken off, `leftover` after, and `residual` after the
    whole fit. `step` is the length of one term's correction. `weakest` is the least coefficient over its unit
    standard error.
    """
    row_noise = _ROUNDING * signal / sqrt(rows)
    sum_noise = _SUM_ROUNDING * inflation * (step + leftover / sqrt(rows))
    residual_error = row_noise / residual + _SUM_ROUNDING * (leftover / residual) ** 2
    return row_noise + sum_noise < _TOLERANCE * weakest and residual_error < _TOLERANCE
