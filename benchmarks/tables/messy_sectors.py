"""Tables from the same sectors as `clean_sectors`, with totals, statistics, workings or forecasts."""

from collections.abc import Callable
from random import Random
from statistics import linear_regression, quantiles

from benchmarks.tables import clean_sectors as sectors
from benchmarks.tables.clean_business import size
from benchmarks.tables.clean_records import cell_at, line, sections, with_column
from benchmarks.tables.clean_sectors import AREAS, LEDGER, Subject, employees, energy_use, register
from benchmarks.tables.material import names, without_labels, words
from benchmarks.tables.summaries import TOTAL, Habit, append, summary
from benchmarks.tables.table import Row, Span, Table

_PASTED = Habit(False, 2)


def _long(rng: Random, subject: Subject | None = None) -> Table:
    return register(rng, subject, names(rng, size(rng, 8)))


def _derived(table: Table, habit: Habit, label: str, text: str, a: Row, b: Row) -> Row:
    """The difference ("-") or the ratio ("/") of two rows."""
    results = {c: a[c] - b[c] if text == "-" else a[c] / b[c] for c in table.chosen}
    cells = {c: habit.cell(f"{{0}}{text}{{1}}", [cell_at(a, c), cell_at(b, c)], results[c]) for c in results}
    return table.extra_row({0: label, **cells})


def _whole(table: Table, *columns: int) -> list[Span]:
    return [Span(column, table.data[0], table.data[-1]) for column in columns]


def footed(rng: Random) -> Table:
    table = rng.choice([register, register, register, energy_use])(rng)
    label = rng.choice([*TOTAL, "Combined", "Total for period", f"Total ({len(table.rows)})"])
    return append(rng, table, summary(table, Habit.draw(rng), label))


def unlabelled_sum(rng: Random) -> Table:
    table = register(rng)
    if rng.random() < 0.25:
        without_labels(table)
    return append(rng, table, summary(table, Habit.draw(rng), None))


def nation_first(rng: Random) -> Table:
    table = register(rng, rng.choice(AREAS))
    total = summary(table, _PASTED, rng.choice(words("ENGLAND|Whole country|National|All areas|Statewide")))
    table.rows[:0] = [total, *[table.extra_row()] * rng.choice([0, 0, 1])]
    return table


def rounded_separately(rng: Random) -> Table:
    table = register(rng, rng.choice(AREAS[::2]))
    table.rows.append(summary(table, _PASTED, rng.choice(["Total", "All areas", "United Kingdom"])))
    step = rng.choice([5, 10, 100])
    for row in table.rows:
        row.cells[1:] = [step * round(row[c] / step) for c in (1, 2)]
    return append(rng, table, line(table, "Figures may not add up because of rounding."))


def confidential_cells(rng: Random) -> Table:
    """The total still holds the figures that were withheld."""
    table = _long(rng, rng.choice(AREAS))
    total, mark = summary(table, _PASTED, rng.choice(["Total", "All areas"])), rng.choice(["[c]", "x", ".."])
    for row in rng.sample(table.rows, rng.randint(1, 2)):
        row.cells[2] = mark
    table.rows.insert(rng.choice([0, len(table.rows)]), total)
    return table


def foreign_yearbook(rng: Random) -> Table:
    header, label = rng.choice(
        [
            ("Kreis,Haushalte,Abfall (t)", "Insgesamt"),
            ("Commune,Ménages,Déchets (t)", "Ensemble"),
            ("Powiat,Gospodarstwa,Odpady (t)", "Ogółem"),
            ("Kommun,Hushåll,Avfall (t)", "Hela riket"),
            ("Város,Háztartások,Hulladék (t)", "Összesen"),
        ]
    )
    table = register(rng, (header, *AREAS[0][1:]))
    table.rows.insert(rng.choice([0, len(table.rows)]), summary(table, Habit.draw(rng), label))
    return table


def excluding_capital(rng: Random) -> Table:
    table, habit = sectors.capital_city(rng), Habit.draw(rng)
    table.rows.sort(key=lambda row: -row[1])
    total, capital = summary(table, habit, "Total"), table.rows[0]
    return append(rng, table, total, _derived(table, habit, f"Excluding {capital[0]}", "-", total, capital))


def league_average(rng: Random) -> Table:
    table = sectors.standings(rng)
    row = summary(table, Habit.draw(rng), rng.choice(["League average", "Lg Avg", "Average"]), "AVERAGE")
    if rng.random() < 0.3:
        table.rows = sorted([*table.rows, row], key=lambda row: -row[table.y])
        row.cells[1:] = [round(row[c], 1) for c in table.numeric_columns]
        return table
    return append(rng, table, row)


def career(rng: Random) -> Table:
    table, habit = sectors.seasons(rng), Habit.draw(rng)
    rows = [summary(table, habit, rng.choice(["Career", f"{len(table.rows)} seasons", "Career total"]))]
    return append(rng, table, *rows, *[summary(table, habit, "Per season", "AVERAGE")] * rng.randint(0, 1))


def pay_quartiles(rng: Random) -> Table:
    table, habit = employees(rng, 8), Habit.draw(rng)
    rows, columns = [], rng.choice([[1, 2], [1, 2], [2]])
    for k, label in enumerate(words(rng.choice(["Lower quartile|Median|Upper quartile", "P25|P50|P75"]))):
        cuts = {c: quantiles([row[c] for row in table.data], method="inclusive")[k] for c in columns}
        cells = {c: habit.cell(f"QUARTILE({{0}},{k + 1})", _whole(table, c), cuts[c]) for c in columns}
        rows.append(table.extra_row({0: label, **cells}))
    return append(rng, table, *rows)


