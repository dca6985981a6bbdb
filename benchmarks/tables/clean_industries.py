"""Tables from insurers, banks, hotels, charities, farms, factories and call centres: every row is data."""

from collections.abc import Callable
from itertools import accumulate
from random import Random

from benchmarks.tables.clean_business import size
from benchmarks.tables.clean_records import cell_at, days, sheet, with_column
from benchmarks.tables.clean_sectors import Subject, outcome, register
from benchmarks.tables.material import PEOPLE, months, names, scores, words
from benchmarks.tables.summaries import Habit
from benchmarks.tables.table import Formula, Span, Table

BROKERS: Subject = ("Broker,Earned premium,Incurred claims", 480_000, 0.64, 0)
APPEALS: Subject = ("Appeal,Letters sent,Income", 6000, 2.4, 0)
FARMS: Subject = ("Farm,Area (ha),Harvest (t)", 85, 7.8, 1)
QUEUES: Subject = ("Queue,Calls offered,Talk minutes", 1400, 4.6, 0)
DINING: Subject = ("Restaurant,Covers,Food revenue", 240, 31, 0)
BRANCHES: Subject = ("Branch,Deposits (m),Fee income (k)", 64, 3.1, 2)
LINES: Subject = ("Line,Parts inspected,Rejects", 5200, 0.015, 0)
ACCOUNTS: Subject = ("Account,Seats,Total MRR", 45, 19, 0)
SUBJECTS = [BROKERS, APPEALS, FARMS, QUEUES, DINING, BRANCHES, LINES, ACCOUNTS]


def book(rng: Random, least: int = 5, subject: Subject | None = None) -> Table:
    return register(rng, subject or rng.choice(SUBJECTS), names(rng, size(rng, least)))


def trading_months(rng: Random, n: int | None = None) -> Table:
    n, growth = n or rng.choice([12, 12, 15, 24, 36, 60]), rng.choice([0, 0.01, 0.04])
    header, *rest = rng.choice([BROKERS, QUEUES, DINING, LINES, ACCOUNTS])
    sizes = [(1 + growth) ** i * rng.lognormvariate(0, 0.12) for i in range(n)]
    return register(rng, ("Month," + header.split(",", 1)[1], *rest), months(rng, n), sizes)


def add_loss_ratio(table: Table, habit: Habit) -> Table:
    ratios = [habit.cell("{0}/{1}", [cell_at(r, 2), cell_at(r, 1)], r[2] / r[1]) for r in table.rows]
    return with_column(table, 3, "Loss ratio", ratios)


def loss_ratios(rng: Random) -> Table:
    return add_loss_ratio(book(rng, subject=BROKERS), Habit.draw(rng))


def motor_claims(rng: Random) -> Table:
    table = book(rng, 10, ("Settlement,Sum insured,Paid", 14_000, 0.2, -1))
    for row in table.rows:
        row.cells[0] = rng.choices(["Repair", "Total loss", "Cash in lieu"], [6, 2, 2])[0]
        row.cells[2] = round(row[2] * (3.5 if row[0] == "Total loss" else 1))
    return with_column(table, 0, "Claim", [f"MC-{2400 + i}" for i in range(len(table.rows))])


def claims_triangle(rng: Random) -> Table:
    n = rng.randint(7, 15)
    first = [round(2400 * 1.05**i * rng.lognormvariate(0, 0.15)) for i in range(n)]
    second = [round(v * rng.uniform(1.5, 1.9)) for v in first[:-1]]
    third = [round(v * rng.uniform(1.08, 1.2)) for v in second[:-1]]
    columns = range(2025 - n, 2025), first, [*second, None], [*third, None, None]
    return sheet("Accident year,Paid at 12m,Paid at 24m,Paid at 36m", *columns, x=1, y=2)


def deposit_terms(rng: Random) -> Table:
    terms = rng.choice([[1, 2, 3, 6, 12, 24], [3, 6, 9, 12, 18, 24, 36, 60], [1, 3, 6, 12, 24, 36, 48, 120]])
    return sheet("Term (months),Rate %", terms, [round(2 + t**0.4 / 3 + rng.gauss(0, 0.1), 2) for t in terms])


