"""Data with its owner's sums, statistics and earlier analysis still on the sheet: the family "messy-3"."""

from collections.abc import Callable, Sequence
from random import Random
from statistics import correlation, fmean, linear_regression, stdev
from typing import Any

from benchmarks.tables import clean_studies as studies
from benchmarks.tables.clean_records import cell_at, line, sections, with_column
from benchmarks.tables.clean_studies import add_column, branches, measured_cases, over_time, period_history
from benchmarks.tables.material import MONTHS, PEOPLE, length, names, without_labels, words
from benchmarks.tables.summaries import Habit, append, summary
from benchmarks.tables.table import Row, Span, Table

_SUM = words("Total|Total|Total|Total|TOTAL|Totals|total|Sum|Grand total|TOTALS:|Period total|Tot.")
_MEAN = words("Average|Average|Mean|mean|AVG|Overall average|Ave.")


def _business(rng: Random) -> Table:
    return rng.choice([branches, period_history])(rng)


def _statistics(table: Table, habit: Habit, steps: Sequence[str]) -> list[Row]:
    """Each step is label=FUNCTION."""
    return [summary(table, habit, label, function) for label, function in (step.split("=") for step in steps)]


def _scaled(table: Table, habit: Habit, label: str, row: Row, text: str, factor: float) -> Row:
    cells = {c: habit.cell(text, [cell_at(row, c)], row[c] * factor) for c in table.chosen}
    return table.extra_row({**cells, 0: label})


def _fit(table: Table, habit: Habit) -> dict[str, Any]:
    """Excel's functions of the outcome and the first predictor."""
    rows, n = table.data, len(table.data)
    x, y = ([row[c] for row in rows] for c in (table.x[0], table.y))
    spans = [Span(c, rows[0], rows[-1]) for c in (table.y, table.x[0])]
    (slope, intercept), r = linear_regression(x, y), correlation(x, y)
    error = stdev(y) * (max(0, 1 - r * r) * (n - 1) / (n - 2)) ** 0.5
    results = {"SLOPE": slope, "INTERCEPT": intercept, "RSQ": r * r, "CORREL": r, "STEYX": error}
    return {name: habit.cell(name + "({0},{1})", spans, value) for name, value in results.items()}


def autosum(rng: Random) -> Table:
    """Under all of the columns or only the chosen ones, with or without a label."""
    table = _business(rng)
    total = summary(table, Habit.draw(rng), rng.choice(_SUM))
    if rng.random() < 0.3:
        total = table.extra_row({c: total.cells[c] for c in {0, *table.chosen}})
    if rng.random() < 0.25:
        total.cells[0] = None
    return append(rng, table, total)


def sums_under_numbers(rng: Random) -> Table:
    """There is no column of labels, so a label stands to the right or nowhere."""
    table, habit = without_labels(_business(rng)), Habit.draw(rng)
    append(rng, table, summary(table, habit, None))
    if rng.random() < 0.5:
        add_column(table, "", [*[None] * (len(table.rows) - 1), rng.choice(["Total", "<- sum", "totals"])])
    return table


def sum_and_mean(rng: Random) -> Table:
    table, steps = _business(rng), [f"{rng.choice(_SUM)}=SUM", f"{rng.choice(_MEAN)}=AVERAGE"]
    return append(rng, table, *_statistics(table, Habit.draw(rng), steps[:: rng.choice([1, 1, 1, -1])]))


def mean_and_spread(rng: Random) -> Table:
    table, habit = measured_cases(rng), Habit.draw(rng)
    steps = [f"{rng.choice(_MEAN)}=AVERAGE", rng.choice(words("SD|Std dev|St. deviation|σ")) + "=STDEV"]
    rows = _statistics(table, habit, steps)
    n = len(table.rows)
    rows.append(_scaled(table, habit, "SEM", rows[1], f"{{0}}/SQRT({n})", n**-0.5))
    more = _statistics(table, habit, words("Median=MEDIAN|Min=MIN|Max=MAX|n=COUNT|Variance=VAR"))
    return append(rng, table, *rows[: rng.randint(1, 3)], *more[: rng.choice([0, 0, 1, 3, 4, 5])])


def pivot_grand_total(rng: Random) -> Table:
    table = studies.as_pivot(rng)
    table.rows[-1] = summary(table, Habit(False), "Grand Total")
    return table


def subtotal_command(rng: Random) -> Table:
    """What Data > Subtotal inserts."""
    table, habit, rows = branches(rng, 6), Habit(rng.random() < 0.7), []
    parts = sections(rng, table.rows)
    with_column(table, 0, "Division", [name for name, part in parts for _ in part])
    word, function, code = rng.choice([("Total", "SUM", 9)] * 4 + [("Average", "AVERAGE", 1)])
    text = f"SUBTOTAL({code},{{0}})"
    for name, part in parts:
        rows += [*part, summary(table, habit, f"{name} {word}", function, part, text)]
    table.rows = [*rows, summary(table, habit, f"Grand {word}", function, text=text)]
    for row in table.rows:
        row.cells[1] = row.cells[1] if row.is_data else None
    return table


