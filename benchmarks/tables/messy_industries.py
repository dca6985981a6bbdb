"""Tables from the same industries as `clean_industries`, with totals, statistics, workings or forecasts."""

from collections.abc import Callable
from random import Random
from statistics import fmean, linear_regression

from benchmarks.tables import clean_industries as industries
from benchmarks.tables.clean_industries import APPEALS, BRANCHES, BROKERS, FARMS, QUEUES, book, trading_months
from benchmarks.tables.clean_records import cell_at, line, sections, with_column
from benchmarks.tables.material import MONTHS, words
from benchmarks.tables.messy_reports import _added, _derived, _less, _times
from benchmarks.tables.messy_sectors import _PASTED, _whole
from benchmarks.tables.summaries import TOTAL, Habit, append, summary, with_totals_row
from benchmarks.tables.table import Table


def _either(rng: Random) -> Table:
    return rng.choice([book, book, trading_months])(rng)


def bottom_line(rng: Random) -> Table:
    table = rng.choice([book, book, trading_months, industries.hotel_nights, industries.shift_defects])(rng)
    return append(rng, table, summary(table, Habit.draw(rng), rng.choice([*TOTAL, "Tot.", "Report total"])))


def bare_figures(rng: Random) -> Table:
    table, habit = _either(rng), Habit.draw(rng)
    functions = rng.choice([["SUM"], ["SUM"], ["SUM", "AVERAGE"]])
    return append(rng, table, *(summary(table, habit, None, function) for function in functions))


def excel_totals(rng: Random) -> Table:
    return with_totals_row(_either(rng))


def whole_account(rng: Random) -> Table:
    table, habit = book(rng, subject=BROKERS), Habit.draw(rng)
    table.rows.append(summary(table, habit, rng.choice(["Whole account", "All brokers", "Total book"])))
    return industries.add_loss_ratio(table, habit)


def net_of_reinsurance(rng: Random) -> Table:
    table, habit = book(rng, subject=BROKERS), Habit.draw(rng)
    gross = summary(table, habit, rng.choice(["Gross", "Gross total"]))
    ceded = _times(table, "Less: ceded to reinsurers", gross, rng.choice([0.2, 0.25, 0.4]))
    return append(rng, table, gross, ceded, _less(table, habit, "Net", gross, ceded))


def chain_ladder(rng: Random) -> Table:
    table, habit = industries.claims_triangle(rng), Habit.draw(rng)
    factors = line(table, "Development factor")
    for c in (2, 3):
        known = table.data[: 1 - c]
        spans = [span._replace(last=known[-1]) for span in _whole(table, c, c - 1)]
        ratio = sum(row[c] for row in known) / sum(row[c - 1] for row in known)
        factors.cells[c] = habit.cell("SUM({0})/SUM({1})", spans, ratio)
    return append(rng, table, summary(table, habit, "Sum"), factors)


def loan_pool(rng: Random) -> Table:
    table, habit = industries.loans(rng), Habit.draw(rng)
    pool = summary(table, habit, rng.choice(["Total / WA", "Weighted avg", "Pool total"]))
    for c in table.chosen:
        mean = fmean([row[c] for row in table.data], [row[1] for row in table.data])
        pool.cells[c] = habit.cell("SUMPRODUCT({0},{1})/SUM({1})", _whole(table, c, 1), mean)
    return append(rng, table, pool)


def board_pack(rng: Random) -> Table:
    table = book(rng, subject=BRANCHES)
    table.rows.append(summary(table, _PASTED, rng.choice(["Total bank", "Branch network", "Total"])))
    for row in table.rows:
        row.cells[1:] = [round(row[c]) for c in (1, 2)]
    return table


def night_audit(rng: Random) -> Table:
    table, habit = industries.hotel_nights(rng, rng.randint(7, 31)), Habit.draw(rng)
    total = summary(table, habit, rng.choice(["PTD", "Period to date", "Period"]))
    return append(rng, table, total, summary(table, habit, rng.choice(["Per night", "Daily avg"]), "AVERAGE"))


def funds(rng: Random) -> Table:
    table, habit, laid, totals = book(rng, 6, APPEALS), Habit.draw(rng), [], []
    cut = rng.randint(3, len(table.rows) - 2)
    for name, rows in [("Unrestricted", table.rows[:cut]), ("Restricted", table.rows[cut:])]:
        totals.append(summary(table, habit, f"Total {name.lower()}", rows=rows))
        laid += [line(table, f"{name} funds"), *rows, totals[-1]]
    table.rows = [*laid, _added(table, habit, "Total funds", totals)]
    return table


def fundraising_target(rng: Random) -> Table:
    table, habit = rng.choice([industries.pledges, industries.flagship_appeal])(rng), Habit.draw(rng)
    total = summary(table, habit, rng.choice(["Raised to date", "Total"]))
    target = line(table, "Target", None, round(total[2] * 1.3, -2) + 100)
    gap = habit.cell("{0}-{1}", [cell_at(target, 2), cell_at(total, 2)], target[2] - total[2])
    return append(rng, table, total, target, line(table, "Still to raise", None, gap))


def treatment_means(rng: Random) -> Table:
    table, habit, laid = industries.nitrogen_trial(rng), Habit.draw(rng), []
    label = rng.choice(["Mean", "Trt mean", "Avg", "x̄"])
    for dose in sorted({row[1] for row in table.rows}):
        plots = [row for row in table.rows if row[1] == dose]
        laid += [*plots, summary(table, habit, label, "AVERAGE", plots)]
    table.rows = laid
    return table


