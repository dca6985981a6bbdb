"""Tables from public bodies, HR, transport, property, sport, energy and schools: every row is data."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import cos, pi
from random import Random
from typing import Any

from benchmarks.tables.clean_business import size
from benchmarks.tables.clean_records import cell_at, days, sections, sheet, with_column
from benchmarks.tables.material import PEOPLE, months, names, scores, words
from benchmarks.tables.table import Formula, Span, Table

# The header, a typical predictor, the outcome per unit of it, and the decimals of both.
Subject = tuple[str, float, float, int]
AREAS: list[Subject] = [
    ("Local authority,Households,Waste collected (t)", 60_000, 0.9, 0),
    ("District,Population (000s),Spending (m)", 140, 1.7, 1),
    ("Police area,Officers,Recorded offences", 900, 31, 0),
]
FLEET: Subject = ("Depot,Drops,Driver hours", 420, 0.3, 0)
LETTINGS: Subject = ("Building,Lettable area,Passing rent", 1800, 210, 0)
SCHOOLS: Subject = ("School,Pupils,Teachers", 520, 0.06, 0)
PAYROLL: Subject = ("Office,Headcount,Days absent", 35, 6, 0)
LEDGER: Subject = ("Plant,Activity hours,Actual costs", 2600, 48, 2)
SOLAR: Subject = ("Solar farm,Capacity (MW),Output (GWh)", 18, 1.1, 1)
SUBJECTS = [*AREAS, FLEET, LETTINGS, SCHOOLS, PAYROLL, LEDGER, SOLAR]


def outcome(rng: Random, x: Sequence[float], rate: float, places: int = 0, base: float = 0) -> list[float]:
    noise = rng.choice([0.04, 0.1, 0.2])
    return [round((base + rate * v) * rng.lognormvariate(0, noise), places) for v in x]


def register(
    rng: Random, subject: Subject | None = None, labels: Sequence[Any] = (), sizes: Sequence[float] = ()
) -> Table:
    header, typical, rate, places = subject or rng.choice(SUBJECTS)
    labels, spread = labels or names(rng, len(sizes) or size(rng)), rng.uniform(0.15, 0.7)
    x = [round(typical * v, places) for v in sizes or [rng.lognormvariate(0, spread) for _ in labels]]
    return sheet(header, labels, x, outcome(rng, x, rate, places))


def employees(rng: Random, least: int = 5) -> Table:
    service = [int(rng.expovariate(1 / 6)) for _ in range(size(rng, least))]
    pay = outcome(rng, service, 1300, rng.choice([0, -2, -3]), 31_000)
    return sheet("Employee,Years of service,Salary", names(rng, len(pay), PEOPLE), service, pay)


def energy_use(rng: Random, n: int | None = None) -> Table:
    n = n or rng.choice([12, 12, 18, 24, 36])
    cold = [max(0, round(170 + 180 * cos(pi * i / 6) + rng.gauss(0, 25))) for i in range(n)]
    return sheet("Month,Degree days,Gas (kWh)", months(rng, n), cold, outcome(rng, cold, 42, 0, 2500))


def seasons(rng: Random) -> Table:
    start, played = rng.randint(1998, 2010), [rng.randint(4, 38) for _ in range(rng.randint(6, 15))]
    labels = [f"{start + i}/{(start + i + 1) % 100:02}" for i in range(len(played))]
    goals = [sum(rng.random() < 0.3 for _ in range(games)) for games in played]
    return sheet("Season,Apps,Goals", labels, played, goals)


def standings(rng: Random) -> Table:
    n = rng.choice([8, 10, 12, 16])
    games = 2 * (n - 1)
    won = sorted((rng.randint(2, games * 2 // 3) for _ in range(n)), reverse=True)
    drawn = [rng.randint(1, games // 3) for _ in won]
    points = [3 * w + d for w, d in zip(won, drawn, strict=True)]
    ranked = zip(*sorted(zip(points, won, drawn, strict=True), reverse=True), strict=True)
    points, won, drawn = map(list, ranked)
    scored = outcome(rng, won, 2.2, 0, games / 2)
    return sheet("Club,P,W,D,GF,Pts", names(rng, n), [games] * n, won, drawn, scored, points)


def match_log(rng: Random) -> Table:
    shots = [rng.randint(0, 9) for _ in range(rng.randint(6, 38))]
    goals = [sum(rng.random() < 0.33 for _ in range(count)) for count in shots]
    return sheet("Venue,Shots on target,Goals", [rng.choice("HA") for _ in shots], shots, goals)


def appraisals(rng: Random) -> Table:
    rating = rng.choices([1, 2, 3, 4, 5], [1, 3, 8, 5, 2], k=size(rng, 8))
    bands = words("Poor|Below average|Average|Above average|Outstanding")
    return sheet("Band,Rating,Rise %", [bands[v - 1] for v in rating], rating, scores(rng, rating, 0, 6))


def flats(rng: Random) -> Table:
    beds = rng.choices([1, 2, 3, 4], [3, 5, 3, 1], k=size(rng, 8))
    area, state = outcome(rng, beds, 22, 0, 25), rng.choices(words("Good|Average|Fair|New"), k=len(beds))
    table = sheet("Condition,Beds,Area,Rent", state, beds, area, outcome(rng, area, 14, -1, 200))
    table.x = rng.choice([[1], [2], [1, 2]])
    return table


def months_ahead(rng: Random) -> Table:
    table = energy_use(rng)
    for row in table.rows[-rng.randint(1, 6) :]:
        row.cells[2] = None
    return table


def census_years(rng: Random) -> Table:
    step, n, ahead = rng.choice([1, 1, 5, 10]), rng.randint(6, 16), rng.randint(0, 3)
    years = [2021 + step * (i + 1 - n) for i in range(n + ahead)]
    people = [round(1850 + 14 * i + rng.gauss(0, 9)) for i in range(n)]
    return sheet("Year,Residents", years, people + [None] * ahead)


def generation_to_date(rng: Random) -> Table:
    sun = [round(rng.uniform(0.5, 12), 1) for _ in range(size(rng))]
    made = outcome(rng, sun, 3.4, 1, 2)
    table = sheet("Day,Sun hours,kWh,Total kWh", days(rng, len(sun)), sun, made, made, x=1, y=2)
    for row, total in zip(table.rows, accumulate(made), strict=True):
        row.cells[3] = Formula("SUM({0})", [Span(2, table.rows[0], row)], total)
    if rng.random() < 0.4:
        with_column(table, 1, "Total sun", [round(v, 1) for v in accumulate(sun)])
        table.x, table.y = [1], 4
    return table


def odometer(rng: Random) -> Table:
    trips = [rng.randint(250, 700) for _ in range(size(rng))]
    readings = list(accumulate(trips, initial=rng.randint(9000, 90_000)))[1:]
    table = sheet("Fill,Odometer,km,Litres", range(1, len(trips) + 1), readings, trips, trips)
    for i, (row, litres) in enumerate(zip(table.rows, outcome(rng, trips, 0.11, 1), strict=True)):
        spans = [cell_at(row, 1), cell_at(table.rows[i - 1], 1)]
        row.cells[2:] = [Formula("{0}-{1}", spans, trips[i]) if i else None, litres]
    return table


def capital_city(rng: Random) -> Table:
    rest = sorted((rng.lognormvariate(0, 0.6) for _ in range(rng.randint(6, 16))), reverse=True)
    labels = [rng.choice(["London", "Paris", "Vienna", "Budapest"]), *names(rng, len(rest))]
    table = register(rng, rng.choice(AREAS), labels, [sum(rest) * rng.uniform(0.45, 1.5), *rest])
    table.rows = table.rows[:: rng.choice([1, 1, -1])]
    return table


def fuel_cards(rng: Random) -> Table:
    brands = words("Shell|Total|Esso|BP|Aral|Total Access|Q8")
    labels = rng.choices(brands, k=size(rng, 10)) if rng.random() < 0.6 else sorted(brands)
    return register(rng, ("Fuel brand,Litres,Amount", 180, 1.6, 2), labels)


def school_names(rng: Random) -> Table:
    odd = words("All Saints|All Hallows|Summerhill|Grand Avenue|Meanwood|Totley|Max Planck|Sum Lane")
    labels = [*rng.sample(odd, rng.randint(1, 3)), *names(rng, size(rng))]
    return register(rng, SCHOOLS, sorted(labels) if rng.random() < 0.6 else rng.sample(labels, len(labels)))


def tax_bands(rng: Random) -> Table:
    return register(rng, ("Band,Dwellings,Appeals", 7000, 0.01, 0), "ABCDEFGHI"[: rng.randint(7, 9)])


def freight_tariff(rng: Random) -> Table:
    breaks = rng.choice([[1, 2, 3, 4, 5, 15], [0.5, 1, 2, 5, 10, 20, 30], [50, 100, 150, 300, 600, 1200]])
    return sheet("Up to kg,Price", breaks, sorted(outcome(rng, breaks, 1.2, 2, rng.choice([0, 5]))))


def overtime(rng: Random) -> Table:
    table, nothing = employees(rng, 12), rng.choice([None, None, 0, "-"])
    hours = [rng.randint(1, 20) if rng.random() < 0.2 else nothing for _ in table.rows]
    return with_column(table, rng.choice([1, 3]), "Overtime hours", hours)


def statistics_download(rng: Random) -> Table:
    """Each dimension that was not broken down reads "Total" on every row."""
    table = register(rng, rng.choice(AREAS))
    for name, value in rng.sample([("Sex", "Total"), ("Age", "All ages"), ("Basis", "Annual average")], 2):
        with_column(table, rng.choice([0, 1]), name, [value] * len(table.rows))
    for row in rng.sample(table.rows, len(table.rows) // 10):
        row.cells[table.y] = ".."
    return table


def goods_movements(rng: Random) -> Table:
    moved = rng.choices([5, 10, 10, 20, 25, 30, 50, 100, -10, -20], k=size(rng))
    price, first = rng.uniform(2, 40), rng.randint(4_900_000, 4_990_000)
    value = [round(v * round(price * rng.choice([1, 1, 1, 0.95, 1.1]), 2), 2) for v in moved]
    return sheet("Material doc.,Quantity,Amount in LC", range(first, first + len(moved)), moved, value)


def merged_divisions(rng: Random) -> Table:
    table = register(rng, labels=names(rng, size(rng, 8)))
    with_column(table, 0, "Division", [None] * len(table.rows))
    for name, rows in sections(rng, table.rows):
        rows[0].cells[0] = name
        table.merges.append(Span(0, rows[0], rows[-1]))
    return table


WEIGHTED_KINDS: dict[str, tuple[int, Callable[[Random], Table]]] = {
    f"sector_{make.__name__}": (weight, make)
    for weight, makers in [
        (18, [register]),
        (7, [employees, flats, months_ahead, statistics_download]),
        (5, [energy_use, census_years, capital_city, overtime, goods_movements]),
        (3, [standings, match_log, appraisals, generation_to_date, odometer, merged_divisions]),
        (2, [seasons, fuel_cards, school_names, tax_bands, freight_tariff]),
    ]
    for make in makers
}
