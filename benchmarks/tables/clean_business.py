"""Sheets that business analysts keep, in which every row of numbers is data. Weights say how common."""

from collections.abc import Callable
from datetime import date, timedelta
from itertools import accumulate
from random import Random
from typing import Any

from benchmarks.tables.material import MONTHS, PEOPLE, REGIONS, TOWNS, follow, months, names, scores, words
from benchmarks.tables.summaries import Habit
from benchmarks.tables.table import Cell, Span, Table, from_columns

# What a row is, then three drivers and the outcome, each with its typical size. ~ marks a rate.
SUBJECTS = [
    "Store|Floor area:900|Footfall:14000|Local ads:2500|Net sales:180000",
    "Sales rep|Calls:160|Demos:25|~Tenure (years):6|Bookings:90000",
    "Plant|Units made:12000|Labour hours:3000|Setups:30|Overhead:70000",
    "Warehouse|Orders:5000|Pallets:700|Returns:120|Handling cost:22000",
    "Territory|Search spend:8000|Social spend:3500|Emails (000):60|Leads:640",
    "Hotel|Room nights:2400|~Average rate:130|Events:14|Total revenue:350000",
    "Call centre|Tickets:3200|Agents:28|~Avg handle time:7|Overtime hours:210",
    "Market|Marketing ($m):4|Outlets:45|~Price index:100|Revenue ($m):55",
    "Standort|Aufträge:420|Mitarbeiter:35|Fläche:1500|Kosten:64000",
]


def size(rng: Random, least: int = 5) -> int:
    low, high = rng.choices([(5, 11), (12, 24), (25, 60), (61, 300)], [24, 38, 26, 12])[0]
    return max(least, rng.randint(low, high))


def business(rng: Random, n: int | None = None, most: int = 3, spread: float | None = None) -> Table:
    """Labels, up to `most` drivers and an outcome that depends on them."""
    n, spread = n or size(rng), spread or rng.uniform(0.15, 0.6)
    label, *fields = words(rng.choice(SUBJECTS))
    count, scale = min(most, rng.choice([1, 1, 1, 2, 2, 3])), rng.lognormvariate(0, 0.7)
    shared = [rng.gauss(0, spread) for _ in range(n)]
    columns: dict[str, list[Any]] = {label: names(rng, n, PEOPLE if label == "Sales rep" else TOWNS)}
    rates = set()
    for field in [*fields[:count], fields[-1]]:
        name, typical = field.lstrip("~").split(":")
        level, pull = float(typical) * scale, rng.uniform(0.5, 1.1)
        if field.startswith("~"):
            rates.add(len(columns))
            level, pull = float(typical), 0.2
        places = rng.choice([1, 2] if level < 12 else [0, 0, 0, 2, -2] if level > 9000 else [0])
        columns[name] = [round(level * rng.lognormvariate(pull * s, spread / 3), places) for s in shared]
    x = list(range(1, count + 1))
    table = from_columns(columns, x if rng.random() < 0.75 else [rng.choice(x)])
    table.rates = rates
    if rng.random() < 0.25:  # the outcome comes first
        table.header.insert(1, table.header.pop())
        for row in table.rows:
            row.cells.insert(1, row.cells.pop())
        table.x, table.y, table.rates = [c + 1 for c in table.x], 1, {c + 1 for c in rates}
    return table


def relabel(table: Table, name: str, labels: list[Any]) -> Table:
    table.header[0] = name
    for row, label in zip(table.rows, labels, strict=True):
        row.cells[0] = label
    return table


def add_column(table: Table, name: str, cells: list[Any], first: bool = False) -> Table:
    at = 0 if first else len(table.header)
    table.header.insert(at, name)
    for row, cell in zip(table.rows, cells, strict=True):
        row.cells.insert(at, cell)
    if first:
        table.x, table.y, table.rates = [c + 1 for c in table.x], table.y + 1, {c + 1 for c in table.rates}
    return table


