"""Office sheets with the totals, subtotals and workings that people and their software leave in them."""

from collections.abc import Callable
from random import Random
from statistics import correlation, fmean, linear_regression

from benchmarks.tables import clean_offices as offices
from benchmarks.tables.material import MONTHS, REGIONS, amounts, follow, length, words
from benchmarks.tables.summaries import AVERAGE, FOREIGN_TOTAL, Habit, append, summary, with_totals_row
from benchmarks.tables.table import Row, Span, Table

PASTED = Habit(False, 2)


def listing(rng: Random) -> Table:
    """Labels on the left, and figures that someone might well add up."""
    makers: list[Callable[[Random], Table]] = [offices.cost_driver, offices.branches, offices.campaigns]
    makers += [offices.key_accounts, offices.invoice_lines, offices.deliveries, offices.media_weeks]
    return rng.choices(makers, [6, 6, 2, 2, 1, 1, 2])[0](rng)


def blocks(rng: Random) -> tuple[Table, dict[str, list[Row]]]:
    """Branches under a column of regions, and the rows of each region. The caller lays out the rows."""
    sizes = [rng.randint(2, rng.choice([4, 7, 20])) for _ in range(rng.randint(2, 6))]
    table = offices.branches(rng, sum(sizes))
    table.header.insert(0, "Region")
    table.x, table.y, rows = [c + 1 for c in table.x], table.y + 1, iter(table.rows)
    regions = sorted(rng.sample(REGIONS, len(sizes)))
    groups = {region: [next(rows) for _ in range(size)] for region, size in zip(regions, sizes, strict=True)}
    for region, members in groups.items():
        for row in members:
            row.cells.insert(0, region)
    return table, groups


def autosum(rng: Random) -> Table:
    table = listing(rng)
    label = rng.choice(FOREIGN_TOTAL if rng.random() < 0.15 else words("Total|Total|TOTAL|Totals|Total:|Sum"))
    return append(rng, table, summary(table, Habit.draw(rng), label))


def unlabelled_sum(rng: Random) -> Table:
    table = listing(rng)
    total = summary(table, Habit.draw(rng), None)
    if rng.random() < 0.3:  # only the money was of interest
        total = table.extra_row({table.y: total.cells[table.y]})
    return append(rng, table, total)


def table_total_row(rng: Random) -> Table:
    return with_totals_row(listing(rng))


def total_and_average(rng: Random) -> Table:
    table, habit = listing(rng), Habit.draw(rng)
    mean = summary(table, habit, rng.choice(AVERAGE), "AVERAGE")
    return append(rng, table, summary(table, habit, "Total"), mean)


def descriptives(rng: Random) -> Table:
    table = rng.choice([offices.pay_review, offices.fund_returns, offices.pulse_survey])(rng)
    labels = {
        "AVERAGE": "Mean",
        "MEDIAN": "Median",
        "STDEV": "Std dev",
        "MIN": "Low",
        "MAX": "High",
        "COUNT": "n",
    }
    habit, wanted = Habit.draw(rng), [f for f in labels if f == "AVERAGE" or rng.random() < 0.45]
    return append(rng, table, *(summary(table, habit, labels[f], f) for f in wanted))


def flat_pivot(rng: Random) -> Table:
    table = offices.branches(rng)
    corner, prefix, label = rng.choice(
        [("Row Labels", "Sum of", "Grand Total")] * 4
        + [("Zeilenbeschriftungen", "Summe von", "Gesamtergebnis")]
        + [("Étiquettes de lignes", "Somme de", "Total général")]
    )
    table.header = [corner, *(f"{prefix} {name}" for name in table.header[1:])]
    table.rows.sort(key=lambda row: row[0])
    table.rows.append(summary(table, PASTED, label))
    return table


def pivot_of_averages(rng: Random) -> Table:
    table = offices.branches(rng)
    table.header = ["Row Labels", *(f"Average of {name}" for name in table.header[1:])]
    table.rows.sort(key=lambda row: row[0])
    # The grand total averages the source records, so it is not the mean of the rows above it.
    records = [rng.randint(3, 40) for _ in table.rows]
    means = [fmean([row[c] for row in table.rows], records) for c in table.numeric_columns]
    table.rows.append(Row(["Grand Total", *means], is_data=False))
    return table