def total_row_ticked(rng: Random) -> Table:
    """An Excel table's Total Row, which at first fills only the last column."""
    table = _business(rng)
    total = summary(table, Habit(True), "Total", text="SUBTOTAL(109,{0})")
    if rng.random() < 0.35:
        total.cells[1:-1] = [None] * (len(table.header) - 2)
    table.rows.append(total)
    table.excel_table = table.has_totals_row = True
    return table


def homework_sums(rng: Random) -> Table:
    table, habit = measured_cases(rng), Habit.draw(rng)
    table.x, y, fit = table.x[:1], table.y, _fit(table, Habit(habit.formulas, 4))
    x = table.x[0]
    for name, a, b in [("x·y", x, y), ("x²", x, x), ("y²", y, y)][: rng.randint(2, 3)]:
        products = [habit.cell("{0}*{1}", [cell_at(r, a), cell_at(r, b)], r[a] * r[b]) for r in table.rows]
        add_column(table, name, products)
    steps = rng.choice(["Σ=SUM|Mean=AVERAGE", "Sum=SUM|Average=AVERAGE", "Totals=SUM", "∑=SUM|Σ/n=AVERAGE"])
    answer = [line(table), line(table, "b1 =", fit["SLOPE"]), line(table, "b0 =", fit["INTERCEPT"])]
    return append(rng, table, *_statistics(table, habit, words(steps)), *answer * rng.randint(0, 1))


def curve_constants(rng: Random) -> Table:
    """Each result is beside its name, or the results lie side by side under their names."""
    table = studies.standard_curve(rng)
    fit = _fit(table, Habit(rng.random() < 0.6, 5))
    labels = rng.choice(["Slope|Intercept|R²|Sy/x", "m|c|r2|s", "Gradient|y-intercept|RSQ|Std error"])
    results = list(zip(words(labels), (fit[f] for f in words("SLOPE|INTERCEPT|RSQ|STEYX")), strict=True))
    if rng.random() < 0.35:
        lines = [(None, *cells) for cells in zip(*results[:2], strict=True)]
    else:
        indent = [None] * rng.randint(0, 1)
        lines = [(*indent, *result) for result in results[: rng.randint(2, 4)]]
    table.rows += [line(table), *(line(table, *cells) for cells in lines)]
    return table


def pasted_linest(rng: Random) -> Table:
    table = _business(rng)
    table.x, n = table.x[:1], len(table.rows)
    slope, intercept, r2, _, error = _fit(table, Habit(False)).values()
    x = [row[table.x[0]] for row in table.rows]
    slope_error, residual = error / stdev(x) / (n - 1) ** 0.5, error**2 * (n - 2)
    explained = (slope * stdev(x)) ** 2 * (n - 1)
    block = [(slope, intercept), (slope_error, slope_error * fmean(v * v for v in x) ** 0.5), (r2, error)]
    block += [(explained / error**2, n - 2), (explained, residual)]
    table.rows += [line(table), line(table, rng.choice(["LINEST", "Regression output", "Linest results"]))]
    table.rows += [line(table, None, *pair) for pair in block[: rng.choice([2, 5, 5])]]
    return table


def correlation_note(rng: Random) -> Table:
    table, habit = rng.choice([_business, measured_cases])(rng), Habit(rng.random() < 0.6, 3)
    fit, at = _fit(table, habit), rng.randint(0, len(table.header) - 2)
    rows = _statistics(table, habit, [f"{rng.choice(_MEAN)}=AVERAGE"] * rng.randint(0, 1))
    notes = [("Correlation", fit["CORREL"]), ("R squared", fit["RSQ"])][: rng.randint(1, 2)]
    return append(rng, table, *rows, line(table), *(line(table, *[None] * at, *note) for note in notes))


def worked_prediction(rng: Random) -> Table:
    table, habit = _business(rng), Habit.draw(rng)
    table.x, rows = table.x[:1], table.data
    x, y = table.x[0], table.y
    slope, intercept = linear_regression(*([row[c] for row in rows] for c in (x, y)))
    form, count, made = rng.choice(words("Forecast|Predicted|Projection")), rng.choice([1, 1, 2, 3]), []
    for i in range(count):
        wanted = float(f"{rows[-1][x] * (1.1 + 0.15 * i):.2g}")
        made.append(row := table.extra_row({0: form if count == 1 else f"{form} {i + 1}", x: wanted}))
        spans = [cell_at(row, x), *(Span(c, rows[0], rows[-1]) for c in (y, x))]
        row.cells[y] = habit.cell("FORECAST({0},{1},{2})", spans, intercept + slope * wanted)
    return append(rng, table, *made)


