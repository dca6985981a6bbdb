import numpy as np
import pytest

from slopewise.core.model.answer import mean_range
from tests.templates.summary.sheets import cases, charts_of, find, points


def names(chart):
    return find(chart, "//c:ser/c:tx/c:v/text()")


@pytest.mark.parametrize(
    ("case", "line", "centre"),
    [
        ("line", "Fitted line", "average"),
        ("curve", "Fitted curve", "average"),
        ("logs", "Fitted curve", "median"),
    ],
)
def test_one_predictor_gets_the_data_the_line_and_both_bands(case, line, centre):
    fit = cases()[case]
    chart = charts_of(fit)[0]
    np.testing.assert_array_equal(
        points(chart, "Data"), [fit.data.predictors[0].values, fit.data.outcome.values]
    )
    x, y = points(chart, line)
    expected = fit.predict_at(x[:, None])
    assert [x[0], x[-1]] == fit.ranges[0].tolist()
    low, high = (points(chart, "95% range for one new row", side)[1] for side in (0, 1))
    np.testing.assert_allclose([y, low, high], [expected.values, expected.low, expected.high], rtol=1e-14)
    # Where the answer widens the line's range, it is drawn at fewer points.
    (at, low), (_, high) = (points(chart, f"95% range for the {centre}", side) for side in (0, 1))
    assert [at[0], at[-1]] == [x[0], x[-1]]
    np.testing.assert_allclose([low, high], mean_range(fit, at[:, None]), rtol=1e-14)


@pytest.mark.parametrize("case", ["two rows", "exact"])
def test_a_fit_with_no_misses_has_no_bands(case):
    assert names(charts_of(cases()[case])[0]) == ["Data", "Fitted line"]


def test_logs_over_a_wide_range_get_log_axes():
    assert find(charts_of(cases()["logs"])[0], "//c:logBase/@val") == ["10", "10"]


def test_a_few_groups_get_a_line_and_a_shape_each():
    fit = cases()["groups"]
    chart = charts_of(fit)[0]
    x, y = points(chart, "West, fitted")
    np.testing.assert_allclose(y, fit.predict_at(np.column_stack([x, np.full_like(x, 2)])).values, rtol=1e-14)
    np.testing.assert_array_equal(points(chart, "West")[1], fit.data.outcome.values[2::3])
    assert find(chart, "//c:symbol[@val!='none']/@val") == ["circle", "triangle", "square"]


def test_a_category_alone_gets_a_named_strip_for_each_level():
    fit = cases()["category"]
    chart = charts_of(fit)[0]
    assert find(chart, "//c:dLbl//a:t/text()") == ["North", "South", "West"]
    means = fit.data.outcome.values.reshape(-1, 3).mean(axis=0)
    np.testing.assert_allclose(points(chart, "Average")[1][::2], means, rtol=1e-13)


def test_several_predictors_get_actual_against_fitted():
    fit = cases()["several"]
    np.testing.assert_array_equal(points(charts_of(fit)[-4], "Data"), [fit.fitted, fit.data.outcome.values])
