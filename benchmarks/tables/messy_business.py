"""Sheets that business analysts keep, with their totals and workings. Weights say how common."""

from collections.abc import Callable
from functools import partial
from random import Random
from statistics import correlation, linear_regression

from benchmarks.tables.clean_business import add_column, business, history, listing, relabel, size
from benchmarks.tables.material import MONTHS, REGIONS, words
from benchmarks.tables.summaries import Habit, append, summary, with_totals_row
from benchmarks.tables.table import Cell, Row, Span, Table

TOTALS = words("Total|Total|Total|Total|TOTAL|Totals|Grand Total|Total:|Sum|Company total|Overall|Gesamt")
STATISTICS = {"Mean": "AVERAGE", "Median": "MEDIAN", "Std dev": "STDEV", "Min": "MIN", "Max": "MAX"}


def closed(rng: Random, functions: str = "SUM", labelled: bool = True) -> Table:
    table, habit = listing(rng), Habit.draw(rng)
    labels = {"SUM": rng.choice(TOTALS), "AVERAGE": rng.choice(words("Average|Average|Avg|Mean"))}
    rows = [summary(table, habit, labels[f] if labelled else None, f) for f in words(functions)]
    if functions.startswith("SUM") and rng.random() < 0.5:
        rows[0].cells = [None if c in table.rates else cell for c, cell in enumerate(rows[0].cells)]
    return append(rng, table, *rows)


def table_totals_row(rng: Random) -> Table:
    return with_totals_row(business(rng))


def headline_total(rng: Random) -> Table:
    table = business(rng)
    table.rows.insert(0, summary(table, Habit.draw(rng), rng.choice([*TOTALS, "All locations"])))
    return table


def descriptive_block(rng: Random) -> Table:
    table, habit = listing(rng), Habit.draw(rng)
    shown = rng.sample(list(STATISTICS), rng.randint(2, 5))
    return append(rng, table, *(summary(table, habit, s, f) for s, f in STATISTICS.items() if s in shown))


def _subtotalled(rng: Random, table: Table, sizes: list[int], labels: list[str], layout: str = "") -> Table:
    habit = Habit(False) if layout == "pivot" else Habit.draw(rng)
    text = "SUBTOTAL(9,{0})" if layout == "outline" else None
    rows: list[Row] = []
    subtotals, left = [], table.data
    for count, label in zip(sizes, labels, strict=True):
        group, left = left[:count], left[count:]
        subtotals.append(summary(table, habit, label, rows=group, text=text))
        if layout == "sections":
            rows += [table.extra_row({0: label.split()[-1]}), *group, subtotals[-1], table.extra_row()]
        else:
            rows += [subtotals[-1], *group] if layout == "pivot" else [*group, subtotals[-1]]
    grand = summary(table, habit if text else Habit(False, habit.places), "Grand Total", text=text)
    if not text:
        terms = "+".join(f"{{{i}}}" for i in range(len(subtotals)))
        for c in set(table.numeric_columns) - table.rates:
            grand.cells[c] = habit.cell(terms, [Span(c, row, row) for row in subtotals], grand[c])
    table.rows = rows + [grand] * (layout in ("pivot", "outline") or rng.random() < 0.6)
    return table


def by_region(rng: Random, layout: str) -> Table:
    regions, most = rng.sample(REGIONS, rng.randint(2, 6)), rng.choice([4, 6, 10, 40])
    sizes = [rng.randint(3, most) for _ in regions]
    table = business(rng, sum(sizes))
    if layout == "outline":
        add_column(table, "Region", [r for r, n in zip(regions, sizes, strict=True) for _ in range(n)], True)
    if layout == "pivot":
        table.header = ["Row Labels"] + [
            f"{'Average' if c in table.rates else 'Sum'} of {name}"
            for c, name in enumerate(table.header)
            if c
        ]
    pattern = {"outline": "{} Total", "pivot": "{}", "sections": rng.choice(["Total {}", "Subtotal {}"])}
    return _subtotalled(rng, table, sizes, [pattern[layout].format(r) for r in regions], layout)


