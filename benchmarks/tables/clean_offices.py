"""Sheets from the departments of an ordinary office, in which every row is data."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from itertools import accumulate
from random import Random
from statistics import fmean
from typing import Any

from benchmarks.tables.material import PEOPLE, amounts, follow, length, months, names, scores, words
from benchmarks.tables.table import Formula, Span, Table, from_columns


def lay(header: str, *columns: Sequence[Any], x: int | list[int] = -2, y: int = -1) -> Table:
    return from_columns(dict(zip(words(header), map(list, columns), strict=True)), x, y)


def trend(rng: Random, x: Sequence[float], base: float, slope: float, places: int = 0) -> list[float]:
    """A straight line, with noise in proportion to the ground that it covers."""
    noise = abs(slope) * (max(x) - min(x)) * rng.choice([0.03, 0.08, 0.18])
    return [round(base + slope * v + rng.gauss(0, noise), places) for v in x]


def cost_driver(rng: Random, n: int | None = None) -> Table:
    n = n or rng.choice([6, 12, 12, 12, 18, 24, 36])
    header = rng.choice(
        [
            *["Month|Labour hours|Total overhead", "Period|Shipments|Freight cost", "Month|Calls|Phone bill"],
            *["Monat|Stückzahl|Gesamtkosten", "Mois|Heures machine|Coût total", "Mes|Pedidos|Gastos"],
        ]
    )
    x = [round(v * 3) for v in amounts(rng, n, 0.2)]
    return lay(header, months(rng, n), x, follow(rng, x))


def branches(rng: Random, n: int | None = None) -> Table:
    n = n or length(rng)
    header = rng.choice(
        [
            *["Branch|Headcount|Marketing|Net sales", "Territory|Reps|Travel spend|Bookings"],
            *["Office|FTE|Rent|Fee income", "Vestiging|Medewerkers|Reclame|Omzet"],
        ]
    )
    spend = amounts(rng, n, rng.choice([0.3, 0.5, 0.9]))
    mean = fmean(spend)
    staff = [2 + round(9 * v / mean * rng.uniform(0.6, 1.4)) for v in spend]
    return lay(header, names(rng, n), staff, spend, follow(rng, spend), x=rng.choice([[1], [2], [2], [1, 2]]))


def media_weeks(rng: Random) -> Table:
    n, start = rng.choice([13, 26, 52, 104, 156]), date(rng.randint(2018, 2024), 1, 6)
    search, idle = amounts(rng, n, 0.3), rng.choice([0, 0, None])
    # Television runs in bursts, and the weeks between hold a zero or nothing.
    tv = [2 * v if rng.random() < 0.3 else idle for v in rng.sample(search, n)]
    y = follow(rng, [a + 0.4 * (b or 0) for a, b in zip(search, tv, strict=True)])
    weeks = [start + timedelta(weeks=i) for i in range(n)]
    return lay("Week|Paid search|TV|Revenue", weeks, search, tv, y, x=[1] if idle is None else [1, 2])


def campaigns(rng: Random) -> Table:
    n = length(rng)
    pool = words("Brand|Retargeting|Spring sale|All visitors|Lookalike|Newsletter|Generic|Competitor|Video")
    clicks = [round(900 * rng.lognormvariate(0, 1.1)) + 20 for _ in range(n)]
    cost = [round(v * rng.uniform(0.5, 1.3), 2) for v in clicks]
    leads = [round(v * rng.uniform(0.015, 0.05)) for v in clicks]
    return lay("Campaign|Clicks|Cost|Conversions", names(rng, n, pool), clicks, cost, leads)


def pay_review(rng: Random) -> Table:
    n = length(rng, 10)
    service = [int(rng.triangular(0, 28, 2)) for _ in range(n)]
    ids = [f"E{1040 + i}" for i in range(n)] if rng.random() < 0.6 else names(rng, n, PEOPLE)
    rating = rng.choices(words("Below average|Average|Above average|Outstanding"), [1, 5, 3, 1], k=n)
    pay = trend(rng, service, 42_000, 1500, rng.choice([0, -2, -3]))
    table = lay("Employee|Appraisal|Years of service|Salary", ids, rating, service, pay)
    table.rates = {2}
    return table


def pulse_survey(rng: Random) -> Table:
    n, top = length(rng, 12), rng.choice([5, 5, 7, 10])
    mood = [rng.gauss(0, 1) for _ in range(n)]
    manager, workload, overall = (scores(rng, mood, 1, top) for _ in range(3))
    skipped = [None if rng.random() < 0.05 else v for v in workload]
    header = "Response|Manager|Workload|Overall"
    return lay(header, range(1, n + 1), manager, skipped, overall, x=rng.choice([[1], [1, 2]]))


def price_test(rng: Random) -> Table:
    n, step = rng.randint(5, 14), rng.choice([0.5, 1, 5])
    price = [round(step * (8 + i) - 0.01, 2) for i in range(n)]
    sold = trend(rng, price, 1500, -50 / step)
    header = rng.choice(["Cell|Price|Units sold", "Variante|Preis|Absatz", "Loja|Preço|Quantidade"])
    return lay(header, "ABCDEFGHIJKLMN"[:n], price, sold)


def annual_results(rng: Random) -> Table:
    n, ahead, growth = rng.randint(6, 22), rng.choice([0, 0, 2, 3, 5]), rng.uniform(1.02, 1.3)
    y = [round(140 * growth**i * rng.uniform(0.93, 1.07), 1) for i in range(n)]
    header = rng.choice(["Year|Total revenue", "FY|Average headcount", "Année|Ventes", "年度|売上高"])
    return lay(header, range(2025 - n, 2025 + ahead), [*y, *[None] * ahead])


def budget_ahead(rng: Random) -> Table:
    ahead = rng.randint(1, 6)
    table = cost_driver(rng, rng.choice([9, 12, 18, 24]) + ahead)
    for row in table.rows[-ahead:]:
        row.cells[1:] = [float(f"{row[1]:.2g}"), None]  # plans are round numbers
    return table


def year_to_date(rng: Random) -> Table:
    table, formulas = cost_driver(rng, rng.randint(7, 12)), rng.random() < 0.6
    table.header.append(rng.choice(words("YTD|Running total|Cumulative")))
    for row, so_far in zip(table.rows, accumulate(r[2] for r in table.rows), strict=True):
        live = Formula("SUM({0})", [Span(2, table.rows[0], row)], so_far)
        row.cells.append(live if formulas else round(so_far, 2))
    return table


def rollout(rng: Random) -> Table:
    n = length(rng, 6)
    new = [rng.randint(0, 9) + i // 3 for i in range(n)]
    return lay("Week|New users|Total users", range(1, n + 1), new, list(accumulate(new)), x=0)


def standards(rng: Random) -> Table:
    levels = rng.choice(
        [[0, 1, 2, 5, 10, 20], [0, 2, 4, 6, 8, 10], [5, 10, 20, 40, 80], [0, 25, 50, 75, 100]]
    )
    repeats = rng.choice([1, 1, 2, 3])
    x = [v for v in levels for _ in range(repeats)]
    y = [round(0.004 + 0.9 * v / levels[-1] + rng.gauss(0, 0.006), 3) for v in x]
    labels = [f"Std {levels.index(v) + 1}" if v else "Blank" for v in x]
    return lay("Standard|Conc (mg/L)|Absorbance", labels, x, y)


def homework(rng: Random) -> Table:
    n = rng.randint(5, 15)
    x = list(range(1, n + 1)) if rng.random() < 0.4 else [rng.randint(1, 20) for _ in range(n)]
    table = lay(rng.choice(["x|y", "X|Y", "Hours|Score"]), x, trend(rng, x, 8, rng.uniform(1, 4)))
    table.has_header = rng.random() < 0.75
    return table


def peers(rng: Random) -> Table:
    others = words("Norvane|Petrolux|Calder Oil|Brightwell|Ostrava Gas|Meridon|Tarn Energy|Veltra|Kestrin")
    namesake = rng.choice(words("Total|Total|Total SA|Total Fuels Ltd|Sum Holdings|Average Joe Fuel"))
    firms = [*rng.sample(others, rng.randint(6, 9)), namesake]
    rng.shuffle(firms)
    x = amounts(rng, len(firms), 0.6)
    return lay("Company|EBITDA|Enterprise value", firms, x, follow(rng, x))


def condition_grades(rng: Random) -> Table:
    grades = words("Very poor|Poor|Below average|Average|Good|Very good|Excellent")[rng.randint(0, 2) :]
    x = list(range(1, len(grades) + 1))
    return lay("Service rating|Score|Renewal %", grades, x, trend(rng, x, 38, 7, 1))


def invoice_lines(rng: Random) -> Table:
    n = length(rng, 20)
    quantity = rng.choices([1, 2, 3, 4, 5, 10, 12, 24, 50], [9, 7, 4, 3, 4, 4, 2, 1, 1], k=n)
    price = rng.choices([9.5, 12, 15, 19.99], k=n)
    table = lay("Invoice|Unit price|Qty|Total", [f"INV-{7301 + i}" for i in range(n)], price, quantity, price)
    formulas, table.rates = rng.random() < 0.5, {1}
    for row in table.rows:
        amount = round(row[1] * row[2], 2)
        live = Formula("{0}*{1}", [Span(1, row, row), Span(2, row, row)], amount)
        row.cells[3] = live if formulas else amount
    return table


def deliveries(rng: Random) -> Table:
    n = length(rng, 10)
    km, stops = [round(rng.uniform(8, 160), 1) for _ in range(n)], [rng.randint(1, 12) for _ in range(n)]
    minutes = [
        round((15 + 1.1 * a + 7 * b) * rng.uniform(0.88, 1.12)) for a, b in zip(km, stops, strict=True)
    ]
    notes = rng.choices([None, "Road closed", "New driver", "Total loss of one pallet"], [60, 3, 3, 1], k=n)
    routes = [f"R{i + 1:03}" for i in range(n)]
    return lay("Route|Km|Stops|Minutes|Notes", routes, km, stops, minutes, notes, x=[1, 2], y=3)


def key_accounts(rng: Random) -> Table:
    n = length(rng, 8)
    seats = sorted((round(20 * rng.paretovariate(1.2)) for _ in range(n)), reverse=True)
    rebate = [rng.choice([250, 500, 1000]) if rng.random() < 0.15 else None for _ in seats]
    accounts = [f"{town} {rng.choice(words('Foods|Group|Logistics|Clinic'))}" for town in names(rng, n)]
    return lay("Account|Seats|Annual fee|Rebate", accounts, seats, follow(rng, seats), rebate, x=1, y=2)


def fund_returns(rng: Random) -> Table:
    n, (unit, places) = rng.choice([12, 24, 36, 60]), rng.choice([(1, 4), (100, 1), (100, 2)])
    market = [round(unit * rng.gauss(0.007, 0.04), places) for _ in range(n)]
    return lay("Month|Index|Fund", months(rng, n), market, trend(rng, market, 0, 1.1, places))


def seasonal_quarters(rng: Random) -> Table:
    t = range(4 * rng.randint(2, 6))
    years = [2018 + i // 4 if i % 4 == 0 else None for i in t]  # typed once, beside the first quarter
    peak = [int(i % 4 == 3) for i in t]
    y = [round((400 + 11 * i + 130 * peak[i]) * rng.uniform(0.95, 1.05)) for i in t]
    quarters = [f"Q{i % 4 + 1}" for i in t]
    return lay("Year|Quarter|t|Peak|Sales", years, quarters, [i + 1 for i in t], peak, y, x=[2, 3])


def smoothed_demand(rng: Random) -> Table:
    t = range(1, rng.randint(10, 40))
    table = lay("Period|Demand|3-period average", t, trend(rng, t, 220, 4), [None] * len(t), x=0, y=1)
    for i in range(2, len(t)):
        window = table.rows[i - 2 : i + 1]
        mean = fmean(row[1] for row in window)
        window[-1].cells[2] = Formula("AVERAGE({0})", [Span(1, window[0], window[-1])], mean)
    return table


_BY_WEIGHT: list[tuple[int, list[Callable[[Random], Table]]]] = [
    (12, [cost_driver, branches]),
    (7, [media_weeks, pay_review, annual_results]),
    (5, [budget_ahead, price_test, invoice_lines, deliveries, homework]),
    (4, [campaigns, pulse_survey, key_accounts]),
    (3, [year_to_date, fund_returns, seasonal_quarters, standards]),
    (2, [rollout, smoothed_demand]),
    (1, [peers, condition_grades]),
]
WEIGHTED_KINDS = {
    f"office_{make.__name__}": (weight, make) for weight, makers in _BY_WEIGHT for make in makers
}
