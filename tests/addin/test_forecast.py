"""`slopewise forecast`."""

import calendar
import json

import numpy as np
import openpyxl
import pytest

from slopewise.udfs.forecasting import LR_FORECAST
from tests.addin.command_line import refusal, slopewise, write_csv
from tests.core.forecast.histories import days, noise, sales, spelled
from tests.templates.summary.sheets import section

MONTHS = spelled(days("2022-01-31", 39, "ME"))
SALES = sales(36).round(1).tolist()
PRICES = (10 + noise(39, 7)).round(2).tolist()
DRIVEN = (sales(36) - 20 * np.array(PRICES[:36])).round(1).tolist()


@pytest.fixture
def file(tmp_path):
    def write(**columns):
        length = max(map(len, columns.values()))
        filled = [[name, *cells, *[""] * (length - len(cells))] for name, cells in columns.items()]
        return write_csv(tmp_path / "plan.csv", zip(*filled, strict=True))

    return write


def forecast_json(path, *arguments, periods=3):
    code, out, err = slopewise("forecast", path, "--periods", periods, "--json", *arguments)
    assert (code, err) == (0, "")
    return json.loads(out)


def bands(rows):
    return [[row["value"], row["low"], row["high"]] for row in rows]


def by_formula(dates, values, options=None, drivers=None):
    return pytest.approx(
        np.array([row[1:] for row in LR_FORECAST(dates, values, 3.0, options, None, drivers)[1:]])
    )


def test_the_json_is_the_formulas_forecast_with_iso_dates(file):
    found = forecast_json(file(Sales=SALES, Month=MONTHS[:36]), "--options", "level=80%")
    assert [list(row) for row in found["forecast"]] == [["date", "value", "low", "high"]] * 3
    assert [row["date"] for row in found["forecast"]] == MONTHS[36:]
    assert np.array(bands(found["forecast"])) == by_formula(MONTHS[:36], SALES, "level=80%")
    assert found["total"][0]["value"] == pytest.approx(sum(row["value"] for row in found["forecast"]))
    assert max(found["season"], key=lambda row: row["effect"])["period"] == "July"
    assert [row["naive"] for row in found["backtest"]] == SALES[21:24]


def test_drivers_take_their_plan_from_the_rows_below(file):
    for months in (MONTHS, MONTHS[:36]):
        found = forecast_json(file(Month=months, Price=PRICES, Sales=DRIVEN), "--x", "Price")
        assert np.array(bands(found["forecast"])) == by_formula(MONTHS[:36], DRIVEN, None, PRICES)
        assert found["drivers"][0]["effect"] == pytest.approx(-20, abs=0.5)
    short = file(Month=MONTHS, Price=PRICES[:38], Sales=DRIVEN)
    assert "Price has no value for Mar 2025" in refusal("forecast", short, "--x", "Price", "--periods", 3)


def test_a_column_that_an_option_names_is_a_driver(file):
    found = forecast_json(
        file(Month=MONTHS, Price=PRICES, Sales=SALES), "--options", "lag=Price:1; log=Sales"
    )
    assert np.array(bands(found["forecast"])) == by_formula(MONTHS[:36], SALES, "lag=x1:1; log=y", PRICES)


@pytest.mark.parametrize(
    ("columns", "first"),
    [
        ({"Year": np.repeat([2022, 2023, 2024], 12), "Month": calendar.month_abbr[1:] * 3}, "Jan 2025"),
        ({"Year": np.repeat([2022, 2023, 2024], 12), "Month": [*range(1, 13)] * 3}, "month 1 of 2025"),
        ({"Row": range(1, 37), "Note": ["ok"] * 36}, 37),
        ({"Year": range(1989, 2025)}, 2025),
        ({"Hour": [f"2024-03-{1 + at // 24:02} {at % 24:02}:00" for at in range(36)]}, "2024-03-02T12:00"),
    ],
)
def test_the_dates_are_found(file, columns, first):
    assert forecast_json(file(**columns, Sales=SALES))["forecast"][0]["date"] == first


