"""The solver against NIST's certified values and against exact rational arithmetic."""

import json
from fractions import Fraction

import numpy as np
import pytest
from scipy import special

from slopewise.core import fit
from slopewise.core.solver import Problem
from slopewise.core.solver.cholesky import solve_by_cholesky
from slopewise.core.solver.line import solve_line
from slopewise.core.solver.precise import refine, reorthogonalise, solve_in_decimals
from slopewise.udfs import LR_COEFS

THIRTEEN_DIGITS = 1e-13
NIST_SETS = [
    "Norris",
    "Pontius",
    "NoInt1",
    "NoInt2",
    "Filip",
    "Longley",
    *(f"Wampler{k}" for k in range(1, 6)),
]


def exact_fit(x, y, degree=1, intercept=True, weights=None):
    """Coefficients and standard errors by Gauss-Jordan elimination on fractions."""
    rows = [
        [Fraction(1)] * intercept
        + [Fraction(v) ** k for v in row for k in range(1, degree + 1)]
        + [Fraction(out)]
        for row, out in zip(np.reshape(x, (len(y), -1)).tolist(), np.asarray(y).tolist(), strict=True)
    ]
    table = np.array(rows, dtype=object)
    w = np.array([Fraction(v) for v in ([1] * len(y) if weights is None else weights.tolist())], dtype=object)
    gram = (table.T * w) @ table
    p = len(gram) - 1
    work = np.hstack([gram[:p], np.eye(p, dtype=int).astype(object)])
    for pivot in range(p):
        work[pivot] = work[pivot] / work[pivot, pivot]
        for other in set(range(p)) - {pivot}:
            work[other] = work[other] - work[other, pivot] * work[pivot]
    beta = work[:, p]
    variance = (gram[p, p] - beta @ gram[:p, p]) / (len(y) - p)
    return beta.astype(float), [square_root(variance * work[k, p + 1 + k]) for k in range(p)]


def square_root(value):
    half = (value.numerator.bit_length() - value.denominator.bit_length()) // 2
    return np.ldexp(float(value / Fraction(4) ** half) ** 0.5, half)


def assert_thirteen_digits(x, y, **options):
    coefficients, errors = exact_fit(x, y, **options)
    line = fit(x, y, **options)
    np.testing.assert_allclose(line.coefficients, coefficients, rtol=THIRTEEN_DIGITS, atol=0)
    np.testing.assert_allclose(line.standard_errors, errors, rtol=THIRTEEN_DIGITS, atol=0)


@pytest.mark.parametrize("name", NIST_SETS)
def test_nist_set_has_thirteen_digits_through_the_formula(shared_data, name):
    certified = json.loads((shared_data / "nist" / "certified.json").read_text())[name]
    table = np.loadtxt(shared_data / "nist" / certified["file"], delimiter=",", skiprows=1)
    x, y = (tuple(map(tuple, part.tolist())) for part in (table[:, 1:], table[:, :1]))
    options = f"degree={certified['degree']}; intercept={'yes' if certified['intercept'] else 'no'}"
    rows = LR_COEFS(x, y, options)[1:]
    for column, key in ((1, "coefficients"), (2, "standard_errors")):
        expected = np.array(certified[key], dtype=float)
        np.testing.assert_allclose([row[column] for row in rows], expected, rtol=THIRTEEN_DIGITS, atol=0)


HARD_PREDICTORS = {
    "dates": lambda rng, n: 45_000.0 + np.arange(n),
    "timestamps": lambda rng, n: 1.7e9 + np.sort(rng.uniform(0, 600, n)),
    "seconds as days": lambda rng, n: 45_000 + np.arange(n) / 86_400,
    "tiny": lambda rng, n: rng.uniform(1, 2, n) * 1e-170,
    "huge": lambda rng, n: rng.uniform(1, 2, n) * 1e170,
    "near twins": lambda rng, n: rng.normal(size=(n, 1)) + 1e-9 * rng.normal(size=(n, 2)),
    "mixed scales": lambda rng, n: rng.normal(3, 1, (n, 3)) * [1e-9, 1, 1e12],
    "few values": lambda rng, n: rng.choice([0.1, 0.2, 0.7], n),
    "ordinary": lambda rng, n: rng.uniform(0, 100, (n, 2)),
}