def peak_and_low(rng: Random) -> Table:
    table, habit = energy_use(rng), Habit.draw(rng)
    lines = [("Peak", "MAX"), ("Lowest", "MIN"), ("Monthly mean", "AVERAGE")]
    rows = [summary(table, habit, label, function) for label, function in lines]
    at = rng.choice([0, len(table.rows), len(table.rows)])
    table.rows[at:at] = rows
    return table


def erp_results(rng: Random) -> Table:
    table = _long(rng, LEDGER)
    with_column(table, 0, "Company code", [None] * len(table.rows))
    part, whole = rng.choice([("Result", "Overall Result"), ("Ergebnis", "Gesamtergebnis")])
    laid, repeats = [], rng.random() < 0.5
    for name, rows in sections(rng, table.rows):
        laid += [*rows, summary(table, _PASTED, name if repeats else None, rows=rows)]
        laid[-1].cells[1] = part
        for row in rows if repeats else rows[:1]:
            row.cells[0] = name
    table.rows = [*laid, summary(table, _PASTED, whole)]
    return table


def matrix_visual(rng: Random) -> Table:
    """Each group's sum stands above its indented members."""
    table, laid = _long(rng), []
    for name, rows in sections(rng, table.rows):
        laid += [summary(table, _PASTED, name, rows=rows), *rows]
        for row in rows:
            row.cells[0] = f"   {row[0]}"
    table.rows = [*laid, summary(table, _PASTED, "Total")]
    return append(rng, table, line(table, "Applied filters: Year is 2024"))


def division_subtotals(rng: Random) -> Table:
    table, habit, laid = _long(rng), Habit.draw(rng), []
    form, gap = rng.choice(["Total {}", "{} subtotal", "Sub-total", ""]), rng.randint(0, 1)
    for name, rows in sections(rng, table.rows):
        subtotal = summary(table, habit, form.format(name) or None, rows=rows, text="SUBTOTAL(9,{0})")
        laid += [line(table, name), *rows, subtotal, *[table.extra_row()] * gap]
    table.rows = laid + [summary(table, habit, "All divisions", text="SUBTOTAL(9,{0})")] * rng.randint(0, 1)
    return table


def against_last_year(rng: Random) -> Table:
    table, habit = register(rng), Habit.draw(rng)
    total = summary(table, habit, "Total 2024")
    before = line(table, "Total 2023", *(round(total[c] * rng.uniform(0.85, 1.1)) for c in (1, 2)))
    label, sign = rng.choice([("Change", "-"), ("Index", "/")])
    return append(rng, table, total, before, _derived(table, habit, label, sign, total, before))


def rent_roll(rng: Random) -> Table:
    table, habit = register(rng, sectors.LETTINGS), Habit.draw(rng)
    with_column(table, 3, "Rent per m²", [None] * len(table.rows))
    table.rows.append(summary(table, habit, rng.choice(["Total / weighted average", "Portfolio"])))
    for row in table.rows:
        row.cells[3] = habit.cell("{0}/{1}", [cell_at(row, 2), cell_at(row, 1)], row[2] / row[1])
    return table


def filter_total(rng: Random) -> Table:
    table = _long(rng)
    total = summary(table, Habit(True), rng.choice(["Filtered total", "Total", None]), text="SUBTOTAL(9,{0})")
    table.rows.insert(0, total)
    return table


def energy_baseline(rng: Random) -> Table:
    table, habit = energy_use(rng), Habit.draw(rng)
    fit, at = linear_regression(*([row[c] for row in table.data] for c in (1, 2))), rng.choice([1, 2])
    slope = habit.cell("SLOPE({0},{1})", _whole(table, 2, 1), fit.slope)
    base = habit.cell("INTERCEPT({0},{1})", _whole(table, 2, 1), fit.intercept)
    rows = [table.extra_row({0: "kWh per degree day", at: slope}), table.extra_row({0: "Baseload", at: base})]
    return append(rng, table, *[summary(table, habit, "Whole period")] * rng.randint(0, 1), *rows)


def roll_projection(rng: Random) -> Table:
    n, habit = rng.randint(6, 15), Habit(rng.random() < 0.6, 0)
    years, growth = range(2025 - n, 2025), [1 + 0.04 * i + rng.gauss(0, 0.02) for i in range(n)]
    table = register(rng, ("Year,Pupils,Teachers", 5200, 0.06, 0), [f"AY {y}" for y in years], growth)
    fit = linear_regression(*([row[c] for row in table.data] for c in (1, 2)))
    form = rng.choice(["AY {} (projected)", "AY {} forecast", "Forecast {}"])
    for year in range(2025, 2025 + rng.randint(1, 4)):
        row = line(table, form.format(year), round(table.rows[-1][1] * 1.03, -1))
        spans = [cell_at(row, 1), *_whole(table, 2, 1)]
        row.cells[2] = habit.cell("FORECAST({0},{1},{2})", spans, fit.intercept + fit.slope * row[1])
        table.rows.append(row)
    return table


WEIGHTED_KINDS: dict[str, tuple[int, Callable[[Random], Table]]] = {
    f"sector_{make.__name__}": (weight, make)
    for weight, makers in [
        (24, [footed]),
        (7, [unlabelled_sum, nation_first, division_subtotals]),
        (5, [foreign_yearbook, erp_results, matrix_visual, rounded_separately, rent_roll]),
        (3, [league_average, pay_quartiles, peak_and_low, against_last_year, filter_total, roll_projection]),
        (2, [confidential_cells, excluding_capital, career, energy_baseline]),
    ]
    for make in makers
}