def management_calendar(rng: Random) -> Table:
    """Months with a total for each quarter, half or year."""
    size, form = rng.choice([(3, "Q{} {}"), (3, "Qtr {} total {}"), (6, "H{} {}"), (12, "Total {1}")])
    years, habit, rows = range(2025 - rng.choice([1, 1, 2, 3, 5]), 2025), Habit.draw(rng), []
    table = over_time(rng, "Month", [f"{month}-{year}" for year in years for month in MONTHS])
    for start in range(0, len(table.rows), size):
        part, label = (
            table.rows[start : start + size],
            form.format(start % 12 // size + 1, years[start // 12]),
        )
        rows += [*part, summary(table, habit, label, rows=part)]
    table.rows = rows
    return table


def world_line(rng: Random) -> Table:
    """The world also covers countries that are not listed."""
    table = studies.country_figures(rng)
    world = summary(table, Habit(False), rng.choice(["World", "World total", "Total world", "All countries"]))
    wider = rng.choice([1, rng.uniform(1.1, 1.6)])
    world.cells[1:] = [round(world[c] * wider, 1) for c in range(1, len(table.header))]
    table.rows.insert(rng.choice([0, len(table.rows), len(table.rows)]), world)
    table.rows += [line(table), line(table, "Source: national accounts")] * rng.randint(0, 1)
    return table


def gradebook_lines(rng: Random) -> Table:
    table = studies.class_results(rng)
    steps = [rng.choice(["Class mean", "Average", "Section avg"]) + "=AVERAGE", "Highest=MAX", "Lowest=MIN"]
    append(rng, table, *_statistics(table, Habit.draw(rng), steps[: rng.choice([1, 1, 3])]))
    if rng.random() < 0.4:
        table.rows.insert(0, line(table, rng.choice(["Points possible", "Out of", "Max marks"]), 20, 50, 100))
    return table


def peer_multiples(rng: Random) -> Table:
    firms = [
        f"{name} {rng.choice(words('Inc.|plc|Group|Holdings|AG'))}" for name in names(rng, rng.randint(6, 30))
    ]
    table = studies.study(rng, "Company,Growth %:9:1,Margin %:21:1,ROIC %:13:1,EV/EBITDA:11:1", firms)
    steps = "Mean=AVERAGE|Median=MEDIAN;High=MAX|Mean=AVERAGE|Median=MEDIAN|Low=MIN;Peer median=MEDIAN"
    return append(rng, table, *_statistics(table, Habit.draw(rng), words(rng.choice(steps.split(";")))))


def risk_and_return(rng: Random) -> Table:
    table, habit = studies.share_returns(rng), Habit(rng.random() < 0.7, 5)
    rows = _statistics(table, habit, ["Average return=AVERAGE", "Volatility=STDEV"])
    for row in rows:
        row.cells[1:3] = [None, None]
    yearly = [_scaled(table, habit, "Annualised return", rows[0], "{0}*12", 12)]
    yearly.append(_scaled(table, habit, "Annualised vol", rows[1], "{0}*SQRT(12)", 12**0.5))
    return append(rng, table, *rows, *yearly * rng.randint(0, 1))


def dashboard_export(rng: Random) -> Table:
    """The total comes first or last, and the tool's filters follow."""
    table = studies.study(rng, rng.choice(studies.BUSINESS), names(rng, length(rng)), rng.uniform(0.3, 1))
    table.rows.sort(key=lambda row: -row[table.y])
    total = summary(table, Habit(False), rng.choice(words("Total|Total|Grand Total|All|Summary|Overall")))
    table.rows.insert(rng.choice([0, len(table.rows)]), total)
    table.rows += [line(table), line(table, "Applied filters: Year is 2024")] * rng.randint(0, 1)
    return table


def team_attainment(rng: Random) -> Table:
    table, habit = studies.study(rng, studies.BUSINESS[0], names(rng, length(rng), PEOPLE)), Habit.draw(rng)
    table.header[0], n = "Rep", len(table.rows)
    total = summary(table, habit, rng.choice(["Team total", "Whole team", "Team"]))
    quota = table.extra_row({c: float(f"{total[c] * rng.uniform(0.8, 1.2):.2g}") for c in table.chosen})
    quota.cells[0] = rng.choice(["Team quota", "Team target"])
    each = _scaled(table, habit, "Per rep", total, f"{{0}}/{n}", 1 / n)
    return append(rng, table, total, *rng.sample([quota, each], rng.randint(1, 2)))


# Each kind has a weight: a model's estimate of how often it is met.
WEIGHTED_KINDS: dict[str, tuple[int, Callable[[Random], Table]]] = {
    make.__name__: (weight, make)
    for weight, makers in {
        22: (autosum,),
        9: (sum_and_mean, mean_and_spread, pivot_grand_total),
        5: (dashboard_export, total_row_ticked, homework_sums, management_calendar),
        4: (sums_under_numbers, subtotal_command, curve_constants),
        3: (correlation_note, worked_prediction),
        2: (world_line, gradebook_lines, peer_multiples, risk_and_return, team_attainment),
        1: (pasted_linest,),
    }.items()
    for make in makers
}