@pytest.mark.parametrize("noise", [1e-7, 1e-2, 1.0, 1e8])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("kind", HARD_PREDICTORS)
def test_hard_data_matches_exact_arithmetic(kind, weighted, noise):
    rng = np.random.default_rng(7)
    for n in (12, 150):
        x = HARD_PREDICTORS[kind](rng, n).reshape(n, -1)
        y = ((x - x.min(axis=0)) / np.ptp(x, axis=0)).sum(axis=1) + noise * rng.normal(size=n)
        assert_thirteen_digits(x, y, weights=rng.uniform(0.1, 9, n) if weighted else None)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("degree", [2, 3, 5, 10])
def test_polynomial_in_years_matches_exact_arithmetic(degree, intercept):
    years = np.arange(1990.0, 2026)
    y = 100 + 3 * np.sin(years / 5) + np.random.default_rng(degree).normal(size=len(years))
    assert_thirteen_digits(years, y, degree=degree, intercept=intercept)


def test_powers_typed_as_columns_are_not_taken_for_redundant():
    years = np.arange(1990.0, 2026)
    y = np.random.default_rng(1).normal(size=len(years))
    assert_thirteen_digits(np.column_stack([years**k for k in range(1, 5)]), y)


@pytest.mark.parametrize("scale", [1e-250, 1e250])
def test_tiny_and_huge_outcomes(scale):
    rng = np.random.default_rng(2)
    x = rng.uniform(0, 9, 30)
    assert_thirteen_digits(x, (x + rng.normal(size=30)) * scale)


@pytest.mark.parametrize("seed", range(4))
def test_many_rows_with_a_near_zero_intercept(seed):
    rng = np.random.default_rng(seed)
    x = np.sort(rng.uniform(0, 100, 20_000)).round(seed)
    assert_thirteen_digits(x, 3 * x + rng.normal(size=len(x)))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("rows", [40, 25_001])
def test_ordinary_data_does_not_pay_for_extra_precision_and_every_route_agrees(rows, weighted):
    rng = np.random.default_rng(3)
    x = rng.uniform(0, 100, rows)
    problem = Problem(
        [x], 50 + 3 * x + rng.normal(size=rows), rng.uniform(1, 3, rows) if weighted else None, True
    )
    precise = solve_in_decimals(problem)
    for route in (solve_line, solve_by_cholesky):
        solution, accurate = route(problem)
        assert accurate
        nudged = solution._replace(centred=solution.centred * (1 + 1e-9))
        np.testing.assert_allclose(
            refine(problem, nudged).coefficients, precise.coefficients, rtol=3e-16, atol=0
        )
        for field in ("coefficients", "unit_errors", "raw_whitener", "residual_norm", "explained_norm"):
            np.testing.assert_allclose(
                getattr(solution, field), getattr(precise, field), rtol=THIRTEEN_DIGITS, atol=0
            )


@pytest.mark.parametrize(("rows", "noise"), [(22, 1e-6), (102, 0.05), (302, 9.0), (1002, 170.0)])
def test_tiny_p_values_keep_their_digits(rows, noise):
    x = np.arange(float(rows))
    line = fit(x, x + noise * np.random.default_rng(4).normal(size=rows))
    # With even degrees of freedom the tail is a series of positive terms, summed here in logs.
    half, share = (rows - 2) // 2, (rows - 2) / (rows - 2 + line.t_values[1] ** 2)
    k = np.arange(half, half + 4000)
    logs = special.gammaln(k + 0.5) - special.gammaln(k + 1) - special.gammaln(0.5) + k * np.log(share)
    expected = np.exp(special.logsumexp(logs)) * np.sqrt(1 - share)
    assert 1e-305 < expected < 1e-120
    assert line.p_values[1] == pytest.approx(expected, rel=1e-11, abs=0)


