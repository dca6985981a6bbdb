"""Tables that teams and students keep, with totals, statistics or workings among the fitted columns."""

from collections.abc import Callable
from random import Random
from statistics import correlation, linear_regression

from benchmarks.tables.clean_teams import DEPARTMENTS, budget_ahead, campaigns, departments, helpdesk, noisy
from benchmarks.tables.material import MONTHS, everyday, grouped, marks, without_labels, words
from benchmarks.tables.summaries import Habit, append, summary, with_totals_row
from benchmarks.tables.table import Row, Span, Table, from_columns


def _sheet(rng: Random) -> Table:
    return rng.choice([departments, campaigns, helpdesk, everyday])(rng)


def _teams(rng: Random) -> tuple[Table, list[list[Row]]]:
    groups = rng.sample(DEPARTMENTS, rng.randint(2, 5))
    table = grouped(rng, [rng.randint(2, 7) for _ in groups], groups)
    table.header[0] = "Team"
    return table, [[row for row in table.rows if row[0] == group] for group in groups]


def _spans(table: Table) -> list[Span]:
    return [Span(c, table.data[0], table.data[-1]) for c in (table.y, table.x[0])]


def _points(table: Table) -> tuple[list[float], list[float]]:
    return [row[table.x[0]] for row in table.data], [row[table.y] for row in table.data]


def footed(rng: Random) -> Table:
    table, label = _sheet(rng), rng.choice(words("Total|Total|TOTAL|Totals|Team total|Total to date|Overall"))
    return append(rng, table, summary(table, Habit.draw(rng), label))


def autosum(rng: Random) -> Table:
    table = _sheet(rng)
    table = without_labels(table) if rng.random() < 0.4 else table
    return append(rng, table, summary(table, Habit.draw(rng), None))


def excel_table(rng: Random) -> Table:
    return with_totals_row(_sheet(rng))


def abroad(rng: Random) -> Table:
    lines = ["Abteilung|Stunden|Kosten|Insgesamt|Durchschnitt", "Équipe|Heures|Coût|Ensemble|Moyenne"]
    lines += ["Avdelning|Timmar|Kostnad|Summa|Medel", "Oddělení|Hodiny|Náklady|Celkem|Průměr"]
    lines += ["부서|시간|비용|합계|평균", "Bagian|Jam|Biaya|Jumlah|Rata-rata"]
    table, habit = departments(rng), Habit.draw(rng)
    *table.header, total, mean = words(rng.choice(lines))
    rows = [summary(table, habit, total), summary(table, habit, mean, "AVERAGE")]
    return append(rng, table, *rows[: rng.randint(1, 2)])


def headline(rng: Random) -> Table:
    table, label = _sheet(rng), rng.choice(words("Total|All teams|Whole company|Account total|Summary"))
    table.rows[:0] = [summary(table, Habit.draw(rng), label), table.extra_row()][: rng.choice([1, 1, 2])]
    return table


def class_average(rng: Random) -> Table:
    table, label = marks(rng, rng.randint(8, 32)), rng.choice(words("Average|Class mean|AVG|Group average"))
    return append(rng, table, summary(table, Habit.draw(rng), label, "AVERAGE"))


def descriptives(rng: Random) -> Table:
    blocks = ["Mean:AVERAGE|SD:STDEV", "Total:SUM|Mean:AVERAGE", "Lowest:MIN|Highest:MAX|Average:AVERAGE"]
    blocks += ["n:COUNT|Mean:AVERAGE|Median:MEDIAN|St. dev.:STDEV|Min:MIN|Max:MAX", "Total:SUM|Avg:AVERAGE"]
    table, habit = _sheet(rng), Habit.draw(rng)
    pairs = [pair.split(":") for pair in words(rng.choice(blocks))]
    return append(rng, table, *(summary(table, habit, label, function) for label, function in pairs))


def outline(rng: Random) -> Table:
    """As Data > Subtotal leaves it."""
    (table, blocks), habit, text = _teams(rng), Habit.draw(rng), "SUBTOTAL(9,{0})"
    table.rows = [r for b in blocks for r in (*b, summary(table, habit, f"{b[0][0]} Total", "SUM", b, text))]
    table.rows.append(summary(table, habit, "Grand Total", text=text))
    return table


def pivot(rng: Random) -> Table:
    """The compact layout: a group's sum stands above its members, in the same column."""
    (table, blocks), habit = _teams(rng), Habit(False)
    table.rows = [r for b in blocks for r in (summary(table, habit, b[0][0], rows=b), *b)]
    table.rows.append(summary(table, habit, "Grand Total"))
    for row in table.rows:
        row.cells[:2] = [row[1] if row.is_data else row[0]]
    sums = [f"{'Average' if c in table.rates else 'Sum'} of {name}" for c, name in enumerate(table.header)]
    table.header, table.x, table.y = ["Row Labels", *sums[2:]], [c - 1 for c in table.x], table.y - 1
    return table


def sections(rng: Random) -> Table:
    (table, blocks), habit, label = _teams(rng), Habit.draw(rng), rng.choice(["Subtotal", "Team total", None])
    rows: list[Row] = []
    merged = rng.random() < 0.4
    for block in blocks:
        rows += [*block, summary(table, habit, label, rows=block), *[table.extra_row()] * (not merged)]
        table.merges += [Span(0, block[0], block[-1])] * merged
        for row in block[1:]:
            row.cells[0] = None
    table.rows = rows
    return table