def history(rng: Random, most: int = 3) -> Table:
    n = rng.choice([12, 12, 18, 24, 36, 48, size(rng)])
    return relabel(business(rng, n, most, rng.uniform(0.1, 0.3)), "Month", months(rng, n))


def listing(rng: Random, most: int = 3) -> Table:
    return business(rng, most=most) if rng.random() < 0.5 else history(rng, most)


def promotion_weeks(rng: Random) -> Table:
    n, price, units = size(rng, 10), rng.uniform(2, 40), rng.choice([80, 900, 15_000])
    promo = [int(rng.random() < 0.3) for _ in range(n)]
    prices = [round(price * rng.uniform(0.9, 1.1) * (1 - 0.15 * p), 2) for p in promo]
    sold = [round(units * (price / p) ** 2 * rng.lognormvariate(0, 0.1)) for p in prices]
    weeks = [f"Week {i + 1}" for i in range(n)]
    columns: dict[str, list[Any]] = {"Week": weeks, "Price": prices, "Promo": promo, "Units sold": sold}
    return from_columns(columns, rng.choice([[1], [1, 2]]))


def growth_trend(rng: Random) -> Table:
    n, level, growth = rng.randint(5, 25), 10 ** rng.uniform(1.5, 6), rng.uniform(0.96, 1.3)
    name, start = rng.choice([("Year", 2025 - n), ("Period", 1)])
    y = [round(level * growth**i * rng.lognormvariate(0, 0.06), int(level < 500)) for i in range(n)]
    return from_columns({name: list(range(start, start + n)), rng.choice(["Revenue", "Total users"]): y})


