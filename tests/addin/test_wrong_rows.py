"""Small tables that invite a wrong fit, through each way in. The answers are from R."""

import time
from zipfile import ZipFile

import pytest

from slopewise.core import InputError, fit
from slopewise.core.errors import VALUE
from slopewise.udfs import LR_RESIDUALS, LR_SE, LR_SLOPE, LR_WHY
from tests.addin.command_line import refusal, report_json, write_csv
from tests.addin.files.books import write_xlsx
from tests.addin.harness.fixtures import excel  # noqa: F401

BASE = "Load,Power / 1,12 / 2,15 / 3,19 / 4,22 / 5,24 / 6,29"
SLOPE, SE = 3.285714286, 0.1649572198
STANDARDS = "Conc,Signal / 0,0 / 5,60 / 10,121 / 15,179 / 20,242 / 50,602"
RATINGS = "Name,Service,Score / A,2,2 / B,2,5 / {},4,3 / C,1,2 / D,4,4 / E,3,5"
LAST = "Name,Service,Score / A,2,2 / B,2,5 / F,4,3 / C,1,2 / D,4,4 / {},3,5"

# The table, x, y, the rows used and the slope.
TABLES = [
    (
        "Sales,Region,Spend / 100,N,10 / 120,S,12 / 135,N,14 / 160,S,15 / 170,N,18 / 190,S,19 / ,N,25 / "
        ",S,30 / ,N,35",
        *("Spend", "Sales", 6, 9.550561798),
    ),
    (
        "Sector,Calls,Staff,Ratio / B,83,150,1.8 / H,125,170,1.4 / W,37,90,2.4 / C,64,130,2.0 / "
        "D,60,120,2.0 / O,31,70,2.3",
        *("B", "C", 6, 1.030646992),
    ),
    (
        "Built,Renovated / 1990,2000 / 1950,1987 / 1970,1999 / 1980,2001 / 1991,2015 / 1960,1985",
        *("Built", "Renovated", 6, 0.570749543),
    ),
    ("x,y / (2),(3) / 1,3 / 2,5 / 4,9", "x", "y", 4, 2),
    *(
        (RATINGS.format(name), "Service", "Score", 6, 0.4090909091)
        for name in ("", "Average", "Std", "Combined")
    ),
    *(
        (LAST.format(name), "Service", "Score", 6, 0.4090909091)
        for name in ("", "SD", "Max", "Average", "Total")
    ),
    (
        "Firm,X,Z,Y / BP,14,1,150 / Eni,9,2,80 / Shell,20,3,190 / Exxon,27,4,280 / Total,16,,170",
        *("X", "Y", 5, 10.59080963),
    ),
    (
        "Output,,,X,Y / ,,,3,4 / ,df,SS,7,8 / Regression,1,50.5,4,5 / Residual,8,3.5,8,10 / Total,9,54,6,6 / "
        ",,,5,6 / ,,,9,11 / ,,,2,3 / ,,,6,8 / ,,,4,4",
        *("X", "Y", 10, 1.171171),
    ),
    (
        "Sales,Period,1,2,3 / 12,1,1,0,0 / 15,2,0,1,0 / 19,3,0,0,1 / 22,4,0,0,0 / 17,5,1,0,0 / "
        "21,6,0,1,0 / 23,7,0,0,1 / 28,8,0,0,0",
        *("Period", "Sales", 8, 1.821429),
    ),
    (
        "x,y / 1,52 / 2,49 / 3,47 / FALSE,FALSE / 5,41 / 6,40 / FALSE,FALSE / 8,35",
        *("x", "y", 6, -2.411483),
    ),
]


def near(value):
    return pytest.approx(value, rel=1e-6)


def cells(text):
    def read(cell):
        try:
            return float(cell)
        except ValueError:
            return False if cell == "FALSE" else cell or None

    return [list(map(read, line.split(","))) for line in text.split(" / ")]


