"""Tail areas and quantiles, from scipy.special because scipy.stats is slow to import and to call.

scipy loads `special` on first use, so commands that fit nothing start without it.
"""

import math

import numpy as np
import scipy

from slopewise.core.arrays import Floats


def two_sided_p(t: Floats | float, df: Floats | float) -> Floats:
    p: Floats = scipy.special.stdtr(df, np.copysign(t, -1.0))
    return p + p


def t_multiplier(level: float, df: float) -> float:
    """How many standard errors an interval extends on each side. NaN with no degrees of freedom."""
    return float(t_multipliers(level, df)) if df > 0 else math.nan


def t_multipliers(level: float, df: Floats | float) -> Floats:
    """The same for each of several degrees of freedom."""
    multipliers: Floats = -scipy.special.stdtrit(df, (1 - level) / 2)
    return multipliers


def f_tail(f: float, df_top: float, df_bottom: float) -> float:
    if df_bottom == math.inf:
        return float(scipy.special.chdtrc(df_top, f * df_top))
    return float(scipy.special.fdtrc(df_top, df_bottom, f))


def normal_tail(z: float) -> float:
    return float(scipy.special.ndtr(-z))


def normal_scores(count: int) -> Floats:
    """Where `count` sorted draws from a standard normal are expected to fall (Blom's positions)."""
    scores: Floats = scipy.special.ndtri((np.arange(1, count + 1) - 0.375) / (count + 0.25))
    return scores


def shapiro_francia(values: Floats) -> tuple[float, float]:
    """W', and Royston's z for it, which is high where the values are not normal."""
    count, ordered = len(values), np.sort(values - values.mean())
    scores = normal_scores(count)
    w = float((ordered @ scores) ** 2 / max((ordered @ ordered) * (scores @ scores), 1e-300))
    u = math.log(count)
    v = math.log(u)
    mean, spread = -1.2725 + 1.0521 * (v - u), 1.0308 - 0.26758 * (v + 2 / u)
    return w, (math.log(max(1 - w, 1e-300)) - mean) / spread


def beta_two_sided_p(value: float, mean: float, variance: float) -> float:
    """Twice the smaller tail of the beta distribution with this mean and variance."""
    size = mean * (1 - mean) / variance - 1
    a, b = mean * size, (1 - mean) * size
    return min(
        1.0, 2 * float(min(scipy.special.betainc(a, b, value), scipy.special.betainc(b, a, 1 - value)))
    )
