import numpy as np
import pytest

from slopewise.core import InputError
from slopewise.core.forecast import describe
from tests.core.forecast.histories import days, noise, run, sales, told

MONTHS = days("2021-01-01", 48, "MS")


def words(*arguments):
    description = describe(run(*arguments))
    assert all(len(sentence) < 255 for sentence in description)
    return " ".join(description)


def test_spacing_gaps_season_and_level_are_told():
    told = words(MONTHS, np.where(np.arange(48) == 7, np.nan, sales(48)), 3, "level=90%")
    assert "monthly: 47 values from Jan 2021 to Dec 2024, with 1 period missing." in told
    assert "an additive season that repeats each year" in told
    assert "Tried on the last 3 periods" in told
    assert "90% of the time" in told
    for absent in ("too short", "last value"):
        assert absent not in told


def test_a_history_too_short_for_a_season_says_so():
    assert "too short to test a season that repeats each year: that takes 18" in words(MONTHS[:14], sales(14))
    assert "too short" not in words(days("2024-01-01", 60, "D"), sales(60), 14)
    assert "too short" not in words(np.arange(2010, 2020), sales(10))


def test_an_unfinished_last_period_is_pointed_out():
    values = sales(48)
    values[-1] *= 0.4
    assert "The last value, in row 48, is far below" in words(MONTHS, values)


def test_a_horizon_longer_than_the_history_is_pointed_out():
    assert "looks 60 periods ahead from only 48" in words(MONTHS, sales(48), 60)


def test_a_recent_break_spoils_the_track_record():
    told = words(MONTHS, sales(48) - 40 * (np.arange(48) >= 37), 12)
    assert "pattern may have changed" in told and "Allow for more" in told
    assert "Allow for more" not in words(MONTHS, sales(48), 12)


def test_a_very_long_history_says_what_was_left_out():
    assert "latest 5,000 values, so 200 earlier" in words(days("1920-01-05", 5200, "W"), noise(5200))


def test_zeros_for_months_still_to_come_are_pointed_out():
    unfilled = sales(48) * (np.arange(48) < 40)
    with pytest.raises(InputError, match=r"Rows 41, 42.* a blank that shows as 0"):
        words(MONTHS, unfilled)
    assert "ends with 8 zeros, from row 41" in words(MONTHS, unfilled, 3, "totals=keep")
    assert "ends with" not in words(MONTHS, np.resize([2.0, 0, 1, 0, 0, 0], 48))


def test_a_typo_is_pointed_out():
    assert "value in row 31 is far from" in words(MONTHS, sales(48) * np.where(np.arange(48) == 30, 10, 1))
    assert "is far" not in words(MONTHS, sales(48))


def test_a_forecast_that_stops_at_zero_says_so():
    falling = 500 - 10 * np.arange(48) + noise(48)
    assert "runs down to zero" in words(MONTHS, falling, 12)
    assert "runs down to zero" not in words(MONTHS, falling, 1)


def test_a_shift_in_level_is_not_only_called_a_typo():
    assert "If the level changed there" in told(run(np.arange(1, 49), sales(48) - 150 * (np.arange(48) > 40)))
