import calendar

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slopewise.core.errors import DIV0, NA, NUM, REF, VALUE
from slopewise.core.forecast import describe
from slopewise.core.report.forecast_tables import forecast_table
from slopewise.udfs.forecasting import LR_FORECAST, LR_FORECAST_WHY
from slopewise.udfs.results import spill
from tests.core.forecast.histories import days, noise, run, sales, spelled

MONTHS = days("2022-01-01", 36, "MS")
SALES = sales(36).tolist()


def column(*cells):
    return tuple((cell,) for cell in cells)


@pytest.mark.parametrize(
    ("dates", "values"),
    [
        (column(*MONTHS), column(*SALES)),
        (column("Month", *MONTHS, None, None), column("Sales", *SALES, None, None)),
        ((tuple(MONTHS),), (tuple(SALES),)),
        (column(*spelled(MONTHS)), column(*map(repr, SALES))),
    ],
)
def test_any_layout_or_spelling_gives_the_core_table(dates, values):
    table = LR_FORECAST(dates, values, 4.0, "level=80%")
    assert table == spill(forecast_table(run(MONTHS, SALES, 4, "level=80%")))
    assert {type(cell) for row in table[1:] for cell in row} == {float}


def test_a_zero_weight_is_a_gap():
    assert LR_FORECAST(MONTHS, SALES, 2.0, None, [0.0] + [1.0] * 35) == LR_FORECAST(
        MONTHS[1:], SALES[1:], 2.0
    )


def test_why_spills_what_was_chosen():
    assert LR_FORECAST_WHY(MONTHS, SALES, 4.0) == [[line] for line in describe(run(MONTHS, SALES, 4))]


@pytest.mark.parametrize(
    ("arguments", "code", "reason"),
    [
        (([*MONTHS[:35], MONTHS[0]], SALES, 3.0), VALUE, "Rows 1 and 36 of dates are both 1 Jan 2022"),
        ((MONTHS, [*SALES[:35], REF], 3.0), REF, "Row 36 of y holds #REF!"),
        ((MONTHS, SALES[1:], 3.0), NA, "dates has 36 rows and y has 35"),
        ((MONTHS[:2], SALES[:2], 3.0), DIV0, "at least 3"),
        ((list(zip(MONTHS, SALES, strict=True)), SALES, 3.0), NA, "dates must be one column"),
        ((MONTHS, SALES, 2.5), VALUE, "whole number"),
        ((MONTHS, SALES, 1e300), NUM, "limit of 2,000"),
        ((MONTHS, SALES, 3.0, "degree=2"), VALUE, "no degree option"),
    ],
)
def test_a_refusal_is_an_excel_error_and_why_gives_the_reason(arguments, code, reason):
    assert LR_FORECAST(*arguments) == code
    assert reason in LR_FORECAST_WHY(*arguments)


def test_growth_past_the_largest_number_is_an_error_in_its_own_row():
    table = LR_FORECAST([1.0, 2.0, 3.0], [1.0, 1e50, 1e100], 10.0, "log=y")
    assert table[1][1] == pytest.approx(1e150, rel=1e-9)
    assert table[-1] == [13.0, NUM, NUM, NUM]


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False) | st.none(), min_size=3, max_size=20),
    st.sampled_from([(1.0, 1.0), (45000.0, 1.0), (45000.0, 7.0), (-1e300, 1e299), (2000.0, 1.0)]),
    st.sampled_from(["", "log=y", "level=0.5", "interval=mean; level=0.9999999999"]),
    st.booleans(),
)
def test_any_values_give_an_ordered_range_or_the_error_that_is_due(values, spacing, options, weighted):
    dates = [spacing[0] + spacing[1] * at for at in range(len(values))]
    weights = [abs(value or 1.0) for value in reversed(values)] if weighted else None
    table = LR_FORECAST(dates, values, 3.0, options, weights)
    known = [value for value in values if value is not None]
    if len(known) < 3:
        assert table == DIV0
    elif options == "log=y" and min(known) <= 0:
        assert table == NUM
    elif table == VALUE:
        assert None in values and "not evenly spaced" in LR_FORECAST_WHY(dates, values, 3.0, options, weights)
    else:
        assert len(table) == 4
        for _, value, low, high in table[1:]:
            if NUM in (value, low, high):
                assert (
                    max(map(abs, known)) > 1e100 or 0 < min(known) < max(known) / 100 or "0.9999" in options
                )
            else:
                assert low <= value <= high and (low >= 0 or min(known) < 0)


