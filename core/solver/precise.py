"""More digits than one pass in float64 keeps: a pilot solution refined, or one in 60-digit decimals."""

import math
from decimal import Context, Decimal, localcontext
from typing import Any

import numpy as np

from slopewise.core.arrays import Floats, row_norms
from slopewise.core.solver.error_free import ExactColumns
from slopewise.core.solver.orthogonal import Sizes, orthogonalise
from slopewise.core.solver.problem import Decimals, Numbers, Problem, Solution
from slopewise.core.solver.products import cross_products
from slopewise.core.solver.rounding import MOST_INFLATION, STORED_ROUNDING, is_in_range

CONTEXT = Context(prec=60)
# 73 bits leave too few digits in what is less than this share of the parts that it is made from.
_LEAST_REFINED = 1e-7
# This far below that, they cannot tell a coefficient from zero.
_BEYOND_REFINING = 1e-14
# The rounding of the residual's products with the columns, beside that of the residual. Overlap magnifies it.
_GRADIENT_NOISE = 1e-3
# Of a sum of squares, float64 cannot tell these shares from nothing: surely, and after many steps.
_FLOAT_NOISE, _GATHERED_NOISE = 1e-15, 1e-12
_ZERO = Decimal(0)


@np.errstate(all="ignore")
def reorthogonalise(problem: Problem) -> Solution | None:
    """A solution to refine, where terms overlap or repeat: Gram-Schmidt in float64, and again on what that
    leaves of the data. None for an exact fit, and where the overlap takes more precision still."""
    data, first_slope, shift = [*problem.columns, problem.y], int(problem.intercept), _middles(problem)
    gram = cross_products(data, problem.weights, first_slope, shift.tolist(), [])
    squares = gram.diagonal()
    for column, at, square in zip(data, shift, squares[first_slope:], strict=True):
        if not is_in_range(math.sqrt(square), 0.0) and (column != at).any():
            return None
    sizes = _sizes(problem, gram, shift)
    first, _ = orthogonalise(gram, lambda _, parts, left: left <= _GATHERED_NOISE * (parts**2 @ squares))
    # y itself goes along, to give the part of it that the terms explain.
    gram = _exact_columns(problem, shift).combined_gram(np.column_stack([first, np.eye(len(first))[-1]]))
    gram, with_y = gram[:-1, :-1], gram[-1, :-2]
    second, leftovers = orthogonalise(
        gram, lambda at, _, left: sizes.is_rounding(at, first[:, at], left + _FLOAT_NOISE * gram[at, at])
    )
    kept = leftovers != 0
    unit = second[:, kept] / np.sqrt(leftovers[kept])
    whitener = first @ unit
    if not (
        kept[-1]
        and (row_norms(unit) ** 2 * gram.diagonal()).max() < MOST_INFLATION
        and (row_norms(whitener) * np.sqrt(squares)).max() < 1 / _LEAST_REFINED
    ):
        return None
    unit, first, centred = unit[:-1, :-1], first[:-1, :-1], -whitener[:-1, -1] / whitener[-1, -1]
    whitener = whitener[:-1, :-1]
    to_raw = _to_raw(problem, shift, np.eye(len(first)), 0.0)
    raw_whitener = to_raw @ whitener
    cancels = kept[:-1] & ~(np.abs(to_raw) @ row_norms(whitener) <= MOST_INFLATION * row_norms(raw_whitener))
    if cancels.any():
        with localcontext(CONTEXT):
            exact = _to_raw(problem, _decimals(shift), _decimals(first), _ZERO)
        raw_whitener[cancels] = exact[cancels].astype(np.float64) @ unit
    errors = np.where(kept[:-1], row_norms(raw_whitener), np.nan)
    if not all(is_in_range(error, 0.0) for error in errors[kept[:-1]]):
        return None
    pilot = _to_raw(problem, shift, centred, shift[-1])
    norms = math.sqrt(leftovers[-1]), math.hypot(*(with_y @ unit)[first_slope:])
    return Solution(pilot, errors, raw_whitener, shift[:-1], float(shift[-1]), centred, whitener, *norms)


