"""Shares against a brute-force average over all orders, and whole-column tests against nested fits."""

from functools import cache
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats

from slopewise import udfs
from slopewise.core import fit
from slopewise.core.analyses import shapley
from slopewise.core.analyses.drivers import rank_drivers
from slopewise.core.errors import NA, VALUE

NAMES = ["a", "b", "c", "g"]


def table(seed, n=90):
    random = np.random.default_rng(seed)
    a = random.uniform(1, 9, n)
    b, c, g = a + random.normal(0, 2, n), random.normal(0, 1, n), random.choice(list("pqr"), n)
    y = 30 + a + 0.5 * b * (g == "q") - c + 2 * (g == "r") + random.normal(0, 2, n)
    frame = pd.DataFrame({"a": a, "b": b, "c": c, "g": g, "y": y, "w": random.uniform(0.5, 2, n)})
    return frame.assign(yes=(y + random.normal(0, 3, n) > y.mean()) * 1.0, unit=np.arange(n) % 9)


def brute_force(explained):
    shares = dict.fromkeys(NAMES, 0.0)
    for order in permutations(NAMES):
        for at, name in enumerate(order):
            shares[name] += (explained(frozenset(order[: at + 1])) - explained(frozenset(order[:at]))) / 24
    return shares


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("options", "outcome", "extras"),
    [
        ("", "y", {}),
        ("curve=a:3; log=y", "np.log(y)", {"I(a**2) + I(a**3)": "a"}),
        ("interact=b*g,a*c", "y", {"b:g": "bg", "a:c": "ac"}),
    ],
)
def test_shares_and_tests_of_a_weighted_model(seed, options, outcome, extras):
    frame = table(seed)

    @cache
    def model(columns):
        terms = ["1", *sorted(columns), *(term for term, needs in extras.items() if set(needs) <= columns)]
        return smf.wls(f"{outcome} ~ {' + '.join(terms)}", frame, weights=frame.w).fit()

    drivers, method = rank_drivers(fit(frame[NAMES], frame.y, options, frame.w))
    assert not method
    assert {d.name: d.share for d in drivers} == pytest.approx(
        brute_force(lambda s: model(s).rsquared), abs=1e-9
    )
    assert [d.share for d in drivers] == sorted((d.share for d in drivers), reverse=True)
    whole = frozenset(NAMES)
    for name, _, p, _ in udfs.LR_DRIVERS(frame[NAMES], frame.y, options, frame.w)[1:]:
        assert p == pytest.approx(model(whole).compare_f_test(model(whole - {name}))[1], rel=1e-7)


@pytest.mark.filterwarnings("ignore:The design matrix is rank-deficient")
def test_shares_within_units_add_up_to_the_within_r_squared():
    frame = table(4).assign(c=lambda frame: frame.unit * 0.1)
    rss = cache(lambda columns: smf.ols(" + ".join(["y ~ C(unit)", *columns]), frame).fit().ssr)
    drivers, _ = rank_drivers(fit(frame[[*NAMES, "unit"]], frame.y, "within=unit"))
    expected = brute_force(lambda columns: 1 - rss(columns) / rss(frozenset()))
    assert {d.name: d.share for d in drivers} == pytest.approx(expected, abs=1e-9)


def test_a_logistic_model_shares_its_deviance_and_tests_by_likelihood_ratio():
    frame = table(5)
    model = cache(lambda columns: smf.logit(" + ".join(["yes ~ 1", *sorted(columns)]), frame).fit(disp=0))
    drivers, method = rank_drivers(fit(frame[NAMES], frame.yes, "model=logistic"))
    assert not method
    assert {d.name: d.share for d in drivers} == pytest.approx(
        brute_force(lambda s: model(s).prsquared), abs=1e-7
    )
    whole = model(frozenset(NAMES))
    for name, _, p, _ in udfs.LR_DRIVERS(frame[NAMES], frame.yes, "model=logistic")[1:]:
        rest = model(frozenset(NAMES) - {name})
        expected = stats.chi2.sf(2 * (whole.llf - rest.llf), whole.df_model - rest.df_model)
        assert p == pytest.approx(expected, rel=1e-6)


