"""LR_SUGGEST finds a form that is there, leaves a good one alone, and adds nothing to its own advice."""

import numpy as np
import pandas as pd
import pytest

from benchmarks.trust.simulated import TROUBLED, WELL_BEHAVED
from slopewise.core import fit
from slopewise.core.errors import NUM
from slopewise.core.suggestion import suggest
from slopewise.core.suggestion.moves import next_forms, restated_columns
from slopewise.core.words.suggestion import changes_in_words
from slopewise.udfs import LR_COEFS, LR_SUGGEST


def table(rows=300, seed=0):
    rng = np.random.default_rng(seed)
    columns = {
        "Price": rng.lognormal(2, 0.8, rows),
        "Age": rng.uniform(20, 60, rows),
        "TV": rng.uniform(-5, 5, rows),
        "Code": rng.integers(1, 7, rows).astype(float),
        "Region": rng.choice(["East", "West"], rows),
    }
    return pd.DataFrame(columns), rng.normal(size=rows)


T, NOISE = table()
PLAIN = T.Age / 5 + T.TV + T.Code + 2 * (T.Region == "West")
CASES = {
    "": (PLAIN + T.Price / 5, ""),
    "log=Price": (PLAIN + 5 * np.log(T.Price), "Price in logs"),
    "curve=Age": (PLAIN + T.Price / 5 - (T.Age - 40) ** 2 / 60, "a curve in Age"),
    "curve=TV:3": (PLAIN + T.Price / 5 + T.TV**3 / 8, "a curve of degree 3 in TV"),
    "category=Code": (PLAIN + T.Price / 5 + 3 * (T.Code % 2), "Code as categories"),
    "interact=TV*Region": (
        PLAIN + T.Price / 5 + T.TV * (T.Region == "West"),
        "the effect of TV differing with Region",
    ),
    "interact=Age*TV": (PLAIN + T.Price / 5 + T.Age * T.TV / 20, "the effect of Age differing with TV"),
}


@pytest.mark.parametrize("options", CASES)
def test_each_form_is_found_and_is_final(options):
    signal, words = CASES[options]
    y = (signal - 10 + NOISE).rename("Sales")
    assert LR_SUGGEST(T, y) == options
    assert LR_SUGGEST(T, y, options) == ""
    assert len(LR_COEFS(T, y, LR_SUGGEST(T, y))) >= 7
    if found := suggest(line := fit(T, y)):
        assert changes_in_words(line, found.before, found.after) == words


def test_growth_and_a_power_law_get_their_logs():
    assert LR_SUGGEST(T.Age, np.exp(T.Age / 10 + NOISE / 5)) == "log=y"
    assert LR_SUGGEST(T.Price, 100 * T.Price**-1.5 * np.exp(NOISE / 5)) == "log=both"


def test_the_other_options_are_kept():
    y = CASES["curve=Age"][0] - 10 + NOISE
    assert LR_SUGGEST(T, y, "level=90%; baseline=Region:West") == "level=0.9; curve=Age; baseline=Region:West"


def test_needless_forms_are_taken_back():
    x, y = T.Age[:30], (T.Age + 3 * NOISE)[:30]
    assert LR_SUGGEST(x, y, "degree=8") == LR_SUGGEST(x, y - 15, "log=y") == "log=none"
    y = CASES["log=Price"][0] - 10 + NOISE
    assert LR_SUGGEST(T, y, "curve=Price:3") == "log=Price"


def test_useless_columns_are_dropped_but_never_the_last():
    rng = np.random.default_rng(1)
    x, noise = rng.normal(size=(40, 15)), rng.normal(size=40)
    dropped = suggest(fit(x, 3 * x[:, 0] + noise)).options.drop
    assert len(dropped) > 5
    assert "x1" not in dropped
    assert LR_SUGGEST(x, 3 * x[:, 0] + noise, "focus=x2") == ""
    assert LR_SUGGEST(x[:, 0], noise) == ""


def test_a_lag_follows_the_dates_in_any_order():
    dates = pd.Series(pd.date_range("2024-01-01", periods=300), name="Date")
    y = T.TV + 2 * T.TV.shift(2, fill_value=0) + NOISE
    order = np.random.default_rng(0).permutation(300)
    x = pd.concat([dates, T.TV], axis=1).iloc[order]
    assert LR_SUGGEST(x, y.iloc[order], "drop=Date") == "lag=TV:1-2; drop=Date"
    assert LR_SUGGEST(T.TV, y) == "lag=TV:1-2"


def test_how_a_table_is_sorted_is_no_lag():
    y = T.TV / 10 + NOISE
    assert LR_SUGGEST(T.TV[np.argsort(y)], np.sort(y)) == ""
    levels = np.repeat(np.random.default_rng(0).normal(size=10), 30)
    assert LR_SUGGEST(3 * levels + T.TV / 2, 5 * levels + NOISE) == ""


def test_no_log_of_a_date_or_of_a_value_still_to_be_predicted():
    days = np.arange(300.0)
    dates = pd.Series(pd.Timestamp("1901-01-01") + pd.to_timedelta(100 * days, "D"), name="Date")
    assert "log" not in LR_SUGGEST(dates, 5 * np.log(days + 4) - 20 + NOISE / 5)
    y = 5 * np.log(T.Price) - 10 + NOISE
    assert LR_SUGGEST(T.Price, y) == "log=x"
    assert "log" not in LR_SUGGEST([*T.Price, 0], [*y, None])