def loans(rng: Random) -> Table:
    score = [rng.randint(540, 819) for _ in range(size(rng, 8))]
    rate = [round(30 - v / 33 + rng.gauss(0, 0.8), 2) for v in score]
    balance = [500 * rng.randint(2, 60) for _ in score]
    grades = ["GFEDCBA"[(v - 540) // 40] for v in score]
    return sheet("Grade,Balance,Credit score,APR %", grades, balance, score, rate)


def hotel_nights(rng: Random, n: int | None = None) -> Table:
    sold = [min(120, round(rng.gauss(88, 20))) for _ in range(n or size(rng, 10))]
    return sheet("Night,Rooms sold,Room revenue", days(rng, len(sold)), sold, outcome(rng, sold, 118, 2))


def on_the_books(rng: Random) -> Table:
    table = hotel_nights(rng, size(rng, 14))
    for row in table.rows[-rng.randint(1, 7) :]:
        row.cells[2] = None
    return table


def guest_reviews(rng: Random) -> Table:
    clean = rng.choices([1, 2, 3, 4, 5], [1, 1, 3, 5, 5], k=size(rng, 8))
    overall, verdicts = scores(rng, clean, 1, 5), words("Terrible|Poor|Average|Very good|Excellent")
    return sheet("Verdict,Cleanliness,Overall", [verdicts[v - 1] for v in overall], clean, overall)


def banqueting(rng: Random) -> Table:
    table = hotel_nights(rng)
    guests = [10 * rng.randint(2, 18) if rng.random() < 0.15 else None for _ in table.rows]
    return with_column(table, rng.choice([1, 3]), "Function guests", guests)


def flagship_appeal(rng: Random) -> Table:
    others = words("Spring|Easter|Harvest|Lapsed donors|Schools|Raffle|Legacy|Summer|Emergency|Welcome")
    rest = [rng.lognormvariate(0, 0.5) for _ in range(rng.randint(5, 10))]
    labels = [*rng.sample(others, len(rest)), "Christmas"]
    table = register(rng, APPEALS, labels, [*rest, sum(rest) * rng.uniform(0.4, 1.6)])
    if rng.random() < 0.5:
        table.rows.sort(key=lambda row: -row[2])
    return table


def raised_so_far(rng: Random) -> Table:
    gifts = [rng.randint(3, 60) for _ in range(rng.randint(6, 40))]
    raised, habit, weeks = outcome(rng, gifts, 27), Habit.draw(rng), range(1, len(gifts) + 1)
    table = sheet("Week,Gifts,Raised,Total so far", weeks, gifts, raised, raised)
    for row, total in zip(table.rows, accumulate(raised), strict=True):
        row.cells[3] = habit.cell("SUM({0})", [Span(2, table.rows[0], row)], total)
    table.x, table.y = rng.choice([([1], 2), ([0], 3)])
    return table


def pledges(rng: Random) -> Table:
    asked = rng.choices([10, 20, 25, 50, 100, 250, 500], [4, 4, 4, 4, 3, 1, 1], k=size(rng, 8))
    given = [v * rng.choice([0, 0.5, 1, 1, 1, 2]) for v in asked]
    return sheet("Supporter,Asked,Given", names(rng, len(asked), PEOPLE), asked, given)


def nitrogen_trial(rng: Random) -> Table:
    step, blocks = rng.choice([30, 40, 50]), "ABCD"[: rng.randint(3, 4)]
    doses = [step * level for level in range(rng.randint(4, 6)) for _ in blocks]
    yields = [round(4.2 + v**0.8 / 14 + rng.gauss(0, 0.35), 2) for v in doses]
    return sheet("Block,N (kg/ha),Yield (t/ha)", blocks * (len(doses) // len(blocks)), doses, yields)


def harvest_years(rng: Random) -> Table:
    rain = [round(rng.gauss(420, 80)) for _ in range(rng.randint(8, 35))]
    years, remarks = range(2025 - len(rain), 2025), ["Average year", "Late frost", None, None, None]
    columns = years, rain, outcome(rng, rain, 0.01, 1, 2), rng.choices(remarks, k=len(rain))
    table = sheet("Harvest,Rain (mm),Yield,Remarks", *columns, x=rng.choice([0, 1, 1]), y=2)
    rng.choice(table.rows).cells[2:] = ["n/a", "Total crop failure (hail)"]
    return table


def gauge_check(rng: Random) -> Table:
    masters = rng.choice([[2, 4, 6, 8, 10], [1, 2, 2, 5, 10, 20], [10, 20, 30, 40, 50, 100, 250]])
    true = masters * rng.choice([1, 1, 3])
    read = [round(v * 1.002 + rng.gauss(0, 0.02), 3) for v in true]
    return sheet("Standard,Reference,Reading", [f"Std {i + 1}" for i in range(len(true))], true, read)


def shift_defects(rng: Random) -> Table:
    stops = [int(rng.expovariate(0.5)) for _ in range(3 * rng.randint(2, 20))]
    defects = [sum(rng.random() < 0.4 for _ in range(2 * v + 1)) for v in stops]
    return sheet("Shift,Stoppages,Defects", "ABC" * (len(stops) // 3), stops, defects)


def batches(rng: Random) -> Table:
    heat = [round(rng.gauss(182, 4), 1) for _ in range(size(rng, 10))]
    strength = [round(0.6 * v - 60 + rng.gauss(0, 1.2), 1) for v in heat]
    return sheet("Batch,Cure temp,Mean strength", [f"L{701 + i}" for i in range(len(heat))], heat, strength)


def subscribers_rolled(rng: Random) -> Table:
    n, opening = rng.choice([12, 18, 24, 36]), rng.randint(100, 3000)
    table = sheet("Month,Opening,Joined,Cancelled,Closing", months(rng, n), *[[opening] * n] * 4, x=1, y=3)
    for i, row in enumerate(table.rows):
        if i:
            row.cells[1] = Formula("{0}", [cell_at(table.rows[i - 1], 4)], table.rows[i - 1][4])
        row.cells[2:4] = [round(row[1] * rate * rng.uniform(0.7, 1.3)) for rate in (0.11, 0.05)]
        row.cells[4] = Formula("{0}+{1}-{2}", [cell_at(row, c) for c in (1, 2, 3)], row[1] + row[2] - row[3])
    return table


def price_plans(rng: Random) -> Table:
    plans = words("Mini|Basic|Standard|Plus|Family|Max|Total|All Access|Unlimited")
    labels = [plans[i] for i in sorted(rng.sample(range(len(plans)), rng.randint(6, 9)))]
    channels = list(accumulate(rng.choice([10, 15, 20, 30]) for _ in labels))
    return sheet("Plan,Channels,Monthly price", labels, channels, [v // 4 + 4.99 for v in channels])


def half_hours(rng: Random) -> Table:
    n = rng.choice([16, 20, 24])
    calls = [round((8 + i * (n - i)) * rng.uniform(0.8, 1.2)) for i in range(n)]
    starts = [f"{8 + i // 2:02}:{30 * (i % 2):02}" for i in range(n)]
    return sheet("Interval,Total calls,Average wait (s)", starts, calls, outcome(rng, calls, 0.5, 0, 6))


WEIGHTED_KINDS: dict[str, tuple[int, Callable[[Random], Table]]] = {
    f"industry_{make.__name__}": (weight, make)
    for weight, makers in [
        (14, [book, trading_months]),
        (6, [loss_ratios, loans, on_the_books, batches]),
        (4, [motor_claims, guest_reviews, banqueting, half_hours, shift_defects, subscribers_rolled]),
        (3, [flagship_appeal, raised_so_far, pledges, nitrogen_trial, harvest_years]),
        (2, [claims_triangle, deposit_terms, gauge_check, price_plans]),
    ]
    for make in makers
}
