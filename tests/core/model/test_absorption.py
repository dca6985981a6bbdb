import tracemalloc
from itertools import count

import numpy as np
import pytest
import statsmodels.formula.api as smf

from slopewise.core import InputError, fit
from slopewise.core.checks import diagnose
from slopewise.core.errors import NA
from slopewise.core.model.influence import Influence
from slopewise.udfs import LR_INTERCEPT, LR_STATS, LR_WHY
from tests.core.panels import panel


@pytest.mark.parametrize("units", ["Firm", "Firm,Year"])
@pytest.mark.parametrize("seed", range(4))
def test_thirteen_digits_however_far_apart_the_units_lie(seed, units):
    table = panel(seed, gaps=True)
    table["Price"] += 1e6 * table.Firm
    table["Sales"] += 1e8 * np.sin(table.Firm)
    x, weights = table[["Price", "Spend", *units.split(",")]], table.Weight if seed % 2 else None
    # A term for each unit takes the solver's exact route.
    absorbed, dummies = (fit(x, table.Sales, f"{kind}={units}", weights) for kind in ("within", "category"))
    assert absorbed.slopes == pytest.approx(dummies.slopes[:2], rel=1e-13, abs=0)
    assert absorbed.residual_se == pytest.approx(dummies.residual_se, rel=1e-13, abs=0)


@pytest.mark.parametrize(("units", "gaps"), [("Firm", True), ("Firm,Year", False)])
def test_influence_is_that_of_a_term_for_each_unit(units, gaps):
    table = panel(5, gaps=gaps)
    x, weights = table[["Price", "Spend", *units.split(",")]], table.Weight if gaps else None
    ours, theirs = (Influence(fit(x, table.Sales, f"{k}={units}", weights)) for k in ("within", "category"))
    for figure in ("leverage", "studentized", "cooks_distance"):
        assert getattr(ours, figure) == pytest.approx(getattr(theirs, figure), rel=1e-9, abs=0)
    rows = np.arange(20)
    assert ours.slopes_without(rows) == pytest.approx(theirs.slopes_without(rows)[:, :2], rel=1e-9, abs=0)


def test_a_prediction_counts_the_doubt_in_its_units_level():
    table = panel(6, gaps=True).dropna()
    line = fit(table[["Spend", "Firm"]], table.Sales, "within=Firm")
    own = table[table.Firm == 105]
    at = line.predict([[own.Spend.mean(), 105]])
    assert at.values[0] == pytest.approx(own.Sales.mean(), rel=1e-12)
    margin = line.t_multiplier * line.residual_se / len(own) ** 0.5
    assert at.mean_high - at.values == pytest.approx([margin], rel=1e-9)


def test_groups_of_firms_that_share_no_year():
    table = panel(7)
    table = table[(table.Firm < 109) == (table.Year < 2016)]
    line = fit(table[["Spend", "Firm", "Year"]], table.Sales, "within=Firm,Year")
    # 2010 and 2016 are the baselines of their own groups.
    years = table.Year.where(table.Year != 2016, 2010)
    theirs = smf.ols("Sales ~ Spend + C(Firm) + C(Year)", table.assign(Year=years)).fit()
    assert (line.slope, line.df_residual) == (
        pytest.approx(theirs.params["Spend"], rel=1e-9),
        theirs.df_resid,
    )


def staggered(rows):
    """Each customer buys on a few neighbouring days, so only a long chain links the first and last."""
    rng = np.random.default_rng(3)
    customer, day = np.arange(rows) // 4, (np.arange(rows) + rng.integers(12, size=rows)) // 8
    spend = rng.normal(size=rows) + day
    return np.column_stack([spend, customer, day]), spend + 50 * day + rng.normal(size=rows)


