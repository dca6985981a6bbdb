"""The verdict's three levels, and each concern behind them."""

import re

import numpy as np
import pytest

from benchmarks.trust.simulated import TROUBLED, panel
from slopewise.core import Fit, Options, fit
from slopewise.core.cells import read_column
from slopewise.core.checks import diagnose
from slopewise.core.checks.breaks import advice_to_split
from slopewise.core.data.dataset import assemble
from slopewise.core.report.improvement import with_before_and_after
from slopewise.core.report.regression import regression_report
from slopewise.core.suggestion import suggest
from tests.templates.summary.sheets import SOURCE

RNG = np.random.default_rng(11)
X, NOISE, OTHER = RNG.uniform(1, 10, 120), RNG.normal(size=120), RNG.normal(size=120)
GROUP = np.where(X + OTHER > 5.5, "Old", "New")


def verdict(line):
    return diagnose(line).verdict


def warned(line):
    return [check.name for check in diagnose(line).checks if check.status == "Warning"]


def beside(y, **others):
    columns = [read_column(cells, name) for name, cells in others.items()]
    return verdict(
        Fit(assemble([read_column(X, "Spend")], read_column(y, "Sales"), others=columns), Options())
    )


def test_good_data_is_sound():
    found = verdict(fit(X, X + 5 + NOISE))
    assert found.level == "sound"
    assert found.text == "You can rely on the effect, the average prediction and the range for one row."


def test_what_the_ranges_allow_for_does_not_lower_it():
    fan, firms = fit(X, X * (3 + 2 * NOISE)), panel(np.random.default_rng(0), 30, 8).fit(slope=3)
    assert (warned(fan), warned(firms)) == (["Constant variance"], ["Independence"])
    assert verdict(fan).level == verdict(firms).level == "sound"
    assert "but not on the range for one row" in verdict(fan).text


def test_runs_that_chosen_errors_do_not_allow_for_lower_it():
    x, misses, _ = TROUBLED["carry-over of 0.5"](np.random.default_rng(0), 200)
    assert [verdict(fit(x, x + misses, se)).level for se in ("", "se=hc3")] == ["sound", "care"]


@pytest.mark.parametrize(("bend", "level"), [(0.08, "care"), (0.5, "fix")])
def test_a_better_form_is_the_first_step(bend, level):
    found = verdict(fit(X, X - 5 + bend * (X - 5) ** 2 + NOISE))
    assert found.level == level
    assert found.text.endswith("First step: click Improve, or use the options degree=2.")


def test_a_missing_intercept_must_be_fixed():
    assert verdict(fit(X, 20 + X + NOISE, intercept=False)).text.endswith("try it without intercept=no.")


@pytest.mark.parametrize(("miss", "level"), [(5, "sound"), (14, "care"), (2_000, "fix")])
def test_an_outlier_counts_for_what_it_changes(miss, level):
    line = fit(X, X + 5 + NOISE + miss * (np.arange(120) == np.argsort(X)[60]))
    assert (warned(line), verdict(line).level) == (["Unusual points"], level)
    assert "typing error" in verdict(line).text
    assert "Improve" not in verdict(line).text


def test_a_total_must_be_fixed():
    y = 20 + 5 * X + NOISE
    found = verdict(fit([*X, X.sum()], [*y, y.sum()], totals="keep"))
    assert (found.level, found.text[:24]) == ("fix", "Row 121 may not be data.")


def test_a_link_between_wandering_series_must_be_fixed():
    found = verdict(TROUBLED["random walks"](np.random.default_rng(0), 100).fit(slope=5))
    assert found.level == "fix"
    assert "fit the changes" in found.text


def test_unrelated_walks_are_seldom_called_linked_without_a_fix():
    rng = np.random.default_rng(0)
    found = [verdict(TROUBLED["random walks"](rng, 60).fit(slope=0)) for _ in range(60)]
    assert np.mean([each.level != "fix" and "rely on the effect," in each.text for each in found]) <= 0.1


