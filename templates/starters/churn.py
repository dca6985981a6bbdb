"""Customer churn: a logistic model of who left, and the present customers who are likeliest to."""

import numpy as np

from slopewise import udfs
from slopewise.core.model.link import LOGIT
from slopewise.templates import style
from slopewise.templates.starters import charts
from slopewise.templates.starters.page import LEFT, Live, Sample, StarterPage, figure
from slopewise.templates.starters.several import Several
from slopewise.udfs.results import Spill

_PAST, _PRESENT = 500, 40
_GROUPS, _MOST_LISTED = 10, 5


def _sample() -> list[Sample]:
    rng, count = np.random.RandomState(3), _PAST + _PRESENT
    months, bill, calls = (
        rng.randint(1, 61, count),
        rng.uniform(20, 110, count).round(),
        rng.poisson(1.5, count),
    )
    plan = rng.choice(["Annual", "Monthly"], count, p=[0.4, 0.6])
    log_odds = -2.6 - 0.04 * months + 0.015 * bill + 0.45 * calls + 1.1 * (plan == "Monthly")
    churned = np.where(rng.uniform(size=count) < LOGIT.invert(log_odds), "Yes", "No")
    churned[_PAST:] = ""
    return [
        Sample("Churn", churned),
        Sample("Months", months.astype(float)),
        Sample("Monthly bill", bill),
        Sample("Support calls", calls.astype(float)),
        Sample("Plan", plan),
    ]


def fill(page: StarterPage) -> None:
    samples = _sample()
    page.paste_area(
        samples,
        "Column A: whether the customer left, or blank if it is not known yet. "
        "From B on: what you knew beforehand, in as many columns as you have.",
    )
    page.steps(
        "On the Data sheet, paste a row for each customer, with whether they left in column A.",
        "Type what column A says for a customer who stayed, such as No or 0.",
        "Read what goes with leaving, and who is likeliest to leave next.",
    )
    model = Several(page, samples, "model=logistic", ("Stayed is written as", "y", "No"))
    page.section("The answer")
    model.statistics(
        ("Overall rate", "Share who left", "0.0%"),
        ("AUC", "AUC (0.5 is a coin toss)", "0.00"),
        ("Rows used", "Rows used", "#,##0"),
    )
    scores = model.working("Every row of Data", udfs.LR_PREDICT, model.x)
    residuals = model.working("#N/A where not known", udfs.LR_RESIDUALS)
    _likeliest(page, model, scores, residuals)
    page.cautions(
        "Use only what was known before the customer left. A column such as the closing date or the last "
        "refund predicts the past perfectly, and the future not at all."
    )
    effects = model.working("Effects", udfs.LR_EFFECTS)
    model.effects("Change in the probability of leaving, in percentage points", effects, 100, "+0.00;-0.00")
    _rate_by_tenth(page, scores, residuals)
    model.words()


def _likeliest(page: StarterPage, model: Several, scores: Live, residuals: Live) -> None:
    """Only a row with no outcome has a probability and no residual."""
    page.section("Likeliest to leave, among those with a blank in column A", "Row on Data", "Probability")
    formula = f"""LET(p, {scores.text}#,
        waiting, IFERROR(0 * p + 1, 0) * IFERROR(0 * {residuals.text}#, 1),
        ranked, SORT(FILTER(SEQUENCE(ROWS(p)), waiting) * {{1,0}} + FILTER(p, waiting) * {{0,1}}, 2, -1),
        IFERROR(FILTER(ranked, SEQUENCE(ROWS(ranked)) <= {_MOST_LISTED}), "None"))"""
    waiting: Spill = [[float(at + 1), p] for at, (p,) in enumerate(scores.table) if model.y.table[at] == [""]]
    top = sorted(waiting, key=lambda row: -float(row[1]))[:_MOST_LISTED]
    page.spill(page.row, LEFT, Live(formula, top), {**style.RULED, "align": "left"}, figure("0%", bold=True))
    page.row += _MOST_LISTED


def _rate_by_tenth(page: StarterPage, scores: Live, residuals: Live) -> None:
    """A row's outcome, as 0 or 1, is its probability plus its residual."""
    p, miss = (np.array(each.table[1 : _PAST + 1], np.float64).ravel() for each in (scores, residuals))
    rates = (p + miss)[np.argsort(-p, kind="stable")].reshape(_GROUPS, -1).mean(axis=1)
    formula = f"""LET(known, IFERROR(0 * {residuals.text}# + 1, 0), p, FILTER({scores.text}#, known),
        gone, SORTBY(p + FILTER({residuals.text}#, known), p, -1),
        past, SEQUENCE(1, ROWS(p)) * {_GROUPS} - SEQUENCE({_GROUPS}) * ROWS(p),
        member, (past <= 0) * (past > -ROWS(p)),
        SEQUENCE({_GROUPS}) * {{1,0}} + MMULT(member, gone) / MMULT(member, 0 * p + 1) * {{0,1}})"""
    table: Spill = [[float(at), rate] for at, rate in enumerate(rates.tolist(), start=1)]
    first = page.working("Rate by tenth", Live(formula, table)).place
    axes = "Tenth of the customers, from likeliest to least likely", "Share who left"
    charts.draw_bars(page, "Who left, by the model's ranking", first, _GROUPS, axes, "0%")