def by_period(rng: Random, each: int, patterns: str) -> Table:
    n, year = 12 * rng.randint(1, 2) * (1 + each // 12), rng.randint(2015, 2021)
    labels = [f"{MONTHS[i % 12]} {year + i // 12}" for i in range(n)]
    table, pattern = relabel(business(rng, n, spread=0.2), "Month", labels), rng.choice(words(patterns))
    periods = [pattern.format(q=i // 3 % 4 + 1, year=year + i // 12) for i in range(0, n, each)]
    return _subtotalled(rng, table, [each] * len(periods), periods)


def against_budget(rng: Random) -> Table:
    table, habit = listing(rng), Habit.draw(rng)
    total, columns = summary(table, habit, rng.choice(TOTALS)), table.numeric_columns
    plan = table.extra_row({c: float(f"{total[c] * rng.uniform(0.85, 1.15):.3g}") for c in columns})
    plan.cells[0], gap = rng.choice(words("Budget|Target|Prior year")), table.extra_row({0: "Variance"})
    for c in columns:
        gap.cells[c] = habit.cell("{0}-{1}", [Span(c, r, r) for r in (total, plan)], total[c] - plan[c])
    return append(rng, table, total, plan, gap)


def _line(table: Table) -> tuple[list[Span], float, float, float]:
    """The spans of y and x, then the slope, intercept and correlation."""
    x, y = ([row[c] for row in table.data] for c in table.chosen)
    spans = [Span(c, table.data[0], table.data[-1]) for c in (table.y, *table.x)]
    slope, intercept = linear_regression(x, y)
    return spans, slope, intercept, correlation(x, y)


def line_workings(rng: Random) -> Table:
    table, habit = listing(rng, most=1), Habit(rng.random() < 0.8, 4)
    (spans, slope, intercept, r), column = _line(table), rng.randint(1, 2)
    rows = [summary(table, habit, "Total")] * (rng.random() < 0.4) + [table.extra_row()]
    for label, name, value in (
        ("Slope", "SLOPE", slope),
        ("Intercept", "INTERCEPT", intercept),
        ("r", "CORREL", r),
    ):
        rows.append(table.extra_row({0: label, column: habit.cell(name + "({0},{1})", spans, value)}))
    table.rows += rows
    return table


def projected_rows(rng: Random) -> Table:
    table, habit = history(rng, most=1), Habit.draw(rng)
    (spans, slope, intercept, _), x = _line(table), table.x[0]
    pattern, rows = rng.choice(["Forecast {}", "Forecast month +{}", "Projection {}"]), []
    for i in range(rng.randint(1, 4)):
        planned = float(f"{table.rows[-1][x] * rng.uniform(1, 1.3):.2g}")
        rows.append(row := table.extra_row({0: pattern.format(i + 1), x: planned}))
        fitted = intercept + slope * planned
        row.cells[table.y] = habit.cell("FORECAST({0},{1},{2})", [Span(x, row, row), *spans], fitted)
    return append(rng, table, *rows)


def pasted_output(rng: Random) -> Table:
    table = business(rng, size(rng, 8), most=1)
    (_, slope, intercept, r), n = _line(table), len(table.rows)
    squares = table.extra_row({0: Habit(False).statistic("DEVSQ", table.y, table.rows)})[0]
    residual, x = squares * (1 - r * r), [row[table.x[0]] for row in table.rows]
    error = (residual / (n - 2) / (sum(v * v for v in x) - sum(x) ** 2 / n)) ** 0.5
    lines: list[list[Cell]] = [[], ["SUMMARY OUTPUT"], [], ["Regression Statistics"], ["Multiple R", abs(r)]]
    lines += [["R Square", r * r], ["Observations", n], [], ["ANOVA"], [None, "df", "SS"]]
    lines += [["Regression", 1, squares - residual], ["Residual", n - 2, residual], ["Total", n - 1, squares]]
    lines += [[], [None, "Coefficients", "Standard Error"]]
    lines += [["Intercept", intercept, error * (sum(v * v for v in x) / n) ** 0.5]]
    lines += [[table.header[table.x[0]], slope, error]]
    table.rows += [table.extra_row(dict(enumerate(line))) for line in lines]
    return table


def least_squares_by_hand(rng: Random) -> Table:
    table, habit = business(rng, rng.randint(5, 15), most=1), Habit.draw(rng)
    for name, a, b in ("XY", table.x[0], table.y), ("X^2", table.x[0], table.x[0]):
        cells = [habit.cell("{0}*{1}", [Span(a, r, r), Span(b, r, r)], r[a] * r[b]) for r in table.rows]
        add_column(table, name, cells)
    return append(rng, table, summary(table, habit, rng.choice(["Sum", "Σ", "Totals", None])))


def high_low_method(rng: Random) -> Table:
    table = history(rng, most=1)
    low, *_, high = sorted(table.rows, key=lambda row: row[table.x[0]])
    lines: list[list[Cell]] = [[], ["High-low method"], ["High", high[1], high[2]], ["Low", low[1], low[2]]]
    lines.append(["Difference", *(round(high[c] - low[c], 2) for c in (1, 2))])
    table.rows += [table.extra_row(dict(enumerate(line))) for line in lines]
    return table


WEIGHTED_KINDS: dict[str, tuple[int, Callable[[Random], Table]]] = {
    "biz_total": (24, closed),
    "biz_autosum": (8, partial(closed, labelled=False)),
    "biz_total_and_average": (8, partial(closed, functions="SUM|AVERAGE")),
    "biz_average": (4, partial(closed, functions="AVERAGE")),
    "biz_table_totals_row": (7, table_totals_row),
    "biz_headline_total": (3, headline_total),
    "biz_descriptive_block": (6, descriptive_block),
    "biz_outline": (5, partial(by_region, layout="outline")),
    "biz_pivot": (4, partial(by_region, layout="pivot")),
    "biz_sections": (4, partial(by_region, layout="sections")),
    "biz_quarters": (4, partial(by_period, each=3, patterns="Q{q}|Q{q} Total|Total Q{q} {year}")),
    "biz_years": (4, partial(by_period, each=12, patterns="Total {year}|FY{year}|{year} Total")),
    "biz_against_budget": (3, against_budget),
    "biz_line_workings": (6, line_workings),
    "biz_projected_rows": (4, projected_rows),
    "biz_pasted_output": (3, pasted_output),
    "biz_by_hand": (2, least_squares_by_hand),
    "biz_high_low": (1, high_low_method),
}
