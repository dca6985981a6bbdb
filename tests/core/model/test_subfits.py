import numpy as np
import pytest

from slopewise.core import Fit, fit
from slopewise.core.errors import DIV0, LimitError
from slopewise.core.model import subfits
from slopewise.core.model.subfits import fit_groups, fit_windows
from slopewise.udfs import LR_BY
from tests.core.panels import panel

RNG = np.random.default_rng(1)
X = np.column_stack([45_000 + np.arange(60.0), RNG.uniform(1, 9, 60)])
Y = 1e6 + X @ [2, -3] + RNG.normal(size=60)
WEIGHTS = RNG.uniform(0.5, 3, 60)


def figures_of(line):
    per_term = np.column_stack([line.coefficients, line.standard_errors, line.p_values])[
        line.spec.slope_places
    ]
    return [*per_term.ravel(), *line.coefficients[: line.spec.has_intercept], line.r_squared, line.n]


@pytest.mark.parametrize("options", ["", "null=2", "log=both", "intercept=no", "se=hc3", "degree=2"])
@pytest.mark.parametrize("columns", [[0], [0, 1]])
@pytest.mark.parametrize("weights", [np.ones(60), WEIGHTS])
def test_each_part_equals_a_fit_of_its_own(options, columns, weights):
    whole = fit(X[:, columns], Y, options, weights)
    groups = np.arange(60) % 3
    parts = [*(np.arange(start, start + 13) for start in range(48)), *(groups == k for k in range(3))]
    ours = np.vstack(
        [
            fit_windows(whole.data, whole.options, 13).figures,
            fit_groups(whole.data, whole.options, groups).figures,
        ]
    )
    expected = [figures_of(fit(X[rows][:, columns], Y[rows], options, weights[rows])) for rows in parts]
    np.testing.assert_allclose(ours, expected, rtol=1e-8, atol=0)


def test_long_series_are_not_refitted_and_do_not_drift(monkeypatch):
    x = np.arange(200_000.0)
    y = 5 * x + np.random.default_rng(2).normal(size=len(x))
    whole = fit(x, y)
    monkeypatch.setattr(subfits, "fit_model", None)
    last = fit_windows(whole.data, whole.options, 10).figures[-1]
    np.testing.assert_allclose(last, figures_of(fit(x[-10:], y[-10:])), rtol=1e-9, atol=0)


def test_flat_exact_and_short_parts():
    whole = fit([1, 1, 1, 0.1, 0.2, 0.3, 1, 2, 5, 1, 2, 3], [1, 2, 3, 0.3, 0.6, 0.9, 4, 6, 1, 7, 7, 7])
    flat_x, exact, two, one, flat_y = fit_groups(
        whole.data, whole.options, np.repeat(range(5), [3, 3, 2, 1, 3])
    ).figures
    assert np.isnan(flat_x[:-1]).all() and np.isnan(one[:-1]).all()
    assert exact[:3] == pytest.approx([3, 0, 0], rel=1e-12, abs=0)
    np.testing.assert_allclose(two, [2, np.nan, np.nan, 2, 1, 2], rtol=1e-12)
    np.testing.assert_allclose(flat_y, [0, 0, np.nan, 7, np.nan, 3], rtol=1e-12)


def test_a_group_without_the_baseline_gives_no_figure_against_another_level():
    whole = fit(list("abcabc" + "bcbcbc"), RNG.normal(size=12))
    with_baseline, without = fit_groups(whole.data, whole.options, np.repeat([0, 1], 6)).figures
    assert np.isfinite(with_baseline).all()
    assert np.isnan(without[:-2]).all()


def test_too_many_separate_fits_are_refused():
    whole = fit(np.arange(1e6), RNG.normal(size=1_000_000), se="hc3")
    with pytest.raises(LimitError, match=r"seconds, past the limit of 60\. .* Use fewer rows"):
        fit_windows(whole.data, whole.options, 12)


def test_windows_that_lack_levels_are_solved_together_and_match_their_own_fits(monkeypatch):
    codes = np.append([0] * 30, RNG.integers(1, 12, size=120))
    x = {"Price": RNG.normal(size=150), "Kind": [f"k{code:02}" for code in codes]}
    whole = fit(x, RNG.normal(size=150))
    monkeypatch.setattr(subfits, "fit_model", None)
    figures = fit_windows(whole.data, whole.options, 25).figures
    lacking = 0
    for start, row in enumerate(figures):
        own = Fit(whole.data.subset(np.arange(start, start + 25)), whole.options, whole.spec)
        expected = np.column_stack([own.slopes, own.standard_errors[1:], own.p_values[1:]])
        if own.data.predictors[1].values.min() > 0:
            expected[1:], lacking = np.nan, lacking + 1
        np.testing.assert_allclose(row[:-3], expected.ravel(), rtol=1e-8)
    assert 0 < lacking < len(figures)


def test_a_flag_that_an_amount_all_but_repeats_keeps_its_slope():
    flag = np.arange(40.0) % 2
    whole = fit(np.column_stack([flag + 1e-7 * RNG.normal(size=40), flag]), RNG.normal(size=40))
    (row,) = fit_windows(whole.data, whole.options, 40).figures
    np.testing.assert_allclose(row[[0, 3]], whole.slopes, rtol=1e-8)


def test_a_group_without_the_baseline_has_no_slope_that_holds_only_there():
    table = panel(0)
    table = table[(table.Region != "East") | (table.Promo == 0)]
    x = table[["Region", "Price", "Age"]]
    header, *rows = LR_BY(x, table.Sales, table.Promo, "interact=Region*Price")
    whole, lacking = (dict(zip(header, row, strict=True)) for row in sorted(rows))
    own = fit(x[table.Promo == 0], table.Sales[table.Promo == 0], "interact=Region*Price")
    assert [whole[f"Slope of {name}"] for name in own.names[1:]] == pytest.approx(own.slopes, rel=1e-10)
    assert [name for name in own.names[1:] if lacking[f"Slope of {name}"] != DIV0] == ["Age"]


@pytest.mark.parametrize("options", ["within=Firm", "cluster=Firm"])
def test_each_group_has_its_own_units(options):
    table = panel(1)
    x, late = table[["Spend", "Firm"]], table.Firm > 108
    rows = {row[0]: row[1:4] for row in LR_BY(x, table.Sales, 1.0 * late, options)}
    own = fit(x[late], table.Sales[late], options)
    assert rows[1] == pytest.approx([own.slope, own.standard_errors[-1], own.p_values[-1]], rel=1e-9, abs=0)


def test_a_term_that_is_redundant_throughout_sends_no_part_to_be_fitted_alone(monkeypatch):
    x = np.column_stack([X, X.sum(axis=1)])
    whole = fit(x, Y)
    monkeypatch.setattr(subfits, "fit_model", None)
    last = fit_windows(whole.data, whole.options, 20).figures[-1]
    second = fit_groups(whole.data, whole.options, np.arange(60) // 40).figures[1]
    expected = figures_of(fit(x[40:], Y[40:]))
    assert np.isnan(expected[6:9]).all()
    np.testing.assert_allclose([last, second], [expected] * 2, rtol=1e-8, atol=0)