def compact_pivot(rng: Random) -> Table:
    table, groups = blocks(rng)
    grand, table.rows = summary(table, PASTED, None), []
    grand.cells[1] = "Grand Total"
    for region, rows in groups.items():
        table.rows += rows  # `summary` finds the numeric columns from the rows in place
        head = summary(table, PASTED, None, rows=rows)
        head.cells[1] = region
        table.rows.insert(-len(rows), head)
    table.rows.append(grand)
    for row in table.rows:
        del row.cells[0]
    table.header = ["Row Labels", *(f"Sum of {name}" for name in table.header[2:])]
    table.x, table.y = [c - 1 for c in table.x], table.y - 1
    return table


def _subtotalled(rng: Random, habit: Habit, label: str, grand: str | None, text: str | None = None) -> Table:
    table, groups = blocks(rng)
    for region, rows in groups.items():
        subtotal = summary(table, habit, label.format(region), rows=rows, text=text)
        table.rows.insert(table.rows.index(rows[-1]) + 1, subtotal)
    if grand:
        table.rows.append(summary(table, habit, grand, text=text))
    return table


def tabular_pivot(rng: Random) -> Table:
    table = _subtotalled(rng, PASTED, "{} Total", "Grand Total")
    for above, row in zip(table.rows, table.rows[1:], strict=False):
        if above.is_data and row.is_data:
            row.cells[0] = None
    return table


def data_subtotal(rng: Random) -> Table:
    label, grand = rng.choice([("{} Total", "Grand Total")] * 4 + [("{} Ergebnis", "Gesamtergebnis")])
    return _subtotalled(rng, Habit(rng.random() < 0.75, 2), label, grand, "SUBTOTAL(9,{0})")


def spaced_subtotals(rng: Random) -> Table:
    table = _subtotalled(rng, Habit.draw(rng), rng.choice(words("Subtotal|Sub-total|Total {}|All {}")), None)
    for row in [row for row in table.rows[:-1] if not row.is_data]:
        table.rows.insert(table.rows.index(row) + 1, table.extra_row())
    return table


def ledger_export(rng: Random) -> Table:
    table = _subtotalled(rng, PASTED, rng.choice(["Total for {}", "Total {}"]), "TOTAL")
    for row in table.data:
        if not any(other[0] == row[0] for other in table.rows if not other.is_data):
            table.rows.insert(table.rows.index(row), table.extra_row({0: row[0]}))
        row.cells[0] = None
    table.titles = [["Larkfield Trading Ltd"], ["Summary by location"], ["January - December 2024"], []]
    table.rows += [table.extra_row(), table.extra_row({0: "Accrual basis"})]
    return table


def dashboard_export(rng: Random) -> Table:
    table = listing(rng)
    if rng.random() < 0.5:
        table.rows.insert(0, summary(table, PASTED, rng.choice(words("Total|Grand Total|Totals|(All)"))))
        return table
    footer = table.extra_row({0: "Applied filters: Year is 2024"})
    table.rows += [summary(table, PASTED, "Total"), table.extra_row(), footer]
    return table


def ad_report(rng: Random) -> Table:
    table = offices.campaigns(rng)
    shown, account = (summary(table, PASTED, f"Total: {scope}") for scope in ("Campaigns", "Account"))
    # The account also counts removed campaigns, which the report does not list.
    hidden = rng.choice([1, rng.uniform(1.02, 1.3)])
    account.cells[1:] = [round(account[c] * hidden, 2 if c == 2 else 0) for c in (1, 2, 3)]
    table.rows += [shown, account]
    return table


def quarter_lines(rng: Random) -> Table:
    x, habit = amounts(rng, 12, 0.2), Habit.draw(rng)
    table = offices.lay("Month|Orders|Revenue", MONTHS, [round(3 * v) for v in x], follow(rng, x))
    data, label = table.data, rng.choice(words("Q{}|Q{} Total|Quarter {}|Qtr {}"))
    for q in range(4):
        table.rows.insert(4 * q + 3, summary(table, habit, label.format(q + 1), rows=data[3 * q : 3 * q + 3]))
    if rng.random() < 0.75:
        year = summary(table, Habit(False), rng.choice(words("Full year|FY24|Total|Year")))
        for c in (1, 2):
            spans = [Span(c, row, row) for row in table.rows[3::4]]
            year.cells[c] = habit.cell("{0}+{1}+{2}+{3}", spans, year[c])
        table.rows.append(year)
    return table


def rounded_report(rng: Random) -> Table:
    table = offices.branches(rng, min(length(rng), 30))
    total = summary(table, PASTED, rng.choice(words("Total|Group|Company|All branches|Consolidated")))
    table.rows.append(total)
    for row in table.rows:  # each figure was rounded by itself, so the column need not add up
        row.cells[2:] = [round(row[2]), round(row[3])]
    table.rows.append(table.extra_row({0: "Figures in thousands; totals may differ due to rounding."}))
    return table