def test_sales_of_about_two_thousand_are_not_years(file):
    assert (
        forecast_json(file(Month=MONTHS[:36], Sales=[1800 + round(v) for v in SALES], Notes=["x"] * 36))["n"]
        == 36
    )


def test_a_totals_row_is_left_out(file):
    found = forecast_json(file(Month=[*MONTHS[:36], "Total"], Sales=[*SALES, round(sum(SALES), 1)]))
    assert np.array(bands(found["forecast"])) == by_formula(MONTHS[:36], SALES)
    assert [each["row"] for each in found["left_out"]] == [38]


def stores(file, names=("York", "Leeds", "Hull"), months=MONTHS[:36]):
    return file(
        Store=np.repeat(names, [36, 36, 2]), Month=[*months * 2, *months[:2]], Sales=[*SALES, *DRIVEN, 5, 6]
    )


def test_by_makes_one_forecast_for_each_group_and_names_those_it_cannot(file):
    found = forecast_json(stores(file), "--by", "Store")
    assert [row["group"] for row in found["forecast"]] == ["Leeds"] * 3 + ["York"] * 3
    assert np.array(bands(found["forecast"][:3])) == by_formula(MONTHS[:36], DRIVEN)
    assert np.array(bands(found["forecast"][3:])) == by_formula(MONTHS[:36], SALES)
    assert [(each["topic"], "at least 3" in each["text"]) for each in found["refused"]] == [("Hull", True)]


def test_a_group_that_never_has_the_promotion_is_still_forecast(file):
    promotions = [*(at % 5 == 0 for at in range(39)), *[False] * 39]
    path = file(
        Store=np.repeat([7, 12], 39), Month=MONTHS * 2, Promo=promotions, Sales=[*SALES, "", "", ""] * 2
    )
    assert [row["group"] for row in forecast_json(path, "--by", "Store", "--x", "Promo")["groups"]] == [
        "7",
        "12",
    ]


@pytest.mark.parametrize("names", [("York", "Leeds", "Hull"), (101, 102, 103)])
def test_dates_that_repeat_for_each_store_ask_for_by(file, names):
    assert '--by "Store"' in refusal("forecast", stores(file, names), "--periods", 3)


def test_stacked_stores_are_not_taken_for_further_years(file):
    path = file(Store=np.repeat(["York", "Leeds"], 12), Month=calendar.month_abbr[1:] * 2, Sales=SALES[:24])
    assert '--by "Store"' in refusal("forecast", path, "--periods", 3)


@pytest.mark.parametrize(
    ("columns", "arguments", "reason"),
    [
        ({"Month": MONTHS, "Sales": DRIVEN, "Price": PRICES}, ["--periods", 3], '--y "Sales"'),
        ({"Ads": PRICES[:36], "Sales": SALES}, ["--periods", 3], "no column of dates"),
        ({"Month": MONTHS[:36], "Sales": SALES}, [], "--periods"),
        ({"Month": MONTHS[:36], "Sales": SALES}, ["--periods", 0], "from 1 up"),
        ({"Month": MONTHS[:36], "Sales": SALES}, ["--periods", 3, "--date", "Mnth"], '"Month"'),
        ({"Month": MONTHS[:36], "Sales": SALES}, ["--periods", 3, "--options", "degree=2"], "no degree"),
        (
            {"Month": MONTHS[:36], "Sales": SALES, "Id": range(36)},
            ["--periods", 3, "--by", "Id"],
            "No Id can",
        ),
    ],
)
def test_bad_input_gets_one_line(file, columns, arguments, reason):
    assert reason in refusal("forecast", file(**columns), *arguments)