def quarters(rng: Random) -> Table:
    table, habit, label = helpdesk(rng, 12), Habit.draw(rng), rng.choice(["Q{}", "Q{} total", "Quarter {}"])
    for row, month in zip(table.rows, MONTHS, strict=True):
        row.cells[0] = month
    year, blocks = summary(table, Habit(False), "Year"), [table.rows[i : i + 3] for i in (0, 3, 6, 9)]
    sums = [summary(table, habit, label.format(i), rows=b) for i, b in enumerate(blocks, 1)]
    inline = [r for b, total in zip(blocks, sums, strict=True) for r in (*b, total)]
    table.rows = rng.choice([inline, inline, [*table.rows, table.extra_row(), *sums]])
    table.rows += [year] * rng.randint(0, 1)
    return table


def printout(rng: Random) -> Table:
    page, habit = rng.randint(10, 25), Habit(False, 2)
    table = campaigns(rng, 2 * page + rng.randint(2, page))
    data, table.rows = table.rows, []
    for start in range(0, len(data), page):
        table.rows += [Row([*table.header], is_data=False)] * (start > 0) + data[start : start + page]
        table.rows.append(summary(table, habit, "Page total", rows=data[start : start + page]))
        table.rows.append(table.extra_row({0: f"Page {start // page + 1} of 3"}))
    return append(rng, table, summary(table, habit, "*** REPORT TOTAL ***"))


def in_thousands(rng: Random) -> Table:
    """Rounded after adding up, so the total is a little off."""
    table = departments(rng)
    table.header[2], places = "Payroll (000)", rng.randint(0, 1)
    table.rows.append(summary(table, Habit(False), rng.choice(["Total", "Company", "All departments"])))
    for row in table.rows:
        row.cells[2] = round(row[2] / 1000, places)
    return append(rng, table, table.extra_row({0: "Figures may not add up because of rounding."}))


def stale_total(rng: Random) -> Table:
    """A row went in after the total was made, just outside its range."""
    table = _sheet(rng)
    return append(rng, table, summary(table, Habit.draw(rng), "Total", rows=table.rows[:-1]))


def against_budget(rng: Random) -> Table:
    table, habit = _sheet(rng), Habit.draw(rng)
    total, columns = summary(table, habit, "Total"), table.numeric_columns
    plan = table.extra_row({c: float(f"{total[c] * rng.uniform(0.9, 1.1):.3g}") for c in columns})
    gap = table.extra_row({0: rng.choice(["Variance", "Difference"])})
    plan.cells[0] = rng.choice(["Budget", "Target", "Last year total"])
    for c in columns:
        gap.cells[c] = habit.cell("{0}-{1}", [Span(c, r, r) for r in (total, plan)], total[c] - plan[c])
    return append(rng, table, total, plan, gap)


def by_hand(rng: Random) -> Table:
    x, habit = [rng.randint(2, 40) for _ in range(rng.randint(5, 14))], Habit.draw(rng)
    y = noisy(rng, x, 20, rng.uniform(0.5, 3), 5, 0)
    products, labels = [a * b for a, b in zip(x, y, strict=True)], list(range(1, len(x) + 1))
    table = from_columns({"i": labels, "x": x, "y": y, "xy": products, "x²": [v * v for v in x]}, 1, 2)
    rows = [summary(table, habit, rng.choice(["Σ", "Sum", None])), summary(table, habit, "Mean", "AVERAGE")]
    return append(rng, table, *rows[: rng.randint(1, 2)])


def coefficients(rng: Random) -> Table:
    table, habit = _sheet(rng), Habit(rng.random() < 0.7, 4)
    results, place = [*linear_regression(*_points(table)), correlation(*_points(table))], rng.randint(1, 2)
    table.rows += [summary(table, habit, "Mean", "AVERAGE"), table.extra_row()][rng.randint(0, 1) :]
    for name, result in zip(["Slope", "Intercept", "Correl"], results, strict=True):
        cell = habit.cell(name.upper() + "({0},{1})", _spans(table), result)
        table.rows.append(table.extra_row({place - 1: name, place: cell}))
    return table


def projected(rng: Random) -> Table:
    table, habit = helpdesk(rng), Habit(rng.random() < 0.7, 1)
    (slope, intercept), known = linear_regression(*_points(table)), _spans(table)
    for i in range(rng.randint(1, 4)):
        row = table.extra_row({0: f"Forecast {i + 1}", 1: rng.randrange(400, 700, 10)})
        spans = [Span(1, row, row), *known]
        row.cells[2] = habit.cell("FORECAST({0},{1},{2})", spans, intercept + slope * row[1])
        table.rows.append(row)
    return table


def year_so_far(rng: Random) -> Table:
    table = budget_ahead(rng)
    return append(rng, table, summary(table, Habit.draw(rng), rng.choice(["Total", "YTD", "Plan total"])))


def carried_on(rng: Random) -> Table:
    """New rows were typed under the old total."""
    table, cut = campaigns(rng, rng.randint(9, 24)), -rng.randint(1, 3)
    table.rows.insert(cut, summary(table, Habit.draw(rng), "Total", rows=table.rows[:cut]))
    return table


WEIGHTED_KINDS: dict[str, tuple[int, Callable[[Random], Table]]] = {
    f"team_{make.__name__}": (weight, make)
    for weight, makers in [
        (22, [footed]),
        (8, [autosum, excel_table, descriptives]),
        (5, [abroad, class_average, outline, pivot]),
        (3, [headline, sections, quarters, by_hand, coefficients, projected, year_so_far]),
        (2, [in_thousands, against_budget]),
        (1, [printout, stale_total, carried_on]),
    ]
    for make in makers
}