def columns(rows, *names):
    places = [rows[0].index(name) if name in rows[0] else ord(name) - ord("A") for name in names]
    return [[row[place] if len(row) > place else None for row in rows] for place in places]


def slope_and_n(result):
    return result["terms"][1]["estimate"], result["n"]


@pytest.fixture(params=["csv", "xlsx"])
def save(request, tmp_path):
    def write(text):
        if request.param == "xlsx":
            return write_xlsx(tmp_path / "data.xlsx", cells(text))
        return write_csv(tmp_path / "data.csv", [line.split(",") for line in text.split(" / ")])

    return write


@pytest.mark.parametrize(("text", "x", "y", "n", "slope"), TABLES)
def test_the_command_line(save, text, x, y, n, slope):
    result = report_json(save(text), "--x", x, "--y", y)
    assert slope_and_n(result) == (near(slope), n)
    # Every row is accounted for.
    assert n + len(result["left_out"]) == text.count(" / ")


@pytest.mark.parametrize(("text", "x", "y", "n", "slope"), TABLES)
def test_the_formulas_and_fit(text, x, y, n, slope):
    xs, ys = columns(cells(text), x, y)
    assert (LR_SLOPE(xs, ys), fit(xs, ys).n) == (near(slope), n)


@pytest.mark.parametrize(("text", "x", "y", "n", "slope"), TABLES)
def test_the_ribbon(excel, text, x, y, n, slope):  # noqa: F811
    rows = cells(text)
    left, right = (chr(ord("A") + rows[0].index(name)) if name in rows[0] else name for name in (x, y))
    if left > right:
        # The ribbon takes the left column as x.
        for row in rows:
            row[0], row[ord(left) - ord("A")] = row[ord(left) - ord("A")], row[0]
        left, right = right, left
    assert excel.open(rows).summary(f"{left}:{left},{right}:{right}") == []
    shown = [excel.value(f"{column}{row}") for column in "BCDE" for row in range(1, 120)]
    assert near(slope) in [value for value in shown if isinstance(value, float)]


def test_future_rows_are_predicted(save):
    result = report_json(save(TABLES[0][0]), "--y", "Sales", "--x", "Spend")
    assert [each["row"] for each in result["predictions"]] == [8, 9, 10]


def test_a_top_standard_that_equals_the_sum_is_never_dropped_unasked(save):
    for extra in ([], ["--range", "A1:B7"]):
        assert "totals=keep" in refusal("report", save(STANDARDS), "--json", *extra)
    assert slope_and_n(report_json(save(STANDARDS), "--options", "totals=keep")) == (near(12.04315789), 6)
    x, y = columns(cells(STANDARDS), "A", "B")
    assert (LR_SLOPE(x, y), LR_SLOPE(x, y, "totals=keep")) == (VALUE, near(12.04315789))


def test_workings_under_the_total(save):
    path = save(f"{BASE} /  / 21,121 / 7,41")
    assert "Row 10 may be a row of workings" in refusal("report", path, "--json")
    assert slope_and_n(report_json(path, "--options", "totals=skip")) == (near(SLOPE), 6)


def test_forecasts_pasted_as_values(save):
    text = BASE + "".join(f" / {load},{26 / 3 + 23 / 7 * load}" for load in (7, 8, 9))
    result = report_json(save(text))
    assert result["terms"][1]["se"] == near(SE)
    assert result["left_out"] == [{"row": row, "reason": "a forecast"} for row in (8, 9, 10)]
    x, y = columns(cells(text), "A", "B")
    assert (LR_SE(x, y), LR_SE(x, y, "totals=skip")) == (VALUE, near(SE))


SPEND = [12, 15, 11, 18, 22, 17, 25, 21, 28, 24, 31, 27]
SALES = [340, 372, 328, 405, 431, 388, 470, 436, 492, 449, 527, 481]