def test_it_prints_the_answer_and_writes_the_sheet(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = file(Month=MONTHS[:36], Sales=SALES)
    code, out, _ = slopewise("forecast", path, "--periods", 3)
    assert code == 0 and out.startswith("Sales forecast for Jan 2025: 27")
    _, head, *rows = section(
        openpyxl.load_workbook("plan_forecast.xlsx")["Forecast of Sales"], "The forecast"
    )
    assert head == ["Date", "Forecast", "Low", "High"]
    assert [row[0].date().isoformat() for row in rows] == MONTHS[36:]
    assert np.array([row[1:] for row in rows]) == by_formula(MONTHS[:36], SALES)


def by_month(count=36, first=0, year=lambda at: 2022 + at // 12):
    return [(year(at), calendar.month_abbr[(first + at) % 12 + 1], SALES[at]) for at in range(count)]


def from_rows(file, rows, names=("Year", "Month", "Sales")):
    return file(**dict(zip(names, zip(*rows, strict=True), strict=True)))


@pytest.mark.parametrize(
    "rows",
    [
        sorted(by_month(), key=lambda row: -row[0]),
        by_month()[::-1],
        sorted(by_month(first=3, year=lambda at: f"FY{22 + at // 12}"), key=lambda row: row[0], reverse=True),
        by_month(year=lambda at: 1 + at // 12),
        [*by_month(), ("", "Jan", ""), ("", "Feb", "")],
        [
            ("" if at % 12 else row[0], *row[1:])
            for at, row in enumerate(sorted(by_month(), key=lambda r: -r[0]))
        ],
    ],
    ids=["newest year first", "newest first", "fiscal", "numbered", "plan with no year", "year written once"],
)
def test_a_column_of_years_puts_months_in_order(file, rows):
    found = forecast_json(from_rows(file, rows))
    assert np.array(bands(found["forecast"])) == by_formula(MONTHS[:36], SALES)


@pytest.mark.parametrize("gap", [range(12, 24), range(15, 28)])
def test_a_year_that_is_missing_is_a_gap(file, gap):
    found = forecast_json(from_rows(file, [row for at, row in enumerate(by_month()) if at not in gap]))
    values = [None if at in gap else value for at, value in enumerate(SALES)]
    assert np.array(bands(found["forecast"])) == by_formula(MONTHS[:36], values)


@pytest.mark.parametrize(
    ("rows", "dates"),
    [
        (by_month(34), ["Nov 2024", "Dec 2024", "Jan 2025"]),
        (by_month(34)[::-1], ["Nov 2024", "Dec 2024", "Jan 2025"]),
        (by_month(34, 3, lambda at: f"FY{22 + at // 12}"), ["Feb FY24", "Mar FY24", "Apr FY25"]),
        (
            by_month(35, 6, lambda at: f"FY{7 + at // 12:02}/{8 + at // 12:02}"),
            ["Jun FY09/10", "Jul FY10/11", "Aug FY10/11"],
        ),
        (by_month(year=lambda at: 1 + at // 12), ["Jan year 4", "Feb year 4", "Mar year 4"]),
        (by_month(8, 3, lambda at: "FY24"), ["Dec", "Jan", "Feb"]),
        (
            [(2019 + (at > 9), f"Week {at - 9 if at > 9 else 43 + at}", 9 + at % 4) for at in range(63)],
            ["Week 1 2021", "Week 2 2021", "Week 3 2021"],
        ),
    ],
    ids=["calendar", "newest first", "fiscal", "two years", "numbered", "no new year seen", "week 53"],
)
def test_each_period_is_named_with_its_year(file, rows, dates):
    found = forecast_json(from_rows(file, rows))
    assert [row["date"] for row in found["forecast"]] == dates
    assert dates[-1] in found["findings"][0]["text"]
    assert all(row["period"] in calendar.month_abbr for row in found.get("season", ()))


def test_a_budget_of_about_two_thousand_is_not_the_year(file):
    rows = by_month(year=lambda at: 2100 if at < 20 else 1950)
    found = forecast_json(from_rows(file, rows, ("Budget", "Month", "Sales")), "--y", "Sales")
    assert np.array(bands(found["forecast"])) == by_formula(MONTHS[:36], SALES)


@pytest.mark.parametrize("names", [("York", "Leeds"), (101, 102)])
def test_stores_that_share_years_and_months_are_not_one_series(file, names):
    newest_year_first = sorted(by_month(), key=lambda row: -row[0])
    rows = [(name, *row) for name in names for row in newest_year_first]
    path = from_rows(file, rows, ("Store", "Year", "Month", "Sales"))
    assert '--by "Store"' in refusal("forecast", path, "--periods", 3)
    found = forecast_json(path, "--by", "Store")
    assert np.array(bands(found["forecast"][3:])) == by_formula(MONTHS[:36], SALES)
    unnamed = from_rows(file, [row[1:] for row in rows])
    assert "more than once in a year" in refusal("forecast", unnamed, "--periods", 3)


def test_numbered_stores_are_not_taken_for_further_years(file):
    columns = {"Month": [*range(1, 13)] * 2, "Sales": SALES[:24]}
    path = file(Store=np.repeat([101, 102], 12), **columns)
    assert '--by "Store"' in refusal("forecast", path, "--periods", 3, "--y", "Sales")
    assert forecast_json(file(Price=np.repeat([9.5, 9.9], 12), **columns), "--y", "Sales")["n"] == 24


def test_row_numbers_give_way_to_months(file):
    path = file(No=range(1, 37), Month=(calendar.month_abbr[1:] * 3)[::-1], Sales=SALES[::-1])
    assert np.array(bands(forecast_json(path, "--y", "Sales")["forecast"])) == by_formula(MONTHS[:36], SALES)


def test_dates_that_read_two_ways_are_asked_about(file):
    path = file(No=range(1, 37), Month=[f"01/{month[5:7]}/{month[:4]}" for month in MONTHS[:36]], Sales=SALES)
    assert "dates=dmy" in refusal("forecast", path, "--periods", 3, "--y", "Sales")


def test_a_group_that_stops_early_is_pointed_out(file):
    path = file(
        Store=np.repeat(["York", "Leeds", "Hull"], [36, 36, 24]),
        Month=(MONTHS[:36] * 3)[:96],
        Sales=[*SALES, *DRIVEN, *SALES[:24]],
    )
    assert "Jan 2025, except for Hull (Jan 2024)" in str(forecast_json(path, "--by", "Store")["findings"])
    assert "except" not in str(forecast_json(stores(file), "--by", "Store")["findings"])


def test_a_note_that_names_a_year_is_not_the_years(file):
    rows = by_month(year=lambda at: "ok" if at else "Year 1")
    assert forecast_json(from_rows(file, rows, ("Note", "Month", "Sales")))["n"] == 36


def test_a_plan_never_slides_over_a_row_that_was_left_out(file):
    prices = [*PRICES[:36], np.mean(PRICES[:36]), 9, 11, 12]
    undated = file(Month=MONTHS[:36], Sales=DRIVEN, Price=prices)
    assert "no value for Jan 2025" in refusal("forecast", undated, "--x", "Price", "--periods", 3)
    found = forecast_json(file(Month=MONTHS, Sales=DRIVEN, Price=prices[:39]), "--x", "Price")
    assert np.array(bands(found["forecast"])) == by_formula(MONTHS, [*DRIVEN, *[None] * 3], None, prices[:39])


def test_by_works_as_an_option_too(file):
    assert forecast_json(stores(file), "--options", "by=Store") == forecast_json(
        stores(file), "--by", "Store"
    )


@pytest.mark.parametrize("notes", [[""], ["", "Strike", "", "Snow"]])
def test_a_dropped_driver_costs_no_row(file, notes):
    path = file(Month=MONTHS, Notes=notes, Price=PRICES, Sales=DRIVEN, Store=["York"] * 39)
    for by in ([], ["--by", "Store"]):
        found = forecast_json(path, "--x", "Notes", "--x", "Price", "--options", "drop=Notes", *by)
        assert np.array(bands(found["forecast"])) == by_formula(MONTHS[:36], DRIVEN, None, PRICES)
        assert found["n"] == 36