def test_weakly_linked_units_keep_their_digits():
    x, y = staggered(1200)
    absorbed, with_terms = fit(x, y, "within=x2,x3"), fit(x, y, "category=x2,x3")
    assert absorbed.df_residual == with_terms.df_residual
    np.testing.assert_allclose(absorbed.slope, with_terms.slopes[0], rtol=1e-12)


def test_units_that_would_take_minutes_to_absorb_are_refused(monkeypatch):
    x, y = staggered(40)
    monkeypatch.setattr("time.thread_time", count(step=70).__next__)
    with pytest.raises(InputError, match=r"past the limit of 60\. Use fewer predictors, or keep one column"):
        fit(x, y, "within=x2,x3")


def test_what_the_units_account_for_is_redundant_despite_rounding():
    table = panel(8, gaps=True)
    table["Founded"], table["Tenure"] = table.Firm * 17.3, table.Year + 0.1 - table.Firm * 17.3
    x = table[["Founded", "Spend", "Tenure", "Firm", "Year"]]
    assert fit(x, table.Sales, "within=Firm,Year").redundant_names == ["Founded", "Tenure"]
    assert fit(x.iloc[:, ::-1], table.Sales, "within=Firm").redundant_names == ["Tenure", "Founded"]
    assert fit(x, 0.3 * table.Spend + table.Founded, "within=Firm,Year").is_exact
    with pytest.raises(InputError, match="use cluster in place of within"):
        fit(table[["Founded", "Firm"]], table.Sales, "within=Firm")


def test_the_formulas_say_what_within_changes():
    table = panel(9)
    arguments = table[["Spend", "Firm"]], table.Sales, "within=Firm"
    assert LR_INTERCEPT(*arguments) == NA
    assert "Each Firm has an intercept of its own" in LR_WHY(*arguments)
    means = table.groupby("Firm")[["Spend", "Sales"]].transform("mean")
    within = (table.Spend - means.Spend).corr(table.Sales - means.Sales) ** 2
    assert dict(LR_STATS(*arguments))["R² (within)"] == pytest.approx(within, rel=1e-12)


def test_few_clusters_get_a_warning_and_one_is_refused():
    table = panel(10)

    def independence(firms):
        rows = table[table.Firm <= 100 + firms]
        checks = diagnose(fit(rows[["Spend", "Firm"]], rows.Sales, "cluster=Firm")).checks
        return next(check.status for check in checks if check.name == "Independence")

    assert (independence(9), independence(10)) == ("Warning", "OK")
    with pytest.raises(InputError, match="need at least two"):
        independence(1)


@pytest.mark.parametrize("years", [2, 6])
def test_ranges_hold_and_checks_keep_quiet_in_short_panels(years):
    random, firm = np.random.default_rng(years), np.repeat(np.arange(60), years)
    held = warned = 0
    for _ in range(300):
        levels = random.normal(0, 5, 60)[firm]
        spend, price = levels + random.normal(0, 1, len(firm)), random.normal(0, 1, len(firm))
        sales = 2 * spend - price + 3 * levels + random.normal(0, 1, len(firm))
        line = fit({"Spend": spend, "Price": price, "Firm": firm}, sales, "within=Firm")
        low, high = line.confidence_intervals[0]
        held += low < 2 < high
        warned += any(check.status == "Warning" for check in diagnose(line).checks)
    assert 0.92 <= held / 300 <= 0.98
    assert warned / 300 <= 0.08


def test_fifty_thousand_units_in_a_million_rows_take_under_half_a_gigabyte():
    random = np.random.default_rng(0)
    firm, year = random.integers(0, 50_000, 10**6), random.integers(0, 20, 10**6)
    spend = random.normal(0, 1, 10**6) + firm % 7
    sales = 2 * spend + firm % 11 + year + random.normal(0, 1, 10**6)
    tracemalloc.start()
    line = fit({"Spend": spend, "Firm": firm, "Year": year}, sales, "within=Firm,Year")
    low, high = line.confidence_intervals[0]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert low < 2 < high < low + 0.005
    assert peak < 2**29
