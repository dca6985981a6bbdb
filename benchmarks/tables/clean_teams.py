"""Tables that teams and students keep, in which every row is data."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from itertools import accumulate
from random import Random
from typing import Any

from benchmarks.tables.material import PEOPLE, amounts, follow, length, months, names, scores, words
from benchmarks.tables.table import Formula, Span, Table, from_columns

DEPARTMENTS = words("Finance|Legal|Sales|Support|IT|HR|Design|Logistics|Buying|Security|Research|Marketing")


def noisy(rng: Random, x: Sequence[float], base: float, slope: float, sd: float, places: int) -> list[float]:
    return [round(base + slope * v + rng.gauss(0, sd), places) for v in x]


def departments(rng: Random, n: int = 0) -> Table:
    heads = [2 + round(rng.lognormvariate(2.8, 0.8)) for _ in range(n or rng.randint(5, 12))]
    places = rng.choice([0, 2])
    cost = [round(v * rng.gauss(4300, 600), places) for v in heads]
    return from_columns({"Department": names(rng, len(heads), DEPARTMENTS), "FTE": heads, "Payroll": cost})


def sprints(rng: Random) -> Table:
    planned = [rng.randint(18, 55) for _ in range(rng.randint(6, 26))]
    labels = [f"Sprint {i + 1}" for i in range(len(planned))]
    return from_columns({"Sprint": labels, "Planned": planned, "Done": noisy(rng, planned, 3, 0.8, 4, 0)})


def campaigns(rng: Random, n: int = 0) -> Table:
    spend = amounts(rng, n or length(rng), 0.7)
    labels = names(rng, len(spend), words("Spring|Brand|Retarget|Launch|Summer|Loyalty|Video|Search|Outlet"))
    return from_columns({"Campaign": labels, "Spend": spend, "Revenue": follow(rng, spend)})


def helpdesk(rng: Random, n: int = 0) -> Table:
    tickets = [rng.randint(140, 620) for _ in range(n or rng.choice([6, 9, 12, 12, 18, 24, 36]))]
    hours = noisy(rng, tickets, 60, 0.7, 22, rng.choice([0, 1]))
    return from_columns({"Month": months(rng, len(tickets)), "Tickets": tickets, "Hours": hours})


def pulse_survey(rng: Random) -> Table:
    top = rng.choice([5, 5, 7, 10])
    first = [round(rng.triangular(1, top, top * 0.8)) for _ in range(rng.randint(10, 160))]
    second, overall = ([None if rng.random() < 0.04 else v for v in scores(rng, first, 1, top)] for _ in "ab")
    columns: dict[str, list[Any]] = {"ID": list(range(1, len(first) + 1)), "Manager": first}
    return from_columns({**columns, "Workload": second, "Overall": overall}, rng.choice([[1], [1, 2]]))


def annual_plan(rng: Random) -> Table:
    n, ahead, growth = rng.randint(6, 22), rng.choice([0, 0, 1, 3, 5]), rng.uniform(1.02, 1.3)
    members = [round(rng.gauss(850, 40) * growth**i) for i in range(n)]
    return from_columns({"Year": list(range(2025 - n, 2025 + ahead)), "Members": members + [None] * ahead})


def standards(rng: Random) -> Table:
    ladders: list[list[float]] = [[0, 1, 2, 5, 10, 20], [0, 25, 50, 100, 200, 400], [0.5, 1, 1.5, 2, 2.5, 3]]
    repeats = rng.choice([1, 1, 2, 3])
    levels = [v for v in rng.choice(ladders) for _ in range(repeats)]
    labels = [f"Std {i // repeats}" if v else "Blank" for i, v in enumerate(levels)]
    signal = noisy(rng, levels, 0.02, rng.uniform(0.6, 1.6) / levels[-1], 0.008, 3)
    return from_columns({"Tube": labels, "Conc. (mg/L)": levels, "Absorbance": signal})


def burn_up(rng: Random) -> Table:
    hours = [rng.randint(20, 160) for _ in range(rng.randint(6, 30))]
    columns: dict[str, list[Any]] = {"Week": [f"Wk {i + 1}" for i in range(len(hours))], "Hours": hours}
    columns["Total hours"] = list(accumulate(hours))
    columns["Total billed"] = list(accumulate(round(v * rng.uniform(70, 95)) for v in hours))
    table = from_columns(columns)
    for row in table.rows if rng.random() < 0.6 else []:
        row.cells[2] = Formula("SUM({0})", [Span(1, table.rows[0], row)], row[2])
    return table


def pipeline(rng: Random) -> Table:
    """Only closed deals have a final value, and few rows have a note."""
    quotes = [round(rng.lognormvariate(9.5, 0.9), -2) for _ in range(length(rng, 12))]
    notes = words("Total rebuild|Above average discount|Renewal|Lump sum agreed|Chase in May")
    columns: dict[str, list[Any]] = {"Deal": [f"OP-{410 + i}" for i in range(len(quotes))], "Quote": quotes}
    columns["Signed"] = [round(v * rng.uniform(0.7, 1.05)) if rng.random() < 0.7 else None for v in quotes]
    return from_columns({**columns, "Note": [rng.choice(notes + [None] * 25) for _ in quotes]}, 1, 2)


def budget_ahead(rng: Random) -> Table:
    table = helpdesk(rng, rng.choice([12, 12, 18, 24]))
    for row in table.rows[-rng.randint(1, 6) :]:
        row.cells[1:] = [round(row[1], -1), None]
    return table


def lettered_shifts(rng: Random) -> Table:
    x = amounts(rng, rng.randint(5, 16))
    label, cause, effect = rng.choice([("Crew", "Hours", "Output"), ("Point", "x", "y"), ("Lot", "N", "P")])
    return from_columns({label: list("ABCDEFGHIJKLMNOP"[: len(x)]), cause: x, effect: follow(rng, x)})


def appraisals(rng: Random) -> Table:
    grades = words("Poor|Below average|Average|Good|Excellent")
    score = [rng.randint(35, 99) for _ in range(length(rng, 8))]
    bonus = [max(0, v) for v in noisy(rng, score, -900, 45, 350, -1)]
    return from_columns({"Rating": [grades[(v - 35) // 13] for v in score], "Score": score, "Bonus": bonus})


def client_list(rng: Random) -> Table:
    odd = words("Total Hire Ltd|Total Fitness|Sum & Substance|Average Joe Cafe|Mean Bean|All Seasons|Total")
    plain = words("Acorn Foods|Birch Legal|Cobalt|Delta Tyres|Elm Dental|Fjord AS|Kite Media|Oak Inn|Vela")
    labels = sorted(rng.sample(odd, rng.randint(1, 2)) + rng.sample(plain, rng.randint(6, 9)))
    orders = amounts(rng, len(labels), 0.6)
    return from_columns({"Client": labels, "Volume": orders, "Invoiced": follow(rng, orders)})


def ranked_accounts(rng: Random) -> Table:
    seats = sorted(3 + round(rng.lognormvariate(4, 1.4)) for _ in range(length(rng, 8)))
    seats = seats[:: rng.choice([-1, -1, 1])]
    return from_columns({"Account": names(rng, len(seats)), "Seats": seats, "MRR": follow(rng, seats)})


def league(rng: Random) -> Table:
    shots = [rng.randint(0, 7) for _ in range(rng.randint(7, 38))]
    goals = [sum(rng.random() < 0.35 for _ in range(v)) for v in shots]
    return from_columns({"Opponent": names(rng, len(shots)), "On target": shots, "Goals": goals})


def gradebook(rng: Random) -> Table:
    """Each row has its own total, which is a column and no reason to leave a row out."""
    absent = [int(rng.expovariate(0.3)) for _ in range(rng.randint(9, 40))]
    essay, exam = (scores(rng, [-v for v in absent], 12, 50) for _ in "ab")
    columns: dict[str, list[Any]] = {"Student": names(rng, len(absent), PEOPLE), "Absences": absent}
    table = from_columns({**columns, "Essay": essay, "Exam": exam, "Total": essay}, 1)
    for row in table.rows:
        row.cells[4] = Formula("SUM({0},{1})", [Span(2, row, row), Span(3, row, row)], row[2] + row[3])
    return table


def homework(rng: Random) -> Table:
    step, n = rng.choice([1, 1, 2, 5, 10]), rng.randint(5, 12)
    x = rng.choice([[step * (i + 1) for i in range(n)], [rng.randint(1, 12) for _ in range(n)]])
    table = from_columns({"X": x, "Y": noisy(rng, x, rng.randint(0, 9), rng.uniform(0.5, 3), 2, 0)})
    table.has_header = rng.random() < 0.75
    return table


def daily_log(rng: Random) -> Table:
    n, start = rng.randint(14, 200), date(2023, 1, 1) + timedelta(rng.randrange(500))
    warmth = noisy(rng, range(n), rng.uniform(-3, 6), 0.05, 3, 1)
    used = [None if rng.random() < 0.03 else v for v in noisy(rng, warmth, 480, -11, 30, 0)]
    table = from_columns({"Date": [start + timedelta(i) for i in range(n)], "Mean temp": warmth, "kWh": used})
    for i in range(n // 7 * 7, 0, -7) if rng.random() < 0.2 else []:  # a blank line between weeks
        table.rows.insert(i, table.extra_row())
    return table


def salaries(rng: Random) -> Table:
    years = [rng.randint(0, 25) for _ in range(length(rng, 12))]
    lead = [int(rng.random() < 0.3) for _ in years]
    pay = noisy(rng, [v + 8 * k for v, k in zip(years, lead, strict=True)], 34_000, 1300, 4000, -2)
    teams = sorted(rng.choices(DEPARTMENTS[:4], k=len(years)))
    if rng.random() < 0.35:  # each team is named once, on its first row
        teams = ["" if team in teams[:i] else team for i, team in enumerate(teams)]
    return from_columns(
        {"Team": [v or None for v in teams], "Years": years, "Lead": lead, "Pay": pay}, [1, 2]
    )


def returns(rng: Random) -> Table:
    market = [round(rng.gauss(0.006, 0.04), 4) for _ in range(rng.choice([12, 24, 36, 60]))]
    fund = noisy(rng, market, 0, rng.uniform(0.6, 1.5), 0.02, 4)
    return from_columns({"Month": months(rng, len(market)), "Index": market, "Total return": fund})


def smoothed(rng: Random) -> Table:
    table = helpdesk(rng, rng.randint(12, 30))
    table.header.append("3-month average")
    for i, row in enumerate(table.rows):
        window = table.rows[max(0, i - 2) : i + 1]
        mean = Formula("AVERAGE({0})", [Span(1, window[0], row)], sum(r[1] for r in window) / 3)
        row.cells.append(mean if i >= 2 else None)
    table.x = [rng.choice([1, 3])]
    return table


WEIGHTED_KINDS: dict[str, tuple[int, Callable[[Random], Table]]] = {
    f"team_{make.__name__}": (weight, make)
    for weight, makers in [
        (9, [helpdesk, homework, campaigns]),
        (6, [departments, annual_plan, pulse_survey, salaries, daily_log]),
        (4, [standards, budget_ahead, ranked_accounts, gradebook, returns]),
        (3, [sprints, burn_up, pipeline, lettered_shifts, league]),
        (2, [appraisals, smoothed]),
        (1, [client_list]),
    ]
    for make in makers
}
