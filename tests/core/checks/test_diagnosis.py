import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.stattools import durbin_watson

from slopewise.core import Fit, Options, fit
from slopewise.core.cells import read_column
from slopewise.core.checks import diagnose
from slopewise.core.checks.unusual import check_unusual
from slopewise.core.data.dataset import assemble

NAMES = ["Linearity", "Normal residuals", "Constant variance", "Independence", "Unusual points", "Overlap"]
RNG = np.random.default_rng(11)
X, NOISE = RNG.uniform(1, 10, 120), RNG.normal(size=120)


def warnings(line):
    return {check.name: check.text for check in diagnose(line).checks if check.status == "Warning"}


def statuses(line):
    return [check.status for check in diagnose(line).checks]


def test_anscombes_four_sets_get_four_readings(shared_data):
    table = pd.read_csv(shared_data / "textbook" / "anscombe.csv")
    fine, curved, outlier, decider = (fit(table[f"x{k}"], table[f"y{k}"]) for k in range(1, 5))
    assert statuses(fine) == ["OK"] * 6
    assert list(warnings(curved)) == ["Linearity"]
    assert "degree=2" in warnings(curved)["Linearity"]
    assert list(warnings(outlier)) == list(warnings(decider)) == ["Unusual points"]
    assert "from 0.5 to 0.345" in warnings(outlier)["Unusual points"]
    assert (diagnose(outlier).flags, diagnose(decider).flags) == ({2: "Outlier"}, {7: "Decides the slope"})


def test_good_data_passes_all_six_in_order():
    diagnosis = diagnose(fit(X, X + NOISE))
    assert [check.name for check in diagnosis.checks] == NAMES
    assert diagnosis.verdict.status == "OK"
    assert diagnosis.checks[3].statistic == pytest.approx(
        durbin_watson(fit(X, X + NOISE).residuals), rel=1e-12
    )


@pytest.mark.parametrize("rows", [2, 3, 4, 7])
def test_too_few_rows_are_not_checked(rows):
    line = fit(X[:rows], (X + NOISE)[:rows])
    assert statuses(line)[:5] == ["Not checked"] * 5
    assert diagnose(line).verdict.headline == "Too few rows to check"


def test_a_gross_typo_is_named_by_source_row_and_label_even_in_a_short_table():
    x, y = read_column([1, 2, 3, 4, 5, 6], "x"), read_column([12, 15, 1900, 20, 26, 27], "y")
    line = Fit(assemble([x], y, rows=range(12, 18), labels=["a", "b", "Leeds", "d", "e", "f"]), Options())
    assert warnings(line)["Unusual points"].startswith("Row 14 (Leeds) is an outlier")


@pytest.mark.parametrize("factor", [100, 1e9])
def test_a_mistyped_x_decides_the_slope_and_the_true_slope_is_given(factor):
    x = X.copy()
    x[4] *= factor
    found = warnings(fit(x, 2 * X + NOISE / 1000))
    assert list(found) == ["Unusual points"]
    assert "Row 5 stands apart" in found["Unusual points"]
    assert " to 2." in found["Unusual points"]


def test_following_the_advice_clears_the_warning():
    growth = np.exp(X / 3 + NOISE / 5)
    assert "log=y" in warnings(fit(X, growth))["Constant variance"]
    assert warnings(fit(X, growth, log="y")) == {}
    assert "se=hc3" in warnings(fit(X, X * NOISE))["Constant variance"]
    assert "Constant variance" not in warnings(fit(X, X * NOISE, se="hc3"))
    assert warnings(fit(X, X * NOISE, weights=X**-2)) == {}


def test_a_gross_typo_is_still_reported_among_lopsided_misses():
    y = X + np.random.default_rng(1).exponential(size=120) + 40 * (np.arange(120) == 60)
    assert list(warnings(fit(X, y))) == ["Normal residuals", "Unusual points"]


def test_a_curve_in_sorted_rows_is_one_warning():
    x = np.sort(X)
    assert list(warnings(fit(x, (x - 4) ** 2 + NOISE))) == ["Linearity"]