def with_quarters(months):
    return [value for at in range(0, 12, 3) for value in (*months[at : at + 3], sum(months[at : at + 3]))]


@pytest.mark.parametrize(
    ("x", "y", "named"),
    [
        (with_quarters(SPEND), with_quarters(SALES), "Rows 4, 8, 12 and 16 are each a totals row"),
        ([*SPEND, sum(SPEND)], [*SALES, sum(SALES)], "Row 13 is a totals row"),
    ],
    ids=["quarters", "foot"],
)
def test_a_formula_refuses_totals_until_it_is_told(x, y, named):
    assert LR_SLOPE(x, y) == VALUE
    assert LR_WHY(x, y).startswith(named)
    with pytest.raises(InputError, match=named):
        fit(x, y)
    assert LR_SLOPE(x, y, "totals=skip") == LR_SLOPE(SPEND, SALES)
    assert len(LR_RESIDUALS(x, y, "totals=skip")) == len(x)
    assert "a totals row" in LR_WHY(x, y, "totals=skip")
    assert fit(x, y, totals="keep").n == len(x)


def test_a_total_that_is_not_fitted_is_no_error():
    x, y = [*SPEND, sum(SPEND)], [*SALES, sum(SALES)]
    assert LR_SLOPE([*SPEND, None], y) == LR_SLOPE(x, y, "", [1] * 12 + [0]) == near(LR_SLOPE(SPEND, SALES))
    assert LR_SLOPE([*SPEND, "Total"], y, "totals=skip") == LR_SLOPE(SPEND, SALES)


@pytest.mark.parametrize(
    ("x", "cause"),
    [
        ("5%,10%,12,20,17,11%", "12% or 1,200%"),
        ("Jan 31,Feb 28,Mar 31,Apr 30,May 31,Jun 30", "day with no year"),
        ("202301,202302,202303,202304,202305,202306", "month or a week"),
    ],
)
def test_ambiguous_cells_are_asked_about(save, x, cause):
    text = " / ".join(["Period,y", *(f"{each},{y}" for each, y in zip(x.split(","), SALES, strict=False))])
    assert cause in refusal("report", save(text), "--json", "--x", "Period", "--y", "y")
    assert cause in LR_WHY(*columns(cells(text), "A", "B"))


def test_fiscal_years(save):
    text = " / ".join(["Year,y", *(f"{2009 + at}-{10 + at},{3 * at + at % 2}" for at in range(6))])
    assert slope_and_n(report_json(save(text))) == (near(3.085714286), 6)


@pytest.mark.parametrize("part", ["xl/worksheets/sheet1.xml", "xl/workbook.xml", "docProps/app.xml"])
def test_a_zip_entry_whose_two_times_differ(tmp_path, part):
    path = write_xlsx(tmp_path / "data.xlsx", cells(BASE))
    with ZipFile(path) as package:
        offset = package.getinfo(part).header_offset
    content = bytearray(path.read_bytes())
    content[offset + 10] ^= 5
    path.write_bytes(content)
    assert slope_and_n(report_json(path)) == (near(SLOPE), 6)


def test_a_long_printed_report(tmp_path):
    page = [["x", "y"], *([x, 3 * x + x * x % 7] for x in range(10, 20)), []]
    started = time.process_time()
    assert report_json(write_csv(tmp_path / "data.csv", page * 3000))["n"] == 30_000
    assert time.process_time() - started < 5


def test_a_formula_tells_a_certain_total_from_the_rows_added_under_it():
    x = [45, 62, 35, 71, 54, 86, 353, 43, 77]
    y = [6120, 7435, 5160, 8528, 6750, 9871, 43864, 5940, 8780]
    why = LR_WHY(x, y)
    assert why.startswith("Row 7 is a totals row")
    assert "Rows 8 and 9 may each be" in why
    assert "totals=certain" in why
    assert LR_WHY(x, y, "totals=certain").endswith("row 7 (a totals row).")