def overlapping_problem(seed):
    """Columns that share a part, with a sum of two, a constant and an empty one among them."""
    rng = np.random.default_rng(seed)
    rows, terms = rng.integers(100, 700), rng.integers(6, 80)
    x = rng.normal(size=(terms, rows)) + 10 ** rng.uniform(0, 4) * rng.normal(size=rows)
    x = (x + rng.uniform(0, 2000, (terms, 1))) * 10.0 ** rng.integers(-3, 4, (terms, 1))
    x[1] = x[1] / x[1].std() * x[0].std()
    x[2], x[4], x[5] = x[0] + x[1], 0.1, 0.0
    y = (x / np.maximum(x.std(axis=1), 1)[:, None]).sum(axis=0) + rng.normal(size=rows)
    return Problem(list(x), y, rng.uniform(1, 9, rows) if seed % 2 else None, seed % 3 > 0)


@pytest.mark.parametrize("seed", range(12))
def test_overlapping_and_redundant_terms_get_their_digits_without_decimals(seed):
    problem = overlapping_problem(seed)
    solution, precise = refine(problem, reorthogonalise(problem)), solve_in_decimals(problem)
    assert np.flatnonzero(np.isnan(solution.coefficients)).tolist() == ([3, 5, 6] if seed % 3 else [2, 5])
    for field in ("coefficients", "unit_errors", "residual_norm", "explained_norm"):
        np.testing.assert_allclose(getattr(solution, field), getattr(precise, field), rtol=THIRTEEN_DIGITS)


@pytest.mark.parametrize(("levels", "rows"), [(5, 10), (200, 10), (3, 10_000)])
def test_a_level_with_the_baselines_mean_gets_zero_without_decimals(levels, rows):
    y = np.random.default_rng(levels).integers(1, 6, (levels, rows)).astype(float)
    y[1] = y[0, ::-1]
    codes = np.repeat(np.arange(levels), rows)
    problem = Problem([1.0 * (codes == code) for code in range(1, levels)], y.ravel(), None, True)
    slopes = refine(problem, solve_by_cholesky(problem).solution).coefficients[1:]
    np.testing.assert_allclose(slopes, (y[1:].sum(axis=1) - y[0].sum()) / rows, rtol=1e-15, atol=0)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("degree", [4, 7])
def test_a_curve_in_a_skewed_column_keeps_its_digits_without_decimals(seed, degree):
    rng = np.random.default_rng(seed)
    x = rng.lognormal(3, 1.2, 3000).round(2) + 1
    problem = fit(x, 10 * np.log(x) + rng.normal(size=len(x)), degree=degree).problem
    solution, precise = refine(problem, reorthogonalise(problem)), solve_in_decimals(problem)
    for field in ("coefficients", "unit_errors", "residual_norm", "explained_norm"):
        np.testing.assert_allclose(getattr(solution, field), getattr(precise, field), rtol=THIRTEEN_DIGITS)


def test_the_intercepts_error_keeps_its_digits_where_far_columns_cancel_in_it():
    rng = np.random.default_rng(0)
    x, y, noise = rng.normal(size=(3, 200))
    x = np.append(x[:20], 1e5 + x[20:])
    problem = Problem([x, x + noise], y, np.append(np.ones(20), np.full(180, 1e-9)), True)
    pilot, precise = reorthogonalise(problem), solve_in_decimals(problem)
    np.testing.assert_allclose(pilot.unit_errors, precise.unit_errors, rtol=THIRTEEN_DIGITS)


def test_one_pass_leaves_a_curve_that_it_would_solve_as_separate_columns():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 500)
    problem = fit(np.column_stack([x, x + rng.normal(0, 0.55, 500)]), rng.normal(size=500), degree=2).problem
    assert solve_by_cholesky(problem._replace(expansion=()))
    assert solve_by_cholesky(problem) is None