def test_a_borderline_result_says_so():
    noise = fit(X, NOISE)
    y = noise.residuals + 2 * noise.standard_errors[1] * X
    assert verdict(fit(X, y)).level == "care"
    assert "borderline (p = 0.048)" in verdict(fit(X, y)).text
    assert "rely on the effect's range," in verdict(fit(X, y)).text
    among = verdict(fit({"Spend": X, "Rain": OTHER}, y + 3 * OTHER))
    assert (among.level, "The effect of Spend is borderline." in among.text) == ("sound", True)
    assert verdict(fit({"Spend": X, "Rain": OTHER}, y + 3 * OTHER, focus="Spend")).level == "care"


def test_overlap_counts_when_it_flips_a_sign_or_hides_one():
    twins = {"Age": X, "Tenure": X + OTHER}
    assert (
        "Tenure and Age overlap enough to flip a sign" in verdict(fit(twins, 2 * X - OTHER + 9 + NOISE)).text
    )
    twins["Tenure"] = X + OTHER / 3
    assert "in doubt" in verdict(fit(twins, X + twins["Tenure"] + 9 + 3 * NOISE)).text
    clear = fit(twins, X + twins["Tenure"] + NOISE / 10)
    assert (warned(clear), verdict(clear).level) == (["Overlap"], "sound")
    assert verdict(fit({"Age": X, "Twice": 2 * X}, X + 5 + NOISE)).level == "care"


def test_a_negative_cost_is_impossible():
    found = verdict(fit([*X, -20], {"Cost": [*(X + 5 + NOISE), None]}))
    assert found.level == "care"
    assert "for row 121, which looks impossible: Cost is never below zero" in found.text
    assert verdict(fit([*X, -20], [*(X - 5 + NOISE), None])).level == "sound"


def test_an_unused_column_that_would_change_the_answer_is_named():
    is_old = GROUP == "Old"
    found = beside(X + 5 * is_old + 9 + NOISE, Rain=RNG.normal(size=120), Kind=GROUP)
    assert found.level == "care"
    assert "Kind is not in the model, and would change the answer" in found.text
    assert "add Kind as a predictor" in found.text
    assert "use within=Store." in beside(X + 5 * is_old + 9 + NOISE, Store=1 + is_old).text
    assert beside(-X + 12 * is_old + 19 + NOISE, Kind=GROUP).level == "fix"


def test_an_unused_column_that_only_sharpens_it_does_not_lower_it():
    rain = fit(X, OTHER).residuals
    found = beside(X + 2 * rain + 9 + NOISE, Rain=rain)
    assert (found.level, "Rain is not in the model, and would cut the miss" in found.text) == ("sound", True)


def test_noise_and_the_outcome_in_another_guise_are_not_named():
    y = X + 9 + 3 * NOISE
    others = {"Rain": OTHER, "Revenue": np.log(y), "Sales per head": y / (9 + OTHER), "Profit": y - 3 * X}
    assert "not in the model" not in beside(y, **others).text


def test_logs_that_only_even_out_the_misses_are_said_to():
    line = fit(X, 5 * X * np.exp(NOISE / 5))
    assert "With y and x in logs, the model would" in verdict(line).text
    better = fit(X, line.data.outcome.values, "log=both")
    report = with_before_and_after(regression_report(better, SOURCE), better, line.options)
    assert "the misses are more even" in report.sections[0].findings[-1].text


def test_a_drift_is_found_by_a_date_that_is_not_fitted():
    days = np.random.default_rng(0).permutation(120).astype("datetime64[D]")
    found = beside(X + 9 + days.astype(float) / 40 + NOISE, Date=days)
    assert "The misses drift upward with Date" in found.text
    assert "add Date as a predictor" in found.text


def test_a_better_form_makes_the_effects_averages():
    found = verdict(fit(X, X + 5 + 0.08 * (X - 5) ** 2 + NOISE))
    assert "You can rely on the effect on average over these rows, but not" in found.text