def test_a_code_that_few_rows_have_is_no_category():
    y = 3 * (T.Code % 2) + NOISE
    assert LR_SUGGEST(T.Code, y) == "category=Code"
    assert "category" not in LR_SUGGEST([*T.Code, 7], [*y, 3])


@pytest.mark.parametrize("header", ["y", "Spend, net", "x2"])
def test_any_header_can_be_used_again(header):
    x, y = {header: T.Price, "Age": T.Age}, {"Sales": 5 * np.log(T.Price) + T.Age - 50 + NOISE}
    line = fit(x, y)
    assert fit(x, y, suggest(line).text).names == ("Intercept", f"ln({header})", "Age")


def test_a_product_made_by_hand_is_left_as_it_is():
    x = T[["Price", "Age"]].assign(Both=T.Price * T.Age)
    assert LR_SUGGEST(x, 5 * np.log(T.Price) + T.Age - 50 + NOISE) == ""


def test_of_a_column_and_its_logarithm_one_is_kept():
    x = T[["Price", "Age"]].assign(Logged=np.log(T.Price).round(3))
    assert LR_SUGGEST(x, np.exp(x.Logged / 2 + T.Age / 30 + NOISE / 5)) == "log=y; drop=Price"
    assert LR_SUGGEST(x, 3 * x.Logged + (T.Age - 40) ** 2 / 60 - 20 + NOISE) == "curve=Age; drop=Price"


def test_a_redundant_column_goes_with_any_other_change():
    x = T[["Age", "TV"]].assign(Doubled=2 * T.TV)
    assert LR_SUGGEST(x, T.TV + (T.Age - 40) ** 2 / 60 + NOISE) == "curve=Age; drop=Doubled"


def test_a_long_table_is_sampled_the_same_in_any_order():
    x, noise = table(20_000)
    y = 5 * np.log(x.Price) + x.TV + noise
    gains = [suggest(fit(x.iloc[order], y.iloc[order])) for order in (slice(None), slice(None, None, -1))]
    assert gains[0].text == gains[1].text == "log=Price"
    assert gains[0].gain == pytest.approx(gains[1].gain)


def test_units_are_searched_within():
    x, noise = table(8_000)
    x = x[["Age"]].assign(Firm=np.arange(8_000) // 4)
    y = 10 * np.sin(x.Firm) + (x.Age - 40) ** 2 / 60 + noise
    assert LR_SUGGEST(x, y, "within=Firm") == "curve=Age; within=Firm"


def test_a_yes_or_no_outcome():
    y = np.where((T.Age - 40) ** 2 / 40 - 3 + 1.7 * NOISE > 0, "yes", "no")
    assert LR_SUGGEST(T[["Age", "TV"]], y) == "curve=Age"
    assert LR_SUGGEST(T[["Age", "TV"]], np.where(T.TV + 3 * NOISE > 0, "yes", "no")) == ""


def test_a_very_wide_model_is_refused_rather_than_called_good():
    x = np.random.default_rng(0).normal(size=(300, 125))
    assert LR_SUGGEST(x, NOISE) == NUM


@pytest.mark.parametrize(
    ("draw", "most"), [(WELL_BEHAVED["five predictors"], 0.04), (TROUBLED["random walks"], 0.3)]
)
def test_noise_seldom_gets_advice(draw, most):
    rng = np.random.default_rng(0)
    assert np.mean([bool(suggest(draw(rng, 100).fit())) for _ in range(100)]) <= most


def test_no_column_is_logged_beside_its_own_logarithm():
    x = T[["Price", "Age"]].assign(Logged=np.log(T.Price).round(3))
    y = T.Age**3 * T.Price * np.exp(NOISE / 5)
    assert LR_SUGGEST(x, y, "focus=Age") == "log=Age,y; focus=Age"
    assert not restated_columns(fit(np.where(T.TV > 0, 10, 1) + T.Code / 1000, y))


def test_no_lag_of_a_column_that_counts_up_and_starts_again():
    hours = np.tile([0.1, 0.3, 0.6, 1, 2, 4, 7, 12, 24], 20) * np.random.default_rng(0).uniform(0.9, 1.1, 180)
    level = 10 * (np.exp(-hours / 10) - np.exp(-2 * hours)) + NOISE[:180]
    assert "lag" not in LR_SUGGEST(hours - 0.2, level)


def test_redundant_columns_go_in_one_step():
    x = T[["Age", "TV"]].assign(**{f"Mix{k}": T.Age + k * T.TV for k in range(1, 30)})
    line = fit(x, T.TV + (T.Age - 40) ** 2 / 60 + NOISE)
    assert len(next_forms(line)) < 15
    assert suggest(line).options.drop == tuple(x.columns[2:])


def test_a_search_that_runs_out_of_time_keeps_its_best_form_so_far(monkeypatch):
    y = 5 * np.log(T.Price) + (T.Age - 40) ** 2 / 60 + NOISE
    whole = suggest(fit(T[["Price", "Age"]], y))
    monkeypatch.setattr("slopewise.core.suggestion.search._MOST_SECONDS", -1.0)
    cut = suggest(fit(T[["Price", "Age"]], y))
    assert 0 < cut.gain < whole.gain
    assert (len(cut.after), len(whole.after)) == (1, 2)
