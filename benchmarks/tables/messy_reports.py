"""Reports and ledgers with rows of numbers that are plainly not data: the family "messy-2"."""

from collections.abc import Callable
from random import Random

from benchmarks.tables.clean_records import cell_at, days, line, listing, outlets, sections, with_column
from benchmarks.tables.material import MONTHS, PEOPLE, length, names, words
from benchmarks.tables.summaries import Habit, append, summary
from benchmarks.tables.table import Cell, Row, Table

_EXPORTED = Habit(False, 2)
_FOOTER = "Accrual basis  Monday, 3 March 2025 09:14 AM"


def _named(row: Row, label: str | None, column: int = 0) -> Row:
    row.cells[column] = label
    return row


def _derived(
    table: Table, habit: Habit, label: str, text: str, rows: list[Row], work: Callable[..., float]
) -> Row:
    """In each chosen column, the formula `text` on the cells of `rows`, whose result `work` gives."""
    cells = {
        c: habit.cell(text, [cell_at(row, c) for row in rows], work(*(row[c] for row in rows)))
        for c in table.chosen
    }
    return _named(table.extra_row(cells), label)


def _added(table: Table, habit: Habit, label: str, rows: list[Row]) -> Row:
    text = "+".join(f"{{{i}}}" for i in range(len(rows)))
    return _derived(table, habit, label, text, rows, lambda *values: sum(values))


def _less(table: Table, habit: Habit, label: str, *rows: Row) -> Row:
    return _derived(table, habit, label, "{0}-{1}", list(rows), lambda a, b: a - b)


def _times(table: Table, label: str, row: Row, factor: float) -> Row:
    cells = {c: round(row[c] * factor, 2 if row[c] % 1 else 0) for c in table.chosen}
    return _named(table.extra_row(cells), label)


def accounting_report(rng: Random) -> Table:
    table, habit, rows, totals = outlets(rng, 6), Habit.draw(rng), [], []
    form, indent = rng.choice(["Total for {}", "Total {}", "Total - {}"]), rng.choice(["", "   "])
    for name, part in sections(rng, table.rows):
        totals.append(summary(table, habit, form.format(name), rows=part))
        rows += [line(table, name), *(_named(row, indent + row[0]) for row in part), totals[-1]]
    table.rows = [*rows, _added(table, habit, "TOTAL", totals), line(table), line(table, _FOOTER)]
    return table


def profit_and_loss(rng: Random) -> Table:
    """Actual against budget, account by account."""
    accounts = words("Product sales|Services|Licences|Materials|Freight|Packaging|Wages|Rent|Travel|IT|Legal")
    sizes = [rng.uniform(0.5, 1.5) * (6 if i < 3 else 1) for i in range(rng.randint(8, 11))]
    header = rng.choice(["Account,Budget,Actual", "£,Prior year,This year"])
    table, habit = listing(rng, accounts[: len(sizes)], header, sizes), Habit.draw(rng)
    for row in table.rows:
        row.cells[2] = round(row[1] * rng.gauss(1.03, 0.08), 2)
    parts = table.rows[rng.randint(0, 1) : 3], table.rows[3:6], table.rows[6:]
    form = rng.choice([str.capitalize, str.upper, "Total {}".format])
    sales, cost, overheads = (
        summary(table, habit, form(name), rows=part)
        for name, part in zip(words("revenue|cost of sales|overheads"), parts, strict=True)
    )
    gross = _less(table, habit, rng.choice(["Gross profit", "Gross margin"]), sales, cost)
    net = _less(table, habit, rng.choice(words("EBITDA|Net income|Operating profit")), gross, overheads)
    table.rows = [*parts[0], sales, *parts[1], cost, gross, *parts[2], overheads, net]
    return table


def starred_totals(rng: Random) -> Table:
    """An ERP list marks each level of total with stars."""
    table, rows = outlets(rng, 6, "Cost element,Plan costs,Act. costs"), []
    for name, part in sections(rng, table.rows):
        rows += [*part, summary(table, _EXPORTED, f"*  {name}", rows=part)]
    table.rows = [*rows, summary(table, _EXPORTED, rng.choice(["** Debit", "** Over/underabsorption", "**"]))]
    return table