def test_a_fan_spoils_the_range_for_one_row_whatever_errors_were_chosen():
    robust = fit(X, X * (3 + 2 * NOISE), "se=hc3")
    assert warned(robust) == []
    assert "but not on the range for one row" in verdict(robust).text


@pytest.fixture
def unmendable(monkeypatch):
    """The same bend, beside a slope of any size, where the search has nothing to offer."""
    monkeypatch.setattr("slopewise.core.checks.suggest", lambda line: None)
    return lambda slope: fit(X, slope * X + 0.1 * (X - 5) ** 2 + NOISE)


@pytest.mark.parametrize(("slope", "level"), [(1, "care"), (20, "sound")])
def test_a_bend_that_no_form_mends_is_judged_by_its_size(unmendable, slope, level):
    line = unmendable(slope)
    bend = np.polyval(np.polyfit(X, line.residuals, 2), X)
    size = float(verdict(line).text.partition("puts a prediction off by ")[2].split()[0].rstrip("."))
    assert size == pytest.approx(np.sqrt(np.mean(bend**2)), rel=0.05)
    assert (warned(line), verdict(line).level) == (["Linearity"], level)
    assert ("can be left" in diagnose(line).checks[0].advice) == (level == "sound")


def test_leaving_a_column_out_is_not_offered_as_the_cure_for_a_bend(monkeypatch):
    spare = np.random.default_rng(3).normal(size=(120, 12))
    x = np.column_stack([X, spare])
    only_drops = suggest(fit(x[:25], (X + NOISE - 5)[:25]))
    assert not only_drops.changes_shape
    monkeypatch.setattr("slopewise.core.checks.suggest", lambda line: only_drops)
    found = verdict(fit(x, X + 5 + 0.1 * (X - 5) ** 2 + NOISE))
    assert found.text.startswith("The link has a bend") and "more evenly" not in found.text
    assert "First step: click Improve" not in found.text


def test_a_bend_that_no_form_mends_gets_a_place_to_split_the_rows():
    x = {"Spend": X.round(1)}
    y = np.where(X > 7, 12 - X, 0.1 * X) + NOISE / 4
    found = verdict(line := fit(x, y))
    place, gain = re.search(
        r"step: fit the rows with Spend up to ([\d.]+) apart .* (\d+)% less", found.text
    ).groups()
    assert float(place) == pytest.approx(7, abs=0.3)
    sides = [x["Spend"] <= float(place), x["Spend"] > float(place)]
    parts = [fit({name: values[side] for name, values in x.items()}, y[side]) for side in sides]
    miss = np.sqrt(sum(part.rss for part in parts) / sum(part.df_residual for part in parts))
    assert int(gain) == round(100 * (1 - miss / line.residual_se))
    assert "with Spend up to" in advice_to_split(fit({"Age": OTHER, "Group": GROUP} | x, y))


def test_no_split_is_offered_that_would_not_help():
    assert advice_to_split(fit(X, X + NOISE)) == ""
    assert advice_to_split(fit(X[:15], np.abs(X[:15] - 5))) == ""
    assert advice_to_split(fit(X, np.where(np.abs(X - 5) + NOISE / 2 > 2, "yes", "no"))) == ""


def test_an_unused_unit_cannot_change_the_effect_of_what_is_fixed_for_each_unit():
    rng, store = np.random.default_rng(2), np.repeat(np.arange(20), 6)
    size = rng.uniform(1, 10, 20)
    sales = (size + 2 * rng.normal(size=20))[store] + 20 + NOISE
    columns = [read_column(size[store], "Size")], read_column(sales, "Sales")
    text = verdict(Fit(assemble(*columns, others=[read_column(store, "Store")]), Options())).text
    assert "would change the answer" not in text
    assert "within=Store" not in text
    price = read_column((sales - size[store] - NOISE) / 3 + OTHER, "Price")
    data = assemble([*columns[0], price], columns[1], others=[read_column(store, "Store")])
    assert "would change the answer: when Price" in verdict(Fit(data, Options())).text