def planned_months(rng: Random) -> Table:
    table = history(rng)
    for row in table.rows[-rng.randint(1, min(6, len(table.rows) // 3)) :]:
        row.cells[table.y] = None
    return table


def pasted_numbers(rng: Random) -> Table:
    source = business(rng)
    table = from_columns({source.header[c]: [row[c] for row in source.rows] for c in source.chosen})
    table.x, table.has_header = list(range(len(source.x))), rng.random() < 0.8
    return table


def system_export(rng: Random) -> Table:
    n, first = size(rng, 15), rng.randint(1000, 90_000)
    days = accumulate(rng.randint(0, 4) for _ in range(n))
    table = relabel(business(rng, n), "Posted", [date(2023, 1, 9) + timedelta(day) for day in days])
    add_column(table, "Record", list(range(first, first + n)), first=True)
    add_column(table, "Segment", rng.choices(words("Retail|Trade|Online|Group|Other"), k=n))
    notes = [None, "checked", "total includes freight", "above average", "late invoice"]
    return add_column(table, "Comment", rng.choices(notes, [40, 2, 1, 1, 1], k=n))


def unreported_figures(rng: Random) -> Table:
    table, gap = business(rng, size(rng, 9)), rng.choice([None, None, "n/a", "N/A"])
    for row in rng.sample(table.rows, 1 + len(table.rows) // 12):
        row.cells[rng.choice(table.chosen)] = gap
    return table


def ranked_accounts(rng: Random) -> Table:
    table = business(rng, size(rng, 8), spread=rng.uniform(0.8, 1.3))
    table.rows.sort(key=lambda row: row[table.y], reverse=rng.random() < 0.8)
    return table


def named_customers(rng: Random) -> Table:
    n = size(rng)
    firms = names(rng, n, [f"{town} {trade}" for town in TOWNS for trade in ("Foods", "Group", "Motors")])
    firms[rng.randrange(n)] = rng.choice(words("TotalEnergies|Total Tools Ltd|Summit Bank|All Star Inc"))
    return relabel(business(rng, n), "Customer", firms)


def costs_added_across(rng: Random) -> Table:
    table, habit = listing(rng), Habit.draw(rng)
    add_column(table, "Other", follow(rng, [row[table.y] / 20 for row in table.rows]))
    parts = [table.y, len(table.header) - 1]
    sums = [
        habit.cell("{0}+{1}", [Span(c, row, row) for c in parts], sum(row[c] for c in parts))
        for row in table.rows
    ]
    table.y = len(table.header)
    return add_column(table, "Total", sums)


def regions_by_quarter(rng: Random) -> Table:
    groups, each = rng.sample(REGIONS, rng.randint(2, 7)), rng.choice([4, 4, 8, 12])
    quarters = [f"Q{i % 4 + 1} {2021 + i // 4}" for _ in groups for i in range(each)]
    table, repeats = relabel(business(rng, len(quarters)), "Quarter", quarters), rng.random() < 0.5
    add_column(table, "Region", [g if repeats or not i else None for g in groups for i in range(each)], True)
    if not repeats and rng.random() < 0.5:
        table.merges = [Span(0, *table.rows[i : i + each : each - 1]) for i in range(0, len(quarters), each)]
    return table


def figures_at_the_side(rng: Random) -> Table:
    table, habit = listing(rng), Habit.draw(rng)
    panel = {"Total": "SUM", "Average": "AVERAGE", "Highest": "MAX"}
    figures = [habit.statistic(function, table.y, table.rows) for function in panel.values()]
    columns: list[tuple[str, list[Cell]]] = [("", []), ("Summary", [*panel]), ("", figures)]
    for name, cells in columns:
        add_column(table, name, cells + [None] * (len(table.rows) - len(cells)))
    table.rows.append(table.extra_row())  # nobody makes an Excel table of the data and the panel together
    return table


def footnoted_report(rng: Random) -> Table:
    table = listing(rng)
    table.titles = [[f"{table.header[table.y]} review"], ["Prepared by Finance"], []]
    notes = words("Source: general ledger|Totals exclude VAT|* provisional|Run on 3 March 2025")
    table.rows += [table.extra_row({0: note}) for note in [None, *rng.sample(notes, rng.randint(1, 2))]]
    return table


def year_to_date_column(rng: Random) -> Table:
    n = rng.randint(6, 12)
    table, habit = relabel(business(rng, n), "Month", MONTHS[:n]), Habit.draw(rng)
    add_column(table, "YTD", [habit.statistic("SUM", table.y, table.rows[: i + 1]) for i in range(n)])
    if rng.random() < 0.4:
        add_column(table, "Month no", list(range(1, n + 1)), first=True)
        table.x, table.y = [0], len(table.header) - 1
    return table


def customer_survey(rng: Random) -> Table:
    n, top = size(rng, 15), rng.choice([5, 5, 7, 10])
    mood = [rng.random() for _ in range(n)]
    answers = {name: scores(rng, mood, 1, top) for name in words("Service|Value|Speed|Overall")}
    return from_columns({"Respondent": list(range(1, n + 1)), **answers}, [1, 2, 3][: rng.randint(1, 3)])


def fund_returns(rng: Random) -> Table:
    n, (unit, places) = size(rng, 12), rng.choice([(1, 1), (1, 2), (0.01, 4)])
    market, beta = [round(unit * rng.gauss(0.6, 4), places) for _ in range(n)], rng.uniform(0.5, 1.6)
    fund = [round(beta * value + unit * rng.gauss(0, 2), places) for value in market]
    return from_columns({"Month": months(rng, n), "Index return": market, "Total return": fund})


_WEIGHTS: dict[Callable[[Random], Table], int] = {
    business: 15,
    history: 15,
    system_export: 9,
    pasted_numbers: 8,
    growth_trend: 7,
    planned_months: 6,
    promotion_weeks: 5,
    unreported_figures: 5,
    costs_added_across: 4,
    regions_by_quarter: 4,
    figures_at_the_side: 4,
    footnoted_report: 4,
    ranked_accounts: 4,
    customer_survey: 3,
    fund_returns: 3,
    named_customers: 2,
    year_to_date_column: 2,
}
WEIGHTED_KINDS = {f"biz_{make.__name__}": (weight, make) for make, weight in _WEIGHTS.items()}