PRICES = (10 + noise(39, 7)).tolist()
DRIVEN = (sales(36) - 20 * np.array(PRICES[:36])).tolist()


@pytest.mark.parametrize(
    ("dates", "values", "drivers"),
    [
        (column(*MONTHS), column(*DRIVEN), column(*PRICES)),
        (column(*days("2022-01-01", 39, "MS")), column(*DRIVEN), column(*PRICES)),
        (
            column("Month", *MONTHS, *[None] * 5),
            column("Sales", *DRIVEN, *[None] * 5),
            column("Price", *PRICES, None, None),
        ),
        (
            column(*days("2022-01-01", 39, "MS")[::-1]),
            column(*[None] * 3, *DRIVEN[::-1]),
            column(*PRICES[::-1]),
        ),
        ((tuple(MONTHS),), (tuple(DRIVEN),), (tuple(PRICES),)),
    ],
)
def test_drivers_run_on_into_the_periods_to_forecast(dates, values, drivers):
    table = LR_FORECAST(dates, values, 3.0, None, None, drivers)
    assert [row[1] for row in table[1:]] == pytest.approx(
        sales(39, 0)[36:] - 20 * np.array(PRICES[36:]), abs=3
    )


def test_drivers_that_stop_short_are_refused():
    assert "x1 has no value for Mar 2025" in LR_FORECAST_WHY(MONTHS, DRIVEN, 3.0, None, None, PRICES[:38])
    assert "drivers has 30 rows and y has 36" in LR_FORECAST_WHY(MONTHS, DRIVEN, 3.0, None, None, PRICES[:30])


@pytest.mark.parametrize("labels", ["numbers", "names"])
def test_quarterly_subtotals_are_left_out_on_request_and_never_forecast_from(labels):
    months = np.arange(1.0, 25).tolist() if labels == "numbers" else [*calendar.month_abbr[1:]] * 2
    dates, values = [], []
    for at in range(0, 24, 3):
        dates += [*months[at : at + 3], months[at + 2] if labels == "numbers" else "Subtotal"]
        values += [*SALES[at : at + 3], sum(SALES[at : at + 3])]
    assert LR_FORECAST(dates, values, 2.0, "totals=skip") == LR_FORECAST(months, SALES[:24], 2.0)
    assert "totals=skip" in LR_FORECAST_WHY(dates, values, 2.0)


def test_a_total_that_has_the_next_date_is_refused():
    dates, values = days("2022-01-01", 37, "MS"), [*SALES, sum(SALES)]
    assert LR_FORECAST(dates, values, 2.0) == VALUE
    assert LR_FORECAST(dates, values, 2.0, "totals=skip") == LR_FORECAST(MONTHS, SALES, 2.0)


@pytest.mark.parametrize("notes", [[None] * 39, [None] * 36 + [1.0] * 3, [REF, *[1.0, 2.0] * 19]])
@pytest.mark.parametrize("header", ["Notes", None])
def test_nothing_in_a_dropped_driver_stops_the_forecast(header, notes):
    prices = (10 + noise(39, 7)).round(2).tolist()
    history = column("Month", *MONTHS), column("Sales", *SALES), 3.0
    drivers = [[header, "Price"], *zip(notes, prices, strict=True)]
    alone = LR_FORECAST(*history, None, None, column("Price", *prices))
    assert len(alone) == 4
    assert LR_FORECAST(*history, f"drop={header or 'x1'}", None, drivers) == alone


def test_months_that_show_zero_can_be_skipped_and_forecast():
    unfilled = [*SALES[:-4], 0.0, 0.0, 0.0, 0.0]
    assert LR_FORECAST(MONTHS, unfilled, 3.0) == VALUE
    assert LR_FORECAST(MONTHS, unfilled, 3.0, "totals=skip") == LR_FORECAST(MONTHS[:-4], SALES[:-4], 3.0)