def campaign_export(rng: Random) -> Table:
    """Several totals, of which the wider ones cover rows that the export leaves out."""
    labels = names(rng, length(rng), words("Brand|Generic|Retargeting|Spring sale|Competitors|Local|Leads"))
    table = listing(rng, labels, "Campaign,Cost,Clicks")
    shown = summary(table, _EXPORTED, rng.choice(["Total: Filtered campaigns", "Total: Campaigns"]))
    account = _times(table, "Total: Account", shown, rng.choice([1, rng.uniform(1.05, 3)]))
    table.rows += [shown, account, _times(table, "Total: Search", account, 0.8)][: rng.randint(2, 3)]
    return with_column(table, 1, "Status", ["Enabled" if row.is_data else "--" for row in table.rows])


def analytics_export(rng: Random) -> Table:
    """Comment lines, then days with a rate among the counts, then a total with no label."""
    table = listing(rng, days(rng, length(rng, 7)), "Day Index,Sessions,Pageviews")
    with_column(table, 2, "Bounce rate", [round(rng.uniform(0.3, 0.7), 4) for _ in table.rows])
    table.rates, table.x = {2}, rng.choice([[1], [1], [1, 2]])
    table.titles = [["# ------------"], ["# All Web Site Data"], ["# Overview"], ["# ------------"], []]
    table.rows.append(summary(table, Habit(False, 4), None))
    return table


def national_aggregates(rng: Random) -> Table:
    """The nation and its regions stand over their districts, each with a shorter code."""
    table = outlets(rng, 6, "Area,Businesses,Employment")
    nation = rng.choice(words("United Kingdom|Deutschland|ESPAÑA|Whole country|France entière"))
    rows, codes = [summary(table, _EXPORTED, nation)], ["K"]
    for number, (name, part) in enumerate(sections(rng, table.rows), 1):
        rows += [summary(table, _EXPORTED, f"{name} region".upper(), rows=part), *part]
        codes += [f"K{number}", *(f"K{number}{i + 1:03}" for i in range(len(part)))]
    for number, row in enumerate(table.rows, 1):
        row.cells[0] = f"    District {number}"
    table.rows = rows
    return with_column(table, 0, "Code", codes)


def carried_forward(rng: Random) -> Table:
    table, habit, rows, last = outlets(rng, 14), Habit.draw(rng), list[Row](), list[Row]()
    size = rng.randint(6, min(45, len(table.rows) - 3))
    labels = "Carried forward,Brought forward,Total|c/f,b/f,Total|Übertrag,Übertrag,Endsumme"
    out, into, end = rng.choice(words(labels)).split(",")
    for start in range(0, len(table.rows), size):
        page = [*last, *table.rows[start : start + size]]
        rows += [*page, summary(table, habit, out, rows=page)]
        last = [_added(table, habit, into, rows[-1:])]
    table.rows = [*rows[:-1], _named(rows[-1], end)]
    return table


