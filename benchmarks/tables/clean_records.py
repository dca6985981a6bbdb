"""Exports, logs, schedules and lists in which every row of numbers is data: the family "clean-2"."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from itertools import pairwise, product
from random import Random
from typing import Any

from benchmarks.tables.material import PEOPLE, REGIONS, TOWNS, follow, length, months, names, scores, words
from benchmarks.tables.summaries import Habit
from benchmarks.tables.table import Formula, Row, Span, Table, from_columns

_PAGES = words("/pricing|/blog|/login|/cart|/order-summary|/all-products|/total-cost-calculator|/about")
_HEADERS = words(
    "Outlet,Footfall,Takings|Project,Labour hours,Amount|Customer,Qty,Net value|Standort,Menge,Betrag"
    "|Agence,Effectif,Montant HT|Loja,Clientes,Faturamento|Vestiging,Uren,Omzet|店舗,客数,売上"
)
_COUNTED = words(
    "Footfall|Qty|Effectif|Clientes|客数|Points|Total users|Views|Nutzer|Aufrufe|Transactions|Dwellings"
    "|Population|Emplois|Hogares|Homes|Permits|Total orders|Units|Clicks|Sessions|Pageviews|Businesses"
    "|Employment|Covers|Customers|Bookings|Leads|Visits"
)


def sheet(header: str, *columns: Sequence[Any], x: int = -2, y: int = -1) -> Table:
    return from_columns(dict(zip(header.split(","), map(list, columns), strict=True)), x, y)


def listing(rng: Random, labels: Sequence[Any], header: str = "", sizes: Sequence[float] = ()) -> Table:
    """Labels and two positive columns that go together, in proportion to `sizes` if they are given."""
    scale, places, spread = 10 ** rng.uniform(1.3, 5.5), rng.choice([0, 0, 1, 2]), rng.uniform(0.15, 0.6)
    x = [max(1, round(scale * v, places)) for v in sizes or [rng.lognormvariate(0, spread) for _ in labels]]
    table = sheet(header or rng.choice(_HEADERS), labels, x, follow(rng, x))
    for row, column in product(table.rows, table.chosen):
        if table.header[column] in _COUNTED:
            row.cells[column] = round(row[column])
    return table


def outlets(rng: Random, least: int = 5, header: str = "") -> Table:
    return listing(rng, names(rng, length(rng, least)), header)


def days(rng: Random, n: int) -> list[Any]:
    """From a Monday on, as dates or as text."""
    monday = date(2021, 1, 4) + timedelta(weeks=rng.randrange(200))
    form = rng.choice(["", "%a %d %b %Y", "%d.%m.%Y", "%m/%d/%Y"])
    return [day.strftime(form) if form else day for day in (monday + timedelta(i) for i in range(n))]


def sections(rng: Random, rows: list[Row]) -> list[tuple[str, list[Row]]]:
    """Cut six or more rows into named runs of at least two."""
    count = rng.randint(2, min(len(REGIONS), len(rows) // 3))
    cuts = [0, *sorted(rng.sample(range(2, len(rows) - 1, 2), count - 1)), len(rows)]
    return list(zip(rng.sample(REGIONS, count), (rows[a:b] for a, b in pairwise(cuts)), strict=True))


def with_column(table: Table, at: int, name: str, cells: Sequence[Any]) -> Table:
    table.header.insert(at, name)
    for row, cell in zip(table.rows, cells, strict=True):
        for formula in (other for other in row.cells if isinstance(other, Formula)):
            formula.spans = [
                span._replace(column=span.column + (span.column >= at)) for span in formula.spans
            ]
        row.cells.insert(at, cell)
    table.x, table.y = [c + (c >= at) for c in table.x], table.y + (table.y >= at)
    return table


def line(table: Table, *cells: Any) -> Row:
    return table.extra_row(dict(enumerate(cells)))


def cell_at(row: Row, column: int) -> Span:
    return Span(column, row, row)


def card_statement(rng: Random) -> Table:
    payees = words("Total Fitness|SumUp *Cafe|AllSaints|Net-a-Porter|New Balance|Tesco|Uber|Boots|Ikea|Lidl")
    table = listing(rng, rng.choices(payees, k=length(rng)), "Payee,Amount,Points")
    return with_column(table, 0, "Posted", days(rng, len(table.rows)))


def loan_schedule(rng: Random) -> Table:
    n, rate, debt = length(rng), rng.randint(20, 120) / 10_000, rng.randint(4, 900) * 500
    payment = round(debt * rate / (1 - (1 + rate) ** -n), 2)
    table = Table(words("Period|Opening balance|Payment|Interest"), [Row([1, debt, payment, None])], [0], 3)
    for period in range(2, n + 1):
        last = table.rows[-1]
        spans, owed = [cell_at(last, 1), cell_at(last, 2)], last[1] * (1 + rate) - payment
        table.rows.append(Row([period, Formula(f"{{0}}*{1 + rate:.4f}-{{1}}", spans, owed), payment, None]))
    for row in table.rows:
        row.cells[3] = round(row[1] * rate, 2)
    table.y = rng.choice([1, 3])
    return table


def top_pages(rng: Random) -> Table:
    """The home page may draw as much as all of the others."""
    n, power = length(rng), rng.uniform(0.8, 1.8)
    labels = ["/", *(name.replace(" ", "/") for name in names(rng, n - 1, _PAGES))]
    views = sorted((30 * rng.uniform(0.8, 1.2) / rank**power for rank in range(1, n + 1)), reverse=True)
    table = listing(rng, labels, rng.choice(["Page,Total users,Views", "Seite,Nutzer,Aufrufe"]), views)
    return with_column(table, 0, "Rank", range(1, n + 1)) if rng.random() < 0.5 else table


def till_days(rng: Random) -> Table:
    """Saturday is far above the weekdays, and the shop may shut on Sunday."""
    n, peak, shut = length(rng, 7), rng.uniform(1.5, 3.5), rng.choice([0, "Closed", "-", None])
    sizes = [rng.uniform(0.7, 1.3) * (peak if i % 7 == 5 else 1) for i in range(n)]
    table = listing(rng, days(rng, n), "Day,Transactions,Gross sales", sizes)
    for row in table.rows[6::7] * rng.randint(0, 1):
        row.cells[1:] = [shut, shut]
    return table


def staff_list(rng: Random) -> Table:
    jobs = words("Clerk|Driver|Analyst|Total Rewards Lead|Group Controller|Forecast Analyst|Budget Officer")
    n, step = length(rng), rng.choice([12.5, 250, 1500, 4000])
    grades = [rng.choice([1, 1, 2, 2, 2, 3, 3, 4, 5]) for _ in range(n - 1)]
    titles, pay = rng.choices(jobs, k=n - 1), [step * (8 + 2 * g + rng.randint(0, 2)) for g in grades]
    columns = names(rng, n, PEOPLE), ["General Manager", *titles], [9, *grades], [step * 60, *pay]
    table = sheet("Employee,Job title,Grade,Total pay", *columns)
    table.rows = table.rows[:: rng.choice([1, -1])]
    return table


def pack_prices(rng: Random) -> Table:
    packs = rng.choice([[1, 2, 3, 6, 12, 24], [5, 10, 15, 30, 60], [25, 50, 75, 150, 300], [1, 4, 5, 10, 20]])
    goods = words("Colgate Total|Pepsi Max|All-purpose flour|Sumatra beans|Oat bar|Bin bags|AA cells|Tea")
    labels, prices = [], []
    for name in rng.sample(goods, rng.randint(1, len(goods))):
        each, power = rng.uniform(0.4, 9), rng.choice([1, 0.95, 0.9])
        labels += [f"{name} x{pack}" for pack in packs]
        prices += [round(each * pack**power, 2) for pack in packs]
    return sheet("Item,Pack size,List price", labels, packs * (len(labels) // len(packs)), prices)


def analyte_panel(rng: Random) -> Table:
    """Two laboratories measure one sample. No analyte is a part of another."""
    tests = words("Total protein|Total cholesterol|Bilirubin, total|Mean cell volume|Total T4|Sodium|Urea")
    tests += words("Glucose|Creatinine|Potassium|Chloride|Ferritin|ALT|Magnesium")
    levels = dict(zip(tests, [70, 5, 12, 90, 105, 140, 6, 5.5, 80, 4.2, 102, 120, 28, 0.9], strict=True))
    labels, places = rng.sample(tests, rng.randint(6, len(tests))), rng.randint(1, 2)
    x = [round(levels[name] * rng.gauss(1, 0.07), places) for name in labels]
    return sheet("Analyte,Reference lab,Our lab", labels, x, [round(v * rng.gauss(1, 0.04), 2) for v in x])


def suppressed_cells(rng: Random) -> Table:
    table, mark = outlets(rng, 9, "Municipality,Dwellings,Population"), rng.choice(words("..|:|x|[c]|n/a"))
    for row in rng.sample(table.rows, 1 + len(table.rows) // 12):
        row.cells[rng.choice(table.chosen)] = mark
    with_column(table, 0, "Code", [f"LAU{4010 + 7 * i}" for i in range(len(table.rows))])
    table.titles = [[f"Table {rng.randint(1, 30)}. Total dwellings and population, by municipality"], []]
    table.rows += [line(table), line(table, f"{mark} not available"), line(table, "Annual averages")]
    return table


def place_names(rng: Random) -> Table:
    """Real places whose names hold a word for a sum or a mean, among their neighbours."""
    header, pool = rng.choice(
        [
            ("Département,Emplois,Ventes", "Somme|Aisne|Oise|Nord|Marne|Ain|Var|Loire|Gard|Jura|Orne|Eure"),
            ("Municipio,Hogares,Consumo", "Totana|Lorca|Yecla|Cieza|Mula|Jumilla|Águilas|Bullas|Archena"),
            ("Town,Homes,Permits", "Media|Summit|Sumter|Summerville|Meansville|Allentown|Erie|York|Reading"),
        ]
    )
    first, *others = words(pool)
    labels = [first, *rng.sample(others, rng.randint(4, len(others)))]
    return listing(rng, rng.choice([sorted(labels), labels, labels[::-1]]), header)


def survey_items(rng: Random) -> Table:
    asks = words("Speed of reply|Value for money|Total time spent|Average wait|Range|Staff|Ease of use|Hours")
    n, top, places = min(length(rng), 40), rng.choice([5, 7, 10, 100]), rng.randint(1, 2)
    labels = [f"Q{i + 1}. {name}" for i, name in enumerate(names(rng, n, asks))]
    x = [round(top * rng.uniform(0.6, 0.9), places) for _ in labels]
    y = [round(v * rng.uniform(0.8, 1.08), places) for v in x]
    return sheet("Question,Base,Mean importance,Mean score", labels, [rng.randint(40, 900)] * n, x, y)


def section_headings(rng: Random) -> Table:
    table, indent, gap = outlets(rng, 6), rng.choice(["", "  ", "    "]), rng.randint(0, 1)
    for row in table.rows:
        row.cells[0] = indent + row[0]
    parts = [[line(table, name), *rows, *[line(table)] * gap] for name, rows in sections(rng, table.rows)]
    table.rows = [row for part in parts for row in part]
    return table


def printed_pages(rng: Random) -> Table:
    """A report sent to a file, with its header again on each page."""
    table = outlets(rng, 14)
    size, numbered = rng.randint(7, min(55, len(table.rows) - 2)), rng.randint(0, 1)
    for start in reversed(range(size, len(table.rows), size)):
        footer = [line(table, f"Page {start // size}"), line(table)] * numbered
        table.rows[start:start] = [*footer, line(table, *table.header)]
    return table


def logger_run(rng: Random) -> Table:
    """Even steps, so that the middle row is the mean, perhaps under a row of units."""
    n, step, gain = length(rng), rng.choice([0.5, 1, 5, 15]), rng.uniform(-2, 2)
    x = [step * (i + 1) for i in range(n)]
    y = [round(20 + gain * 30 * (i + rng.gauss(0, 0.2)) / n, 1) for i in range(n)]
    table = sheet("Reading,Elapsed,Avg temp", [f"T{i}" for i in range(n)], x, y)
    table.rows[:0] = [line(table, None, rng.choice(["min", "[s]", "h"]), "°C")] * (rng.random() < 0.7)
    return table


def quarter_series(rng: Random) -> Table:
    n, year, peak = min(length(rng), 120), rng.randint(1985, 1995), rng.uniform(1, 1.9)
    form = rng.choice(["Q{0} {1}", "{1}-Q{0}", "FY{1} Q{0}", "T{0} {1}", "{0}. Quartal {1}"])
    sizes = [1.02**i * rng.uniform(0.9, 1.1) * (peak if i % 4 == 3 else 1) for i in range(n)]
    labels = [form.format(i % 4 + 1, year + i // 4) for i in range(n)]
    return listing(rng, labels, "Period,Total orders,Total revenue", sizes)


def receipts_added_in_cell(rng: Random) -> Table:
    table = listing(rng, names(rng, length(rng), PEOPLE), "Claimant,Miles,Expenses")
    for row in [*rng.sample(table.rows[:-1], len(table.rows) // 3), table.rows[-1]]:
        part = round(row[2] * rng.uniform(0.1, 0.9), 2)
        text = rng.choice(["{}+{}", "SUM({},{})"]).format(part, round(row[2] - part, 2))
        row.cells[2] = Formula(text, [], row[2])
    table.workbook = True
    return table


def meter_readings(rng: Random) -> Table:
    """Each month's use is the difference of two rows."""
    table, reading = listing(rng, months(rng, length(rng, 6)), "Month,Output,kWh"), rng.randint(0, 90_000)
    with_column(table, 2, "Meter", [reading := round(reading + row[2]) for row in table.rows])
    for last, row in pairwise(table.rows):
        row.cells[3] = Formula("{0}-{1}", [cell_at(row, 2), cell_at(last, 2)], row[2] - last[2])
    return table


