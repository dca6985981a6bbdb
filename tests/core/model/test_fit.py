import doctest
import math
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import slopewise.core
from slopewise.core import InputError, fit, line_from_summary
from slopewise.core.errors import DomainError, NotEnoughDataError

X, Y = [1, 2, 3, 4, 5, 6], [12, 15, 19, 20, 26, 27]


@st.composite
def scatters(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    n = draw(st.integers(3, 80))
    x = rng.normal(draw(st.floats(-100, 100)), draw(st.floats(0.1, 100)), n)
    return x, draw(st.floats(-5, 5)) * x + rng.normal(0, draw(st.floats(0.1, 100)), n)


@given(scatters())
def test_line_passes_through_the_means_and_residuals_sum_to_zero(scatter):
    x, y = scatter
    line, size = fit(x, y), np.abs(y).max()
    assert line.predict(x.mean()).values[0] == pytest.approx(y.mean(), abs=1e-11 * size)
    assert line.residuals.sum() == pytest.approx(0, abs=1e-11 * size)
    np.testing.assert_allclose(line.fitted + line.residuals, y, rtol=0, atol=1e-14 * size)


@given(scatters(), st.floats(1e-3, 1e3), st.floats(-10, 10))
def test_r_is_symmetric_unit_free_and_the_root_of_r_squared(scatter, scale, offset):
    x, y = scatter
    r = fit(x, y).r
    assert r == pytest.approx(np.corrcoef(x, y)[0, 1], abs=1e-12)
    assert fit(y, x).r == pytest.approx(r, abs=1e-12)
    assert fit(x * scale + offset, y / scale).r == pytest.approx(r, abs=1e-9)
    assert fit(x, y).r_squared == pytest.approx(r * r, abs=1e-14)


@given(scatters(), st.integers(0, 1000))
def test_row_order_does_not_matter(scatter, seed):
    x, y = scatter
    order = np.random.default_rng(seed).permutation(len(x))
    shuffled, line = fit(x[order], y[order]), fit(x, y)
    np.testing.assert_allclose(shuffled.coefficients, line.coefficients, rtol=2e-13, atol=0)
    np.testing.assert_allclose(shuffled.standard_errors, line.standard_errors, rtol=2e-13, atol=0)


@given(scatters())
def test_summary_figures_give_the_same_line(scatter):
    x, y = scatter
    line = fit(x, y)
    published = line_from_summary(line.r, x.std(), y.std(), x.mean(), y.mean())
    assert published == pytest.approx((line.slope, line.intercept), rel=1e-9, abs=1e-9)


@pytest.mark.parametrize(
    ("figures", "error"),
    [
        ((1.2, 1, 1, 0, 0), DomainError),
        ((0.5, -1, 1, 0, 0), DomainError),
        ((0.5, 0, 1, 0, 0), NotEnoughDataError),
    ],
)
def test_impossible_summary_figures_are_refused(figures, error):
    with pytest.raises(error):
        line_from_summary(*figures)


def test_the_docstring_example_runs():
    assert doctest.testmod(slopewise.core) == (0, 2)


def test_repr_names_the_columns_and_shows_the_table():
    text = repr(fit(pd.Series(X, name="Spend"), pd.Series(Y, name="Sales"), level=0.9))
    assert text.startswith("Fit of Sales on Spend (level=0.9): 6 rows, R² 0.9708")
    assert text.splitlines()[-1].split() == ["Spend", "3.11429", "0.270047", "11.53", "0.000323"]


def test_a_fit_cannot_be_changed_through_itself_or_its_inputs():
    x, y = np.array(X, dtype=float), np.array(Y, dtype=float)
    line = fit(x, y)
    x[:], y[:] = 0, 0
    assert line.residuals[0] == pytest.approx(12 - 8.933333333 - 3.114285714, abs=1e-8)
    with pytest.raises(AttributeError):
        line.options = None
    for array in (line.coefficients, line.standard_errors, line.p_values, line.residuals):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1


def test_a_read_only_array_is_copied_too():
    x, y = np.array(X, dtype=float), np.array(Y, dtype=float)
    view = y[:]
    x.flags.writeable = view.flags.writeable = False
    data = fit(x, view).data
    assert not np.shares_memory(data.predictors[0].values, x)
    assert not np.shares_memory(data.outcome.values, y)


def test_one_slope_is_not_picked_from_several():
    with pytest.raises(AttributeError, match="slopes"):
        _ = fit(X, Y, degree=2).slope


def test_rounded_decimals_on_a_line_are_an_exact_fit():
    x = [0.1, 0.2, 0.3, 0.7, 1.1]
    line = fit(x, [0.3, 0.6, 0.9, 2.1, 3.3])
    assert line.is_exact
    assert line.intercept == 0
    assert math.isnan(line.p_values[0])
    assert line.p_values[1] == 0


def test_a_flat_outcome_is_not_called_significant():
    line = fit(X, [0.1] * 6)
    assert line.slope == 0
    assert math.isnan(line.p_values[1])
    assert math.isnan(line.r_squared)
    assert math.isnan(line.f_p_value)


def test_an_exact_fit_at_the_null_has_no_p():
    assert math.isnan(fit(X, X, null=1).p_values[1])


def test_values_that_differ_only_by_rounding_do_not_vary():
    with pytest.raises(NotEnoughDataError, match="does not vary"):
        fit([0.3, 0.1 + 0.2, 0.3, 0.3], [1, 2, 3, 4])


def test_a_total_of_other_predictors_is_redundant():
    parts = np.random.default_rng(1).uniform(0, 1000, (30, 2)).round(2)
    y = parts @ [1, 2] + np.random.default_rng(2).normal(size=30)
    line = fit(np.column_stack([parts, parts.sum(axis=1).round(2)]), y)
    assert line.redundant.tolist() == [False, False, False, True]
    np.testing.assert_allclose(line.standard_errors[:3], fit(parts, y).standard_errors, rtol=1e-12)
    np.testing.assert_allclose(line.fitted, fit(parts, y).fitted, rtol=1e-12)


def test_an_unusual_combination_extrapolates_though_each_value_is_in_range():
    line = fit({"a": X, "b": [1.1, 1.9, 3.2, 3.9, 5.1, 5.9]}, Y)
    assert line.predict([[1, 1.1], [3, 3.1], [6, 1.2]]).extrapolated.tolist() == [False, False, True]


def test_pearsons_r_does_not_depend_on_the_intercept():
    assert fit(X, Y, intercept=False).r == pytest.approx(fit(X, Y).r, rel=1e-14)


def test_hc3_names_a_row_that_has_a_term_to_itself():
    with pytest.raises(InputError, match="Row 6"):
        _ = fit([1, 1, 1, 1, 1, 2], Y, se="hc3").standard_errors


def test_scaling_the_weights_changes_no_range():
    weights = np.array([1, 2, 3, 1, 2, 3])
    small, large = (fit(X, Y, weights=weights * scale).predict(7) for scale in (1, 1e6))
    np.testing.assert_allclose(large.high, small.high, rtol=1e-13)


def test_a_new_row_that_breaks_a_redundancy_is_an_extrapolation():
    x = np.arange(1.0, 7)
    line = fit({"a": x, "b": 2 * x + 1, "c": [4] * 6}, [12, 15, 19, 20, 26, 27], weights=x)
    assert line.predict([[3.5, 8, 4], [3.5, 11, 4]]).extrapolated.tolist() == [False, True]


def test_many_new_rows_of_a_wide_model_are_predicted_in_blocks():
    rng = np.random.default_rng(4)
    kinds = np.arange(900) % 300
    line = fit(kinds, kinds + rng.normal(size=900), "category=x")
    new = rng.integers(299, size=100_000).astype(float)[:, None]
    tracemalloc.start()
    many = line.predict_at(new)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6
    np.testing.assert_allclose(many.high[-5:], line.predict_at(new[-5:]).high, rtol=1e-12)


def test_the_fit_without_the_most_rows_is_kept_and_no_other_is_taken_for_it():
    x, y = np.random.default_rng(6).normal(size=(2, 30))
    line = fit(x, y)
    rest = line.without(np.array([3, 8]))
    assert line.without(np.array([3])).slope == fit(np.delete(x, 3), np.delete(y, 3)).slope
    assert line.without(np.array([8, 3])) is rest
    assert line.without(np.array([3, 9])).slope == fit(np.delete(x, [3, 9]), np.delete(y, [3, 9])).slope