def weekly_totals(rng: Random) -> Table:
    table = listing(rng, days(rng, length(rng, 14)), "Date,Covers,Takings")
    habit, open_days, rows = Habit.draw(rng), rng.choice([5, 6, 7]), []
    form = rng.choice(words("Week {}|Wk {} total|KW {}|Semaine {}|Weekly total|W{}"))
    for start in range(0, len(table.rows), 7):
        week = table.rows[start : start + open_days]
        label = form.format(week[0][0].isocalendar().week if hasattr(week[0][0], "year") else start // 7 + 1)
        rows += [*week, *[summary(table, habit, label, rows=week)] * (len(week) == open_days)]
    table.rows = rows
    return table


def invoice_foot(rng: Random) -> Table:
    """The labels stand beside the amounts, in the column of quantities or the one before it."""
    table, habit, at = outlets(rng, header="Delivery,Qty,Amount"), Habit.draw(rng), rng.randint(0, 1)
    labels = "Subtotal,VAT,Amount due|Netto,MwSt.,Brutto|Total HT,TVA,Net à payer|小計,消費税,合計"
    net = summary(table, habit, None)
    tax = _derived(table, habit, "", "{0}*0.2", [net], lambda value: value * 0.2)
    foot = [net, tax, _added(table, habit, "", [net, tax])]
    for row, label in zip(foot, rng.choice(words(labels)).split(","), strict=True):
        row.cells[0], row.cells[1] = None, row.cells[1] if row is net else None
        row.cells[at] = label
    return append(rng, table, *foot)


def top_list(rng: Random) -> Table:
    n, habit = rng.choice([5, 10, 10, 15, 20, 25, 50, 100]), Habit.draw(rng)
    sizes = sorted((rng.lognormvariate(0, 0.8) for _ in range(n)), reverse=True)
    table = listing(rng, names(rng, n), sizes=sizes)
    top = summary(table, habit, rng.choice([f"Top {n}", f"Total top {n}", f"Top {n} combined"]))
    whole = _times(table, rng.choice(words("Total market|Company total|All")), top, rng.uniform(1.1, 3))
    whole.cells[2] = round(whole[2] * rng.uniform(1, 1.2))
    share = _derived(
        table, Habit(habit.formulas, 3), "% of total", "{0}/{1}", [top, whole], lambda a, b: a / b
    )
    table.rows += [top, whole, share][: rng.randint(1, 3)]
    return with_column(table, 0, "#", [i + 1 if i < n else None for i in range(len(table.rows))])


def payroll_register(rng: Random) -> Table:
    table = listing(rng, names(rng, length(rng, 6), PEOPLE), "Employee,Hours,Gross pay")
    with_column(table, 0, "ID", [f"E{1040 + 3 * i}" for i in range(len(table.rows))])
    form, rows = rng.choice(["{0} ({1} employees)", "Dept totals: {0}", "Count: {1}"]), []
    for name, part in sections(rng, table.rows):
        rows += [*part, _named(summary(table, _EXPORTED, None, rows=part), form.format(name, len(part)), 1)]
    table.rows = [*rows, _named(summary(table, _EXPORTED, None), "Company totals", 1)]
    return table


def replicate_statistics(rng: Random) -> Table:
    table, habit = Table(words("Injection|Amount|Response"), [], [1], 2), Habit(rng.random() < 0.5, 4)
    unit, gain, repeats = rng.choice([0.5, 10, 25]), 10 ** rng.uniform(0, 4), rng.choice([3, 3, 5, 6])
    steps = [(rng.choice(["Mean", "Avg", "x̄"]), "AVERAGE"), (rng.choice(["SD", "s", "Std. Dev."]), "STDEV")]
    steps, columns = steps[: rng.randint(1, 2)], rng.choice([[1, 2], [2]])
    for level in range(1, rng.randint(4, 8)):
        amounts = [round(unit * level * rng.gauss(1, 0.005), 3) for _ in range(repeats)]
        responses = [round(v * gain * rng.gauss(1, 0.02), 3) for v in amounts]
        part = [Row([f"L{level}-{i + 1}", amounts[i], responses[i]]) for i in range(repeats)]
        cells = [{0: name, **{c: habit.statistic(f, c, part) for c in columns}} for name, f in steps]
        table.rows += [*part, *map(table.extra_row, cells)]
    return table


def ledger_balances(rng: Random) -> Table:
    table = listing(rng, [f"GRN-{880 + i}" for i in range(length(rng))], "Reference,Units,Value")
    labels = "Opening balance,Period movement,Closing balance|Anfangsbestand,Zugänge gesamt,Endbestand"
    habit, (start, moved, end) = Habit.draw(rng), rng.choice(words(labels)).split(",")
    total = summary(table, habit, moved)
    opening = _times(table, start, total, rng.uniform(0.3, 4))
    closing = _added(table, habit, end, [opening, total])
    table.rows = [opening, *table.rows, *[total] * (habit.formulas or rng.random() < 0.5), closing]
    return table


def query_rollup(rng: Random) -> Table:
    """GROUP BY ROLLUP, or a data frame's margins."""
    table, mark, rows, groups = outlets(rng, 6), rng.choice(words("NULL|(null)|All|ALL")), [], []
    for name, part in sections(rng, table.rows):
        rows += [*part, summary(table, _EXPORTED, mark, rows=part)]
        groups += [name] * (len(part) + 1)
    table.rows, order = [*rows, summary(table, _EXPORTED, mark)], rng.choice([1, 1, -1])
    with_column(table, 0, "region", [*groups, mark]).rows = table.rows[::order]
    return table


def weighted_benchmark(rng: Random) -> Table:
    """Scores by site, with the score of all respondents and the sum of the bases."""
    table, places = outlets(rng, header="Site,Engagement %,Would recommend %"), rng.randint(0, 1)
    for row in table.rows:
        score = rng.uniform(45, 85)
        row.cells[1:] = [round(score, places), round(score + rng.uniform(-15, 10), places)]
    with_column(table, 1, "Base", [rng.randint(30, 600) for _ in table.rows])
    whole = summary(table, _EXPORTED, rng.choice(words("All respondents|Total sample|Weighted avg|Ensemble")))
    for c in table.chosen:
        whole.cells[c] = round(sum(row[1] * row[c] for row in table.rows) / whole[1], places)
    table.rows.insert(rng.choice([0, len(table.rows)]), whole)
    return table


def figures_over_header(rng: Random) -> Table:
    """Totals above the header, where they stay in sight."""
    table, habit = outlets(rng), Habit.draw(rng)
    steps = [(rng.choice(["Total", "Filtered total", "Summe"]), "SUM"), ("Average", "AVERAGE")]
    lines: list[list[Cell]] = [summary(table, habit, *step).cells for step in steps[: rng.randint(1, 2)]]
    table.titles = [*[list[Cell](["Sales tracker"])] * rng.randint(0, 1), *lines, *[[]] * rng.randint(0, 1)]
    return table


def growth_lines(rng: Random) -> Table:
    n, rate, habit = min(length(rng), 35), rng.uniform(1.02, 1.2), Habit(rng.random() < 0.6, 3)
    sizes = [rate**i * rng.uniform(0.93, 1.07) for i in range(n)]
    table = listing(rng, [f"FY{2025 - n + i}" for i in range(n)], "Year,Customers,Revenue", sizes)
    first, before, last, power = table.rows[0], table.rows[-2], table.rows[-1], f"^(1/{n - 1})-1"
    rows = [
        _less(table, habit, "Change on prior year", last, before),
        _derived(table, habit, "YoY %", "{0}/{1}-1", [last, before], lambda a, b: a / b - 1),
        _derived(
            table,
            habit,
            "CAGR",
            "({0}/{1})" + power,
            [last, first],
            lambda a, b: (a / b) ** (1 / (n - 1)) - 1,
        ),
    ]
    return append(rng, table, *rng.sample(rows, rng.randint(1, 3)))


def reconciliation(rng: Random) -> Table:
    table, habit = outlets(rng), Habit.draw(rng)
    total = summary(table, habit, rng.choice(["Total", "Per listing", "Total per schedule", None]))
    books = _times(table, rng.choice(["Per GL", "Per trial balance", "Control total"]), total, 1)
    books.cells[2] = round(books[2] * rng.choice([1, 1, rng.uniform(0.98, 1.02)]), 2)
    return append(rng, table, total, books, _less(table, habit, rng.choice(["Diff", "Check"]), total, books))


def recap_by_group(rng: Random) -> Table:
    """A small table of each group's sums, under the list."""
    table, habit = outlets(rng, 6), Habit.draw(rng)
    parts = sections(rng, table.rows)
    with_column(table, 0, "Area", [name for name, part in parts for _ in part])
    recap = [summary(table, habit, name, rows=part) for name, part in parts]
    recap += [summary(table, habit, "Total", rows=recap)] * rng.randint(0, 1)
    table.rows += [line(table), line(table, rng.choice(words("Summary|By area|Recap|Resumen"))), *recap]
    return table


def yearly_blocks(rng: Random) -> Table:
    """A block for each year, with its own header and total."""
    years, habit, rows = rng.randint(2, 8), Habit.draw(rng), list[Row]()
    table = listing(rng, MONTHS * years, "Month,Bookings,Income")
    form = rng.choice(words("Total {}|{} total|FY {}|Jahr {}|Full year"))
    for i in range(years):
        block = table.rows[12 * i : 12 * i + 12]
        rows += [line(table), line(table, *table.header)] * bool(i)
        rows += [*block, summary(table, habit, form.format(2025 - years + i), rows=block)]
    table.rows = rows
    return table


def part_year(rng: Random) -> Table:
    """The months to come are empty, and the year so far is summed under them."""
    table, habit, done = listing(rng, MONTHS, "Month,Leads,Sales"), Habit.draw(rng), rng.randint(5, 11)
    for row in table.rows[done:]:
        row.cells[1:] = [None, None]
    total = summary(table, habit, rng.choice(words("YTD|Year to date|So far|Cumul|Acumulado|Total")))
    rate = _derived(table, habit, "Annualised", f"{{0}}*12/{done}", [total], lambda v: v * 12 / done)
    mean = _derived(table, habit, "Per month", f"{{0}}/{done}", [total], lambda v: v / done)
    return append(rng, table, total, *rng.sample([rate, mean], rng.randint(0, 2)))


def export_footer(rng: Random) -> Table:
    """A wide export ends in one total, labelled in any of its text columns, and perhaps some small print."""
    table, at = outlets(rng), rng.randint(0, 2)
    n = len(table.rows)
    with_column(table, 0, "Owner", rng.choices(PEOPLE, k=n))
    with_column(table, 0, "Ref", [f"A-{5200 + i}" for i in range(n)])
    labels = (
        f"Grand Totals ({n} records)|Report total|{n} rows|TRAILER|Celkem|Összesen|I alt|합계|Jumlah|Σύνολο"
    )
    table.rows.append(_named(summary(table, _EXPORTED, None), rng.choice(words(labels)), at))
    table.rows += [line(table), line(table, "Confidential - do not distribute")] * rng.randint(0, 1)
    return table


def scenario_rows(rng: Random) -> Table:
    """What-if cases, scaled from the last month, under a heading that says so."""
    table, habit = listing(rng, MONTHS[: rng.randint(6, 12)], "Month,Visits,Revenue"), Habit.draw(rng)
    last, step = table.rows[-1], rng.choice([0.05, 0.1, 0.2])
    table.rows += [line(table), line(table, rng.choice(["Scenarios", "What if", "Next month, projected"]))]
    for name, factor in (("Worst case", 1 - step), ("Base case", 1 + step / 5), ("Best case", 1 + step)):
        table.rows.append(_derived(table, habit, name, f"{{0}}*{factor}", [last], factor.__mul__))
    return table


# Each kind has a weight: a model's estimate of how often it is met.
WEIGHTED_KINDS: dict[str, tuple[int, Callable[[Random], Table]]] = {
    make.__name__: (weight, make)
    for weight, makers in {
        14: (export_footer,),
        8: (accounting_report, weekly_totals, part_year),
        5: (analytics_export, campaign_export, yearly_blocks, payroll_register, top_list),
        4: (profit_and_loss, figures_over_header, weighted_benchmark, national_aggregates),
        3: (recap_by_group, reconciliation, growth_lines, invoice_foot, replicate_statistics),
        2: (starred_totals, ledger_balances, query_rollup),
        1: (carried_forward, scenario_rows),
    }.items()
    for make in makers
}
