import numpy as np
import pytest
from numpy.testing import assert_allclose

from slopewise.core.errors import DomainError, LimitError, NotEnoughDataError, OptionError
from slopewise.core.forecast import MAX_PERIODS
from slopewise.core.report.forecast_tables import forecast_table
from tests.core.forecast.histories import dates_of, day, days, noise, run, sales

MONTHS = np.array(days("2021-01-01", 48, "MS"))


def numbers(result):
    return np.array(forecast_table(result).rows)


def test_an_exact_trend_and_season_is_carried_on_exactly():
    result = run(MONTHS[:36], sales(36, 0), 12)
    assert [field.label for field in forecast_table(result).fields] == ["Date", "Forecast", "Low", "High"]
    assert_allclose(numbers(result).T, [MONTHS[36:], *[sales(48, 0)[36:]] * 3], rtol=1e-11)


@pytest.mark.parametrize("value", [0.0, 7.1, -3.0])
def test_a_constant_stays_constant(value):
    result = run(MONTHS, np.full(48, value))
    assert result.season == "none"
    assert_allclose(numbers(result)[:, 1:], value, rtol=1e-12)


def test_row_order_does_not_matter():
    order = np.random.default_rng(3).permutation(48)
    assert forecast_table(run(MONTHS[order], sales(48)[order])) == forecast_table(run(MONTHS, sales(48)))


def test_dates_with_no_value_yet_are_the_first_to_be_forecast():
    waiting = run(MONTHS, [*sales(40).tolist(), *[None] * 8], 8)
    assert dates_of(waiting).tolist() == MONTHS[40:].tolist()
    assert forecast_table(waiting) == forecast_table(run(MONTHS[:40], sales(40), 8))


def test_gaps_do_not_shift_the_season():
    kept = np.delete(np.arange(48), [2, 3, 4, 20, 33, 46])
    assert_allclose(run(MONTHS[kept], sales(48)[kept], 12).values, sales(60, 0)[48:], rtol=0.01)


@pytest.mark.parametrize("scale", [1e-250, 1e250])
def test_the_unit_does_not_matter(scale):
    plain = numbers(run(MONTHS, sales(48)))[:, 1:]
    assert_allclose(numbers(run(MONTHS, sales(48) * scale))[:, 1:], plain * scale, rtol=1e-9)


def test_level_and_interval_change_only_the_range():
    usual = run(MONTHS, sales(48))
    for options in ("level=80%", "interval=mean"):
        other = run(MONTHS, sales(48), 3, options)
        assert other.values.tolist() == usual.values.tolist()
        assert ((usual.low < other.low) & (other.low < other.values) & (other.high < usual.high)).all()


def test_steady_percentage_growth_is_carried_on():
    truth = 100 * 1.05 ** np.arange(60)
    assert_allclose(run(MONTHS, truth[:48] * (1 + noise(48) / 200), 12).values, truth[48:], rtol=0.03)


def test_log_y_forces_the_multiplicative_form():
    assert run(MONTHS, sales(48)).season == "additive"
    assert run(MONTHS, sales(48), 3, "log=y").season == "multiplicative"
    with pytest.raises(DomainError, match="Row 2 of y is 0"):
        run(MONTHS[:4], [3, 0, 4, 5], 3, "log=y")


@pytest.mark.parametrize("at", [20, 47])
def test_a_tiny_weight_takes_a_one_off_out_of_the_forecast(at):
    spike = np.arange(48) == at
    weighted = run(MONTHS, sales(48) + 500 * spike, 12, "", np.where(spike, 1e-8, 1))
    assert_allclose(weighted.values, sales(60, 0)[48:], rtol=0.01)
    assert (weighted.high - weighted.low).max() < 15


def test_equal_weights_change_nothing():
    assert forecast_table(run(MONTHS, sales(48), 3, "", [4] * 48)) == forecast_table(run(MONTHS, sales(48)))


@pytest.mark.parametrize("options", ["intercept=no", "null=1", "degree=2", "se=hac", "log=x", "log=both"])
def test_options_that_do_not_apply_are_refused(options):
    with pytest.raises(OptionError, match="A forecast"):
        run(MONTHS, sales(48), 3, options)


def test_limits():
    assert len(run(MONTHS, sales(48), MAX_PERIODS).values) == MAX_PERIODS
    with pytest.raises(LimitError, match="2,000"):
        run(MONTHS, sales(48), MAX_PERIODS + 1)
    with pytest.raises(OptionError, match="from 1 up"):
        run(MONTHS, sales(48), 0)
    with pytest.raises(LimitError, match="9999"):
        run([day("2000-01-01"), day("2010-01-01"), day("2020-01-01")], [1, 2, 4], 900)
    with pytest.raises(NotEnoughDataError, match="at least 3"):
        run(MONTHS[:2], [1, 2])


@pytest.mark.parametrize("seed", range(40))
def test_any_short_gappy_history_gives_an_ordered_range(seed):
    rng = np.random.default_rng(seed)
    count = int(rng.integers(3, 30))
    dates = np.array(days("2020-01-01", count, str(rng.choice(["D", "B", "W", "MS", "QE", "6MS"]))))
    values = [np.exp(3 * noise(count, seed)), rng.integers(0, 2, count), noise(count, seed).cumsum()][
        seed % 3
    ]
    kept = np.delete(np.arange(count), rng.integers(0, count, count // 8))
    result = run(dates[kept], values[kept], 6, "", rng.uniform(0.1, 1, len(kept)) if seed % 2 else None)
    assert ((result.low <= result.values) & (result.values <= result.high)).all()