def trial_footer(rng: Random) -> Table:
    table = industries.nitrogen_trial(rng)
    mean = summary(table, _PASTED, rng.choice(["Trial mean", "Grand mean", "Site mean"]), "AVERAGE")
    lsd, cv = round(rng.uniform(0.4, 0.7), 2), round(rng.uniform(4, 8), 1)
    return append(rng, table, mean, line(table, "LSD (5%)", None, lsd), line(table, "CV %", None, cv))


def cooperative(rng: Random) -> Table:
    header, total, mean = rng.choice(
        [
            ("Exploitation,Surface (ha),Récolte (t)", "Cumul", "Moyenne"),
            ("Fazenda,Área (ha),Colheita (t)", "Total geral", "Média"),
            ("Betrieb,Fläche (ha),Ernte (t)", "Zusammen", "Durchschnitt"),
            ("Gård,Areal (ha),Høst (t)", "I alt", "Gennemsnit"),
            ("Kebun,Luas (ha),Panen (t)", "Jumlah", "Rata-rata"),
        ]
    )
    table, habit = book(rng, subject=(header, *FARMS[1:])), Habit.draw(rng)
    rows = [summary(table, habit, total), summary(table, habit, mean, "AVERAGE")]
    return append(rng, table, *rows[: rng.randint(1, 2)])


def control_limits(rng: Random) -> Table:
    table, habit = industries.batches(rng), Habit.draw(rng)
    rows = [
        summary(table, habit, rng.choice(["Mean", "X-bar", "Centre line"]), "AVERAGE"),
        summary(table, habit, rng.choice(["Sigma", "Std dev"]), "STDEV"),
    ]
    upper = _derived(table, habit, "UCL", "{0}+3*{1}", rows, lambda mean, sigma: mean + 3 * sigma)
    lower = _derived(table, habit, "LCL", "{0}-3*{1}", rows, lambda mean, sigma: mean - 3 * sigma)
    return append(rng, table, *rows, upper, lower)


def inspection_head(rng: Random) -> Table:
    table, habit = industries.batches(rng), Habit.draw(rng)
    lines = [("Average", "AVERAGE"), ("Min", "MIN"), ("Max", "MAX"), ("n", "COUNT")][: rng.choice([1, 3, 4])]
    table.rows[:0] = [summary(table, habit, label, function) for label, function in lines]
    return table


def centre_first(rng: Random) -> Table:
    table = book(rng, subject=QUEUES)
    table.rows.insert(0, summary(table, _PASTED, rng.choice(["Summary", "Totals", "All queues", "(All)"])))
    return table


def site_blocks(rng: Random) -> Table:
    table, habit, laid = book(rng, 8), Habit.draw(rng), []
    form, gap = rng.choice(["{} Total", "{} Total", "Subtotal", ""]), rng.randint(0, 1)
    with_column(table, 0, "Area", [None] * len(table.rows))
    for name, rows in sections(rng, table.rows):
        for row in rows:
            row.cells[0] = name
        laid += [*rows, summary(table, habit, form.format(name) or None, rows=rows), *[line(table)] * gap]
    table.rows = laid
    return table


def year_so_far(rng: Random) -> Table:
    """After each quarter, the sum of all the months up to then."""
    table, habit, laid = trading_months(rng, 12), Habit.draw(rng), []
    for end in (3, 6, 9, 12):
        total = summary(table, habit, f"YTD {MONTHS[end - 1]}", rows=table.rows[:end])
        if habit.formulas:
            total = _added(table, habit, total[0], laid[-1:] + table.rows[end - 3 : end])
        laid += [*table.rows[end - 3 : end], total]
    table.rows = laid
    return table


def trailing_months(rng: Random) -> Table:
    table, habit = trading_months(rng, rng.choice([18, 24, 36])), Habit.draw(rng)
    year = summary(table, habit, rng.choice(["LTM", "TTM", "Last 12 months"]), rows=table.rows[-12:])
    recent = summary(table, habit, "3-month average", "AVERAGE", table.rows[-3:])
    return append(rng, table, year, *[recent] * rng.randint(0, 1))


def typed_outlook(rng: Random) -> Table:
    table, last = trading_months(rng, 12), rng.randint(2, 4)
    form = rng.choice(["{} (forecast)", "{} fcst", "{} (projected)"])
    table.rows += [
        _times(table, form.format(month), table.rows[11], 1.03**step)
        for step, month in enumerate(MONTHS[:last], 1)
    ]
    return table


def staffing_workings(rng: Random) -> Table:
    table, habit = industries.half_hours(rng), Habit.draw(rng)
    fit = linear_regression(*([row[c] for row in table.data] for c in (1, 2)))
    peak = line(table, rng.choice(words("What if: peak day|Predicted at peak")), 200)
    spans = [cell_at(peak, 1), *_whole(table, 2, 1)]
    peak.cells[2] = habit.cell("FORECAST({0},{1},{2})", spans, fit.intercept + fit.slope * 200)
    slope = habit.cell("SLOPE({0},{1})", _whole(table, 2, 1), fit.slope)
    return append(rng, table, line(table, "Seconds per extra call", None, slope), peak)


WEIGHTED_KINDS: dict[str, tuple[int, Callable[[Random], Table]]] = {
    f"industry_{make.__name__}": (weight, make)
    for weight, makers in [
        (24, [bottom_line]),
        (7, [bare_figures, site_blocks, excel_totals]),
        (5, [whole_account, cooperative, centre_first, board_pack]),
        (3, [night_audit, funds, loan_pool, control_limits, inspection_head, trailing_months, typed_outlook]),
        (2, [net_of_reinsurance, fundraising_target, treatment_means, year_so_far, staffing_workings]),
        (1, [chain_ladder, trial_footer]),
    ]
    for make in makers
}
