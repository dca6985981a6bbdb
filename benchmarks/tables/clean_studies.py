"""Data gathered at work, in class or at the bench, where every row is data: the family "clean-3"."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial
from math import isclose, log, pi, sin
from random import Random
from statistics import fmean, linear_regression
from typing import Any

from benchmarks.tables.clean_records import cell_at, days, line, sheet, with_column
from benchmarks.tables.material import PEOPLE, length, months, names, scores, without_labels, words
from benchmarks.tables.summaries import Habit
from benchmarks.tables.table import Cell, Row, Table

# A subject is a label, three predictors and an outcome. Each measure is name:typical size:decimals.
BUSINESS = [
    "Territory,Calls made:140:0,Demos:22:0,Travel spend:1800:2,Closed value:52000:0",
    "Plant,Units produced:4200:0,Setups:14:0,Direct hours:950:1,Total overhead:38000:2",
    "Shop,Promo budget:2500:0,Headcount:11:0,Floor area:420:0,Net sales:91000:2",
    "Hub,Parcels:760:0,Stops:85:0,Distance km:310:1,Driver hours:46:1",
    "Clinic,Patient days:1300:0,Admissions:240:0,FTE:35:1,Cost ($000):880:1",
    "Hotel,Rooms sold:2100:0,Events:9:0,Marketing:6400:0,F&B revenue:47000:0",
    "Werk,Stückzahl:8800:0,Schichten:40:0,Laufzeit:520:1,Gesamtkosten:64000:2",
]
SCIENCE = [
    "Subject,Age:44:0,BMI:26:1,Total cholesterol:190:0,Systolic BP:125:0",
    "Plot,Nitrogen kg/ha:90:0,Rainfall mm:540:0,Mean temp:16:1,Yield t/ha:6:2",
    "Batch,Cure time (h):24:1,Temp (°C):60:0,Additive %:2:2,Strength (MPa):38:1",
    "Specimen,Length mm:72:1,Width mm:18:1,Age (d):30:0,Mass g:14:3",
    "Respondent,Experience:12:0,Education:14:0,Weekly hours:38:0,Salary:56000:-2",
    "Case,X1:20:0,X2:7:1,X3:150:0,Y:60:0",
]
COUNTRIES = words(
    "China|India|United States|Indonesia|Brazil|Nigeria|Japan|Mexico|Germany|Viet Nam|France|South Africa"
    "|Italy|Kenya|Korea, Rep.|Spain|Canada|Poland|Peru|Ghana|Australia|Chile|Sweden|Norway|New Zealand|Malta"
)


def study(rng: Random, subject: str, labels: Sequence[Any], spread: float = 0.3) -> Table:
    """Labels, one to three predictors of which some may go unused, and an outcome before or after them."""
    title, *measures = (part.split(":") for part in subject.split(","))
    kept = [*measures[: min(len(measures) - 1, rng.choice([1, 1, 2, 3]))], measures[-1]]
    noise, sizes = rng.uniform(0.1, 0.8) * min(spread, 0.4), [rng.gauss(0, spread) for _ in labels]
    columns = {}
    for name, typical, places in kept:
        scale = float(typical) * (
            10 ** rng.uniform(-0.5, 1) if subject in BUSINESS else rng.uniform(0.9, 1.1)
        )
        columns[name] = [round(scale * rng.lognormvariate(size, noise), int(places)) for size in sizes]
    order = list(columns) if rng.random() < 0.75 else [kept[-1][0], *list(columns)[:-1]]
    table = sheet(",".join([*title, *order]), labels, *(columns[name] for name in order))
    table.y, table.x = table.header.index(kept[-1][0]), [table.header.index(m[0]) for m in kept[:-1]]
    table.x = table.x if rng.random() < 0.75 else [rng.choice(table.x)]
    return table


def codes(rng: Random, n: int) -> list[Any]:
    form = rng.choice(["", "", "S{:02}", "ID-{:03}", "No. {}"])
    return [form.format(i) if form else i for i in range(1, n + 1)]


def branches(rng: Random, least: int = 5, spread: float = 0.35) -> Table:
    n = length(rng, least)
    return study(rng, rng.choice(BUSINESS), names(rng, n) if rng.random() < 0.75 else codes(rng, n), spread)


def over_time(rng: Random, title: str, labels: Sequence[Any]) -> Table:
    table = study(rng, rng.choice(BUSINESS), labels, rng.uniform(0.08, 0.3))
    table.header[0] = title
    return table


def add_column(table: Table, name: str, cells: Sequence[Cell]) -> int:
    with_column(table, len(table.header), name, cells)
    return len(table.header) - 1


def measured_cases(rng: Random) -> Table:
    return study(rng, rng.choice(SCIENCE), codes(rng, length(rng)), rng.uniform(0.08, 0.2))


def numbers_alone(rng: Random) -> Table:
    table = without_labels(rng.choice([measured_cases, branches])(rng))
    if rng.random() < 0.3:
        table.rows.sort(key=lambda row: row[table.x[0]])
    return table


def period_history(rng: Random) -> Table:
    n = length(rng)
    return over_time(rng, "Period", rng.choice([months, months, days, codes])(rng, n))


def home_sales(rng: Random) -> Table:
    streets = words("Mill Lane|High St|Summit Ave|Park Rd|Grand Ave|All Saints Rd|Ocean Dr|Station Rd")
    addresses = [f"{rng.randint(1, 240)} {rng.choice(streets)}" for _ in range(length(rng, 8))]
    table = study(rng, "Address,Living area:1700:0,Lot size:6500:-1,Sold for:380000:-3", addresses)
    beds = add_column(table, "Beds", scores(rng, [row[table.y] for row in table.rows], 1, 5))
    table.x += [beds] * rng.randint(0, 1)
    return table


def media_flights(rng: Random) -> Table:
    """Spend is zero between campaigns."""
    n, unit, share = length(rng, 13), rng.choice([50, 500, 2500]), rng.uniform(0.3, 0.7)
    tv = [unit * rng.randint(1, 8) * (rng.random() < share) for _ in range(n)]
    search = [round(unit * rng.uniform(0.4, 1.6), 2) for _ in tv]
    promo = [int(rng.random() < 0.2) for _ in tv]
    y = [
        round(rng.gauss(20 + 6 * p, 2) * unit + a + 3 * b) for a, b, p in zip(tv, search, promo, strict=True)
    ]
    weeks = [date(2019, 1, 6) + timedelta(weeks=i) for i in range(n)]
    table = sheet("Week ending,TV,Paid search,Promo,Total sales", weeks, tv, search, promo, y)
    table.x = [1, 2, 3][: rng.randint(1, 3)]
    return table


def demand_trend(rng: Random) -> Table:
    """Perhaps with periods still to come."""
    n, ahead, base = length(rng, 6), rng.choice([0, 0, 1, 3, 6]), 10 ** rng.uniform(1.7, 5)
    rise, swing = rng.uniform(-0.4, 2) / n, rng.choice([0, 0.1, 0.3])
    y = [round(base * (1 + rise * t) * rng.gauss(1 + swing * sin(t * pi / 6), 0.05)) for t in range(n)]
    return sheet("Month,t,Demand", months(rng, n + ahead), range(1, n + ahead + 1), [*y, *[None] * ahead])


def standard_curve(rng: Random) -> Table:
    steps = rng.choice(
        [[0, 2, 4, 6, 8, 10], [1, 2, 5, 10, 20, 50, 100], [0, 1, 2, 4, 8, 16], [1, 2, 3, 4, 5]]
    )
    unit, repeats = rng.choice([0.05, 0.5, 1, 10, 25]), rng.choice([1, 1, 2, 3])
    signal, top, places = rng.choice(
        [("A595", 1.2, 3), ("Abs", 0.8, 4), ("Peak area", 9e5, 0), ("RFU", 4e3, 1)]
    )
    x = [round(unit * step, 2) for step in steps for _ in range(repeats)]
    y = [round(top * (v / x[-1] * rng.gauss(1, 0.025) + rng.uniform(0, 0.02)), places) for v in x]
    labels = [f"Cal {i // repeats + bool(steps[0])}" for i in range(len(x))]
    return sheet(f"Solution,Conc. ({rng.choice(words('mg/L|µM|ppm'))}),{signal}", labels, x, y)


def curve_with_unknowns(rng: Random) -> Table:
    """The samples have a signal and no concentration yet."""
    table = standard_curve(rng)
    signals = [(a[2] + b[2]) / 2 for a, b in (rng.sample(table.rows, 2) for _ in range(rng.randint(0, 8)))]
    table.rows += [line(table)] * rng.randint(0, 1)
    table.rows += [
        Row([f"Unknown {i}", None, round(v, 3 if v < 10 else 0)]) for i, v in enumerate(signals, 1)
    ]
    return table


def averaged_trials(rng: Random) -> Table:
    step, gain, habit = rng.choice([0.1, 0.5, 5, 20, 50]), 10 ** rng.uniform(-0.5, 1), Habit.draw(rng)
    x = [round(step * i, 1) for i in range(1, rng.randint(6, 16))]
    trials = ([round(gain * (v + step) * rng.gauss(1, 0.04), 3) for v in x] for _ in range(3))
    table = sheet(
        rng.choice(words("Load (g)|Voltage (V)|Height (cm)")) + ",Run 1,Run 2,Run 3", x, *trials, x=0
    )
    means = [
        habit.cell("AVERAGE({0}:{1})", [cell_at(r, 1), cell_at(r, 3)], fmean(r[c] for c in (1, 2, 3)))
        for r in table.rows
    ]
    table.y = add_column(table, rng.choice(["Mean", "Average"]), means)
    return table


def class_results(rng: Random) -> Table:
    n, absent = length(rng, 8), rng.choice([None, None, "abs", "-"])
    quiz = [rng.randint(6, 20) for _ in range(n)]
    columns = names(rng, n, PEOPLE), quiz, scores(rng, quiz, 20, 50), scores(rng, quiz, 35, 100)
    table = sheet("Name,Quiz,Midterm,Final exam", *columns)
    for row in rng.sample(table.rows, rng.randint(0, n // 8)):
        row.cells[rng.randint(1, 3)] = absent
    table.x = rng.choice([[1], [2], [1, 2]])
    return table


def form_responses(rng: Random) -> Table:
    n, top = length(rng, 12), rng.choice([5, 5, 7, 10])
    mood = [rng.random() for _ in range(n)]
    answers = (scores(rng, mood, 1, top) for _ in range(4))
    table = sheet("Submitted,Quality,Price,Support,Overall satisfaction", days(rng, n), *answers)
    table.x = sorted(rng.sample([1, 2, 3], rng.randint(1, 3)))
    return table


def share_returns(rng: Random) -> Table:
    """The first date has prices but no return."""
    n, beta, habit = length(rng, 13), rng.uniform(0.4, 1.8), Habit(rng.random() < 0.6, 5)
    index, stock = [round(rng.uniform(900, 6000), 2)], [round(rng.uniform(30, 400), 2)]
    for move in (rng.gauss(0.004, 0.03) for _ in range(n - 1)):
        index.append(round(index[-1] * (1 + move), 2))
        stock.append(round(stock[-1] * (1 + beta * move + rng.gauss(0, 0.03)), 2))
    table = sheet("Date,Index,Adj close", months(rng, n), index, stock)
    for c, name in ((1, "Market return"), (2, "Stock return")):
        pairs = zip(table.rows[1:], table.rows, strict=False)
        moves = [habit.cell("{0}/{1}-1", [cell_at(a, c), cell_at(b, c)], a[c] / b[c] - 1) for a, b in pairs]
        add_column(table, name, [None, *moves])
    table.x, table.y = [3], 4
    return table


def country_figures(rng: Random) -> Table:
    subject = "Country,GDP ($bn):700:1,Energy use (TWh):450:0,Exports ($bn):200:1,CO2 (Mt):160:1"
    table = study(rng, subject, COUNTRIES, rng.uniform(0.7, 1.3))
    for name, row in zip(COUNTRIES, sorted(table.rows, key=lambda row: -row[table.y]), strict=True):
        row.cells[0] = name
    table.rows = rng.sample(table.rows, rng.randint(7, len(COUNTRIES)))
    table.rows.sort(key=rng.choice([lambda row: row[0], lambda row: -row[table.y]]))
    return table


def heating_bills(rng: Random) -> Table:
    n, peak, base = min(length(rng, 12), 72), rng.uniform(150, 600), 10 ** rng.uniform(2, 4.5)
    cold = [max(0, round(peak * (0.7 + sin((i + 3) * pi / 6)) * rng.gauss(1, 0.12))) for i in range(n)]
    used = [round(base * (1 + 2 * v / peak) * rng.gauss(1, 0.06)) for v in cold]
    table = sheet("Bill month,Degree days,Total kWh", months(rng, n), cold, used)
    add_column(table, "Reading", rng.choices(["Actual", "Estimated"], [6, 1], k=n))
    table.rows += [line(table), line(table, "Base temperature 15.5 °C")] * rng.randint(0, 1)
    return table


def logged_columns(rng: Random) -> Table:
    table, habit = branches(rng), Habit(rng.random() < 0.7, 4)
    for c in (table.x[0], table.y):
        logs = [habit.cell("LN({0})", [cell_at(row, c)], log(row[c])) for row in table.rows]
        last = add_column(table, f"ln {table.header[c]}", logs)
    table.x, table.y = [last - 1], last
    return table


def fitted_alongside(rng: Random) -> Table:
    """An earlier fit has columns of its own, beside the observations."""
    table, habit = rng.choice([period_history, measured_cases])(rng), Habit.draw(rng)
    x, y = table.x[0], table.y
    b, a = (round(v, 4) for v in linear_regression(*([row[c] for row in table.rows] for c in (x, y))))
    fits = [habit.cell(f"{a}+{b}*{{0}}", [cell_at(row, x)], a + b * row[x]) for row in table.rows]
    fit = add_column(table, rng.choice(["Predicted", "Forecast", "Trend"]), fits)
    errors = [habit.cell("{0}-{1}", [cell_at(r, y), cell_at(r, fit)], r[y] - r[fit]) for r in table.rows]
    add_column(table, "Error", errors)
    return table


def firm_years(rng: Random) -> Table:
    firms, years = names(rng, rng.randint(2, 25)), range(2024 - rng.randint(3, 10), 2024)
    table = study(rng, rng.choice(BUSINESS), [firm for firm in firms for _ in years])
    return with_column(table, 1, "Year", [*years] * len(firms))


def remarked_records(rng: Random) -> Table:
    """Remarks, a few gaps, and one busy period."""
    table = over_time(rng, "Week", codes(rng, length(rng, 10)))
    remarks = words(
        "Above average|Bank holiday|Total incl. late orders|Checked|New manager|On target|Stocktake"
    )
    at = add_column(
        table, "Comment", [rng.choice(remarks) if rng.random() < 0.15 else None for _ in table.rows]
    )
    busy, *gaps = rng.sample(table.rows, rng.randint(1, 3))
    factor = rng.uniform(1.5, 3)
    busy.cells[1:] = [*(round(busy[c] * factor) for c in range(1, at)), "Peak week"]
    for row in gaps:
        row.cells[rng.choice(table.chosen)], row.cells[at] = rng.choice([None, "n/a"]), "Not recorded"
    return table


def as_pivot(rng: Random) -> Table:
    """A pivot table with its grand total switched off."""
    table = branches(rng, spread=rng.uniform(0.3, 0.9))
    table.header = ["Row Labels", *(f"Sum of {name}" for name in table.header[1:])]
    table.titles = rng.choice([[[], []], [["Channel", "(All)"], []], [["Status", "(Multiple Items)"], []]])
    table.rows.sort(key=rng.choice([lambda row: row[0], lambda row: -row[table.y]]))
    table.rows.append(line(table))  # a pivot table is never an Excel table
    return table


def _beyond_doubt(make: Callable[[Random], Table], rng: Random) -> Table:
    """Draw again if by chance the first or last row is the sum or the mean of the others."""
    while True:
        table = make(rng)
        design, outcome = table.design()
        columns = [*design.T[1:], outcome]
        if len(outcome) > 2 and not any(
            all(isclose(v[end], (v.sum() - v[end]) / divisor, rel_tol=0.005) for v in columns)
            for end in (0, -1)
            for divisor in (1, len(outcome) - 1)
        ):
            return table


# Each kind has a weight: a model's estimate of how often it is met.
WEIGHTED_KINDS: dict[str, tuple[int, Callable[[Random], Table]]] = {
    make.__name__: (weight, partial(_beyond_doubt, make))
    for weight, makers in {
        14: (numbers_alone, period_history),
        9: (measured_cases, branches),
        6: (demand_trend, curve_with_unknowns),
        4: (home_sales, media_flights, form_responses, share_returns, remarked_records),
        3: (class_results, country_figures, averaged_trials, fitted_alongside, as_pivot),
        2: (heating_bills, logged_columns, firm_years),
    }.items()
    for make in makers
}