def test_a_missing_intercept_is_named():
    assert "without intercept=no" in warnings(fit(X, 20 + X + NOISE, intercept=False))["Linearity"]


def test_rows_sorted_by_the_outcome_say_nothing_about_independence():
    order = np.argsort(X + 3 * NOISE)
    assert statuses(fit(X[order], (X + 3 * NOISE)[order]))[3] == "Not checked"


def test_runs_are_found_in_date_order_however_the_rows_are_sorted():
    dates, order = pd.Series(pd.date_range("2024-01-01", periods=120)), RNG.permutation(120)
    runs = np.convolve(NOISE, np.ones(3), "same")
    assert "runs" in warnings(fit(dates[order], runs[order]))["Independence"]


def test_a_yes_or_no_outcome_is_named():
    assert "only two values" in warnings(fit(X, NOISE > 0))["Normal residuals"]


def test_overlap_names_the_predictors_and_ignores_a_categorys_own_levels():
    twins = fit(
        {"Price": X, "Gross": X * 1.2 + RNG.normal(0, 0.1, 120), "Rain": RNG.normal(size=120)}, X + NOISE
    )
    assert warnings(twins)["Overlap"].startswith("Price and Gross move closely together")
    rare_baseline = fit({"Team": ["a", "a", *"bc" * 59], "Price": X}, X + NOISE)
    assert rare_baseline.vif.max() > 10
    assert "Overlap" not in warnings(rare_baseline)


def test_an_exact_fit_has_nothing_to_check():
    assert diagnose(fit(X, 2 * X)).verdict.headline == "An exact fit"


@pytest.mark.parametrize("intercept", [0, 20])
def test_a_totals_row_is_named_even_when_it_lies_on_the_line(intercept):
    y = intercept + 5 * X + NOISE
    found = warnings(fit([*X, X.sum()], [*y, y.sum()], totals="keep"))
    assert list(found) == ["Unusual points"]
    assert found["Unusual points"].startswith("Row 121 looks like a totals row")


def test_a_header_of_years_is_named():
    assert (
        "Row 1 looks like a header" in warnings(fit([2023, *X], [2024, *(3 * X + NOISE)]))["Unusual points"]
    )


def test_a_category_with_one_row_is_named():
    region = ["Nrth", *["North", "South"] * 59, "South"]
    found = warnings(fit({"x": X, "Region": region}, X + NOISE))["Unusual points"]
    assert found.startswith('Row 1 is the only one where Region is "Nrth"')


@pytest.mark.parametrize(
    ("options", "advice"), [("log=y", "a straight line in place of log=y"), ("log=x", "in place of log=x")]
)
def test_a_log_that_bends_a_straight_link_is_advised_against(options, advice):
    assert advice in warnings(fit(X, 2 + 5 * X + NOISE / 4, options))["Linearity"]


def test_the_log_advised_for_a_fan_clears_every_warning():
    y = 5 * X * np.exp(NOISE / 5)
    assert "Try log=both." in warnings(fit(X, y))["Constant variance"]
    assert not warnings(fit(X, y, "log=both"))


def test_hac_is_not_trusted_on_rows_out_of_time_order():
    dates, y = 45_000 + np.arange(119), NOISE[1:] + 0.7 * NOISE[:-1]
    assert "Independence" not in warnings(fit({"Date": dates}, y, "se=hac"))
    mixed = np.argsort(X[1:])
    assert "Remove se=hac" in warnings(fit({"Date": dates[mixed]}, y[mixed], "se=hac"))["Independence"]


def test_a_yes_or_no_outcome_is_always_pointed_out():
    assert "only two values" in warnings(fit(X[:30], (X + 2 * NOISE)[:30] > 5))["Normal residuals"]


def test_a_row_that_the_line_must_pass_through_decides_it():
    x = [45, 45, 29, 23, 86, 87, 40, 25, 69, 53, 4210]
    y = [339, 379, 269, 271, 651, 601, 378, 244, 495, 379, 33200]
    assert (
        "stands apart from the other rows and decides"
        in check_unusual(fit(x, y, "totals=keep")).check.finding
    )