def league_table(rng: Random) -> Table:
    """The goal differences add up to nothing."""
    goals = [rng.randint(25, 75) for _ in range(rng.randint(8, 24))]
    x = sorted((a - b for a, b in pairwise([*goals, goals[0]])), reverse=True)
    y = sorted((round(46 + 0.6 * v + rng.gauss(0, 3)) for v in x), reverse=True)
    return sheet("Pos,Club,P,GD,Pts", range(1, len(x) + 1), names(rng, len(x)), [34] * len(x), x, y)


def credit_notes(rng: Random) -> Table:
    """Some invoices are reversed in full on the next line."""
    table = listing(rng, [f"INV-{7300 + i}" for i in range(length(rng))], "Document,Units,Net amount")
    for row in rng.sample(table.rows, 1 + len(table.rows) // 10):
        table.rows.insert(table.rows.index(row) + 1, Row([row[0].replace("INV", "CRN"), -row[1], -row[2]]))
    return table


def story_points(rng: Random) -> Table:
    """On this scale each size is the sum of the two before it."""
    x = rng.choices([1, 2, 3, 5, 8, 13, 21], [3, 4, 4, 4, 3, 2, 1], k=length(rng))
    x = rng.choice([x, sorted(x), sorted(x, reverse=True)])
    tasks = words("Fix total on invoice|Add summary page|Login bug|Average rating widget|Export|Upgrade API")
    keys, hours = [f"APP-{210 + i}" for i in range(len(x))], [v * rng.choice([2, 2, 3, 4]) for v in x]
    return sheet("Key,Summary,Story points,Hours", keys, rng.choices(tasks, k=len(x)), x, hours)


def fund_list(rng: Random) -> Table:
    kinds = words("Total Bond|Total Return|All-Weather|Balanced|Growth|Income|Small Cap|Value|Net Zero")
    houses = names(rng, length(rng), words("Alder|Birch|Cedar|Elm|Hazel|Larch|Maple|Oak|Rowan|Yew"))
    labels, x = [f"{h} {rng.choice(kinds)} Fund" for h in houses], [rng.randint(20, 240) / 10 for _ in houses]
    y = [round(0.4 * v + rng.gauss(0, 2.5), 2) for v in x]
    return sheet("Fund,Std dev,Stars,Total return %", labels, x, scores(rng, y, 1, 5), y, x=1)


def side_panel(rng: Random) -> Table:
    """The workings stand beside the data, so they share its rows."""
    table, habit, top = outlets(rng), Habit.draw(rng), rng.randint(0, 2)
    table.header += ["", "", ""]
    for row in table.rows:
        row.cells += [None] * 3
    for row, name in zip(table.rows[top:], words("Total|Average|Max")[: rng.randint(1, 3)], strict=False):
        row.cells[4:] = [name, habit.statistic(name.upper().replace("TOTAL", "SUM"), 2, table.rows)]
    table.rows.append(line(table))  # or it might be saved as one Excel table, which cannot have blank headers
    return table


def erp_extract(rng: Random) -> Table:
    """Wide, with codes, constant columns and a status that may read Total."""
    table = listing(rng, rng.choices(TOWNS, k=length(rng)), "Destino,Peso,Importe total")
    n, states = len(table.rows), rng.choice(words("Total,Parcial|Totale,Parziale|TOTAL,PART")).split(",")
    with_column(table, 1, "Entrega", rng.choices(states, [4, 1], k=n - 3) + states[:1] * 3)
    with_column(table, 0, "Sociedad", [rng.choice([10, 1000, 2100])] * n)
    with_column(table, 0, "Pedido", sorted(rng.sample(range(450_000, 460_000), n)))
    return with_column(table, 6, "IVA %", rng.choices([21, 10, 0], [6, 2, 1], k=n))


KINDS: dict[str, Callable[[Random], Table]] = {
    make.__name__: make
    for make in (
        *(card_statement, loan_schedule, top_pages, till_days, staff_list, pack_prices, analyte_panel),
        *(suppressed_cells, place_names, survey_items, section_headings, printed_pages, logger_run),
        *(quarter_series, receipts_added_in_cell, meter_readings, league_table, credit_notes, story_points),
        *(fund_list, side_panel, erp_extract),
    )
}