def refine(problem: Problem, pilot: Solution) -> Solution | None:
    """Give the coefficients their last digits, where the covariance has them. None when that takes more
    precision still."""
    first_slope, shift = int(problem.intercept), np.append(pilot.shift, pilot.y_shift)
    gradient, squares = _exact_columns(problem, shift).residual_products(np.append(-pilot.centred, 1.0))
    step = gradient[:-1] @ pilot.whitener
    correction = pilot.whitener @ step
    centred, kept = pilot.centred + correction, ~np.isnan(pilot.unit_errors)
    # Its columns are those of the basis, in orthonormal coordinates.
    upper = np.linalg.inv(pilot.whitener[kept]).astype(np.float64)
    fitted, lengths = upper @ centred[kept], row_norms(upper.T)
    with localcontext(CONTEXT):
        exact = _decimals(pilot.centred) + _decimals(correction)
        coefficients = _to_raw(problem, _decimals(shift), exact, Decimal(pilot.y_shift)).astype(np.float64)
    residual = math.sqrt(max(squares - float(step @ step), 0.0))
    overlap = (lengths * row_norms(pilot.whitener[kept])).max(initial=1.0)
    parts = math.hypot(*lengths * centred[kept], residual, _GRADIENT_NOISE * overlap * residual)
    least = _LEAST_REFINED * parts + overlap * math.hypot(*step)
    strengths = np.abs(coefficients) / pilot.unit_errors
    # Such as that of a level whose mean is the baseline's, which whole numbers often give.
    is_zero = strengths < _BEYOND_REFINING * least
    if not strengths[kept & ~is_zero].min(initial=residual) > least:
        return None
    return pilot._replace(
        coefficients=np.where(kept, coefficients * ~is_zero + 0.0, np.nan),
        centred=centred,
        residual_norm=residual,
        # Where terms overlap, their parts of the fitted values cancel.
        explained_norm=math.hypot(*fitted[first_slope:])
        if overlap**2 < MOST_INFLATION
        else pilot.explained_norm,
    )


def solve_in_decimals(problem: Problem) -> Solution:
    """Solve any problem, from cross products that are all but exact. Time grows with the terms cubed."""
    shift = _middles(problem)
    with localcontext(CONTEXT):
        gram, exact_shift = _exact_columns(problem, shift).gram(), _decimals(shift)
        sizes = _sizes(problem, gram, exact_shift)
        combinations, leftovers = orthogonalise(gram, sizes.is_rounding)
        fitted = np.array([bool(leftover) for leftover in leftovers[:-1]])
        whitener = combinations[:-1, :-1][:, fitted] / np.sqrt(leftovers[:-1][fitted])
        centred = -combinations[:-1, -1]
        coefficients = _to_raw(problem, exact_shift, centred, exact_shift[-1])
        raw_whitener = _to_raw(problem, exact_shift, whitener, _ZERO)
        explained = _explained_norm(problem, gram, centred)
        if not leftovers[-1]:
            # In an exact fit, a coefficient made of rounding alone is zero: it must not get p = 0.
            rounding = Decimal(STORED_ROUNDING / 8) * (np.abs(combinations[:, -1]) @ sizes.stored)
            coefficients[coefficients**2 <= rounding**2 * (raw_whitener**2).sum(axis=1)] = _ZERO
            explained *= bool(coefficients[int(problem.intercept) :].any())
        raw_whitener = raw_whitener.astype(np.float64)
        return Solution(
            np.where(fitted, coefficients.astype(np.float64), np.nan) + 0.0,
            np.where(fitted, row_norms(raw_whitener), np.nan),
            raw_whitener,
            shift[:-1],
            float(shift[-1]),
            centred.astype(np.float64),
            whitener.astype(np.float64),
            float(leftovers[-1].sqrt()),
            explained,
        )


def _middles(problem: Problem) -> Floats:
    if not problem.intercept:
        return np.zeros(len(problem.columns) + 1)
    # A value from the column itself, so that a constant column becomes exactly zero.
    stride = max(1, len(problem.y) // 1000)
    samples = np.sort([column[::stride] for column in (*problem.columns, problem.y)])
    return samples[:, samples.shape[1] // 2].copy()


def _decimals(values: Floats) -> Decimals:
    return np.array(list(map(Decimal, values.ravel().tolist())), dtype=object).reshape(values.shape)


def _exact_columns(problem: Problem, shift: Floats) -> ExactColumns:
    data, tails = [*problem.columns, problem.y], problem.tails
    if problem.intercept:
        data.insert(0, np.broadcast_to(1.0, len(problem.y)))
        tails = [None, *tails]
        shift = np.append(0.0, shift)
    return ExactColumns(data, tails, shift, problem.weights)


def _sizes(problem: Problem, gram: Numbers, shift: Numbers) -> Sizes:
    if (given := problem.stored_norms) is not None:
        return Sizes(*[_decimals(given) if gram.dtype == object else given] * 2)
    stored = spread = gram.diagonal()
    if problem.intercept:
        shift = np.append(0 * shift[0], shift)
        stored, spread = (
            stored + 2 * shift * gram[0] + shift**2 * gram[0, 0],
            spread - gram[0] ** 2 / gram[0, 0],
        )
    return Sizes(np.sqrt(np.abs(stored)), np.sqrt(np.abs(spread)))


def _to_raw(problem: Problem, shift: Numbers, centred: Numbers, y_shift: Any) -> Numbers:
    """In floats or in decimals, as it is given."""
    raw = centred.copy()
    if problem.intercept:
        raw[0] += y_shift - shift[:-1] @ centred[1:]
    return problem.expand(raw, Decimal if raw.dtype == object else float)


def _explained_norm(problem: Problem, gram: Decimals, centred: Decimals) -> float:
    first_slope = int(problem.intercept)
    with_y = gram[first_slope:-1, -1]
    if first_slope:
        with_y = with_y - gram[0, 1:-1] * gram[0, -1] / gram[0, 0]
    return float(_ZERO.max(sum(centred[first_slope:] * with_y, _ZERO)).sqrt())