def test_a_large_logistic_model_approximates_its_shares_and_says_so():
    random = np.random.default_rng(0)
    x = random.normal(size=(2000, 12))
    model = fit(x, (x[:, 3] + x[:, 7] / 2 + random.logistic(size=2000) > 0) * 1.0, "model=logistic")
    drivers, method = rank_drivers(model)
    assert method.startswith("estimated") and [d.predictors for d in drivers[:2]] == [(3,), (7,)]
    assert sum(d.share for d in drivers) == pytest.approx(model.r_squared, rel=1e-12)


def test_twins_share_alike_and_a_constant_gets_nothing():
    frame = table(6)
    x = {"a": frame.a, "twice": 2 * frame.a, "flat": np.full(len(frame), 0.1), "c": frame.c}
    rows = {row[0]: row[1:] for row in udfs.LR_DRIVERS(x, frame.y)[1:]}
    assert rows["a"][0] == pytest.approx(rows["twice"][0], abs=1e-9)
    assert rows["twice"][1:] == [NA, NA] and rows["flat"] == [0.0, NA, NA]


def test_lags_and_handmade_products_count_with_their_columns():
    frame = table(7)
    made = rank_drivers(fit(frame[["a", "c"]].assign(ac=frame.a * frame.c), frame.y)).drivers
    asked = rank_drivers(fit(frame[["a", "c"]], frame.y, "interact=a*c")).drivers
    assert [d.share for d in made] == pytest.approx([d.share for d in asked], abs=1e-9)
    assert [d.name for d in rank_drivers(fit(frame[["a", "c"]], frame.y, "lag=a:1-2")).drivers] == ["a", "c"]


def test_past_16_columns_shares_are_a_seeded_estimate_near_the_exact_ones(monkeypatch):
    random = np.random.default_rng(8)
    x = random.normal(size=(300, 17)) + random.normal(size=(300, 1))
    y = x @ random.normal(size=17) + random.normal(size=300)
    assert udfs.LR_DRIVERS(x[:, :16], y)[0] == ["Predictor", "Share", "p", "Overlap"]
    header, *rows = udfs.LR_DRIVERS(x, y)
    assert header[1] == "Share (estimated)"
    assert [d.share for d in rank_drivers(fit(x, y)).drivers] == [row[1] for row in rows]
    monkeypatch.setattr(shapley, "_MOST_EXACT_COLUMNS", 17)
    exact = {d.name: d.share for d in rank_drivers(fit(x, y)).drivers}
    assert {row[0]: row[1] for row in rows} == pytest.approx(exact, abs=0.002)


def test_overlap_is_the_variance_inflation_factor():
    frame = table(9)
    rows = {row[0]: row[3] for row in udfs.LR_DRIVERS(frame[["a", "b", "c"]], frame.y)[1:]}
    assert rows["a"] == pytest.approx(1 / (1 - smf.ols("a ~ b + c", frame).fit().rsquared), rel=1e-10)


def test_correlations_put_y_first_and_follow_the_options():
    frame = table(10)
    header, *rows = udfs.LR_CORREL(frame[["a", "g"]], frame.y, "log=a", frame.w)
    assert header[1:] == [row[0] for row in rows] == ["y", "ln(a)", "g: q", "g: r"]
    covariance = np.cov([frame.y, np.log(frame.a), frame.g == "q", frame.g == "r"], aweights=frame.w)
    scale = np.sqrt(np.diag(covariance))
    assert np.array([row[1:] for row in rows]) == pytest.approx(
        covariance / np.outer(scale, scale), abs=1e-13
    )


def test_a_focus_must_name_one_predictor():
    frame = table(11).rename(columns={"a": "Spend"})
    x = frame[["Spend", "c"]]
    assert udfs.LR_SLOPE(x, frame.y, "focus=Spnd") == VALUE
    assert 'Did you mean "Spend"?' in udfs.LR_WHY(x, frame.y, "focus=Spnd")
    assert "focus takes one column" in udfs.LR_WHY(x, frame.y, "focus=Spend,c")
    assert udfs.LR_SLOPE(x, frame.y, "focus=spend") == udfs.LR_SLOPE(x, frame.y)


def test_correlations_of_the_largest_numbers_do_not_overflow():
    x, y = np.random.default_rng(0).uniform(1, 2, (2, 40))
    assert udfs.LR_CORREL(8e307 * x, y)[1][2] == pytest.approx(np.corrcoef(x, y)[0, 1], rel=1e-12)