def against_budget(rng: Random) -> Table:
    table, habit, y = offices.cost_driver(rng, 12), Habit.draw(rng), 2
    total = summary(table, habit, rng.choice(words("Total|Actual|Total actual")))
    plan = table.extra_row({0: rng.choice(words("Budget|Target|Prior year"))})
    gap = table.extra_row({0: rng.choice(words("Variance|Difference"))})
    for c in rng.choice([[y], [1, y]]):
        plan.cells[c] = float(f"{total[c] * rng.uniform(0.9, 1.1):.3g}")
        gap.cells[c] = habit.cell("{0}-{1}", [Span(c, r, r) for r in (total, plan)], total[c] - plan[c])
    return append(rng, table, total, plan, gap)


def fitted_underneath(rng: Random) -> Table:
    table, habit = offices.cost_driver(rng), Habit(rng.random() < 0.75, 4)
    x, y = ([row[c] for row in table.rows] for c in (1, 2))
    spans, fit = [Span(c, table.rows[0], table.rows[-1]) for c in (2, 1)], linear_regression(x, y)
    labels = rng.choice([words("Slope|Intercept|R²"), words("Variable cost|Fixed cost|R-squared")])
    results = {"SLOPE": fit.slope, "INTERCEPT": fit.intercept, "RSQ": correlation(x, y) ** 2}
    column = rng.choice([1, 2])
    table.rows.append(table.extra_row())
    for label, (function, result) in zip(labels, results.items(), strict=True):
        cell = habit.cell(function + "({0},{1})", spans, result)
        table.rows.append(table.extra_row({column - 1: label, column: cell}))
    return table


def high_low(rng: Random) -> Table:
    table = offices.cost_driver(rng)
    ends = {label: pick(table.rows, key=lambda row: row[1]) for label, pick in [("High", max), ("Low", min)]}
    high, low = (table.extra_row({0: label, 1: row[1], 2: row[2]}) for label, row in ends.items())
    change, habit = table.extra_row({0: rng.choice(words("Change|Difference"))}), Habit.draw(rng)
    for c in (1, 2):
        change.cells[c] = habit.cell("{0}-{1}", [Span(c, r, r) for r in (high, low)], high[c] - low[c])
    table.rows += [table.extra_row(), high, low, change]
    return table


def least_squares_by_hand(rng: Random) -> Table:
    x, y = zip(*((row[0], row[1]) for row in offices.homework(rng).rows), strict=True)
    products, habit = [a * b for a, b in zip(x, y, strict=True)], Habit.draw(rng)
    table = offices.lay("i|x|y|xy|x²", range(1, len(x) + 1), x, y, products, [a * a for a in x], x=1, y=2)
    rows = [summary(table, habit, rng.choice(words("Σ|Sum|Total")))]
    rows += [summary(table, habit, "Mean", "AVERAGE")] * rng.randint(0, 1)
    return append(rng, table, *rows)


def stale_total(rng: Random) -> Table:
    table, added = offices.cost_driver(rng, rng.randint(9, 24)), rng.randint(1, 3)
    total = summary(table, Habit.draw(rng), "Total", rows=table.rows[:-added])
    # The latest months went in above the total without extending it, or were typed under it.
    table.rows.insert(len(table.rows) - rng.choice([0, added]), total)
    return table


def total_after_plans(rng: Random) -> Table:
    table = offices.budget_ahead(rng)
    return append(rng, table, summary(table, Habit.draw(rng), rng.choice(words("Total|Total|Total to date"))))


_BY_WEIGHT: list[tuple[int, list[Callable[[Random], Table]]]] = [
    (23, [autosum]),
    (9, [flat_pivot]),
    (7, [unlabelled_sum, total_and_average]),
    (5, [table_total_row, dashboard_export, descriptives]),
    (4, [data_subtotal, quarter_lines]),
    (3, [tabular_pivot, compact_pivot, ledger_export, spaced_subtotals, fitted_underneath, rounded_report]),
    (2, [pivot_of_averages, ad_report, against_budget, least_squares_by_hand, total_after_plans]),
    (1, [high_low, stale_total]),
]
WEIGHTED_KINDS = {
    f"office_{make.__name__}": (weight, make) for weight, makers in _BY_WEIGHT for make in makers
}
